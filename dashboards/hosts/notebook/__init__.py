"""Pages in a notebook's cell."""
