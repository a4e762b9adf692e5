"""Games known only by their result, and the files that they come in."""
