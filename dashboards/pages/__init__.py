"""The table, and the pages that fit in one file."""
