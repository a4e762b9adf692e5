"""What carries a page to a person, and gives it threads, charts and downloads."""
