"""One device at one game: its role, and what it is looking at or entering."""
