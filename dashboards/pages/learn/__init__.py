"""The course on a screen: the Learn page, and the same in a notebook's cell."""
