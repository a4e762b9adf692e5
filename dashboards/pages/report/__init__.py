"""One game's report, as a page and as a file."""
