"""The table: one device at one game."""
