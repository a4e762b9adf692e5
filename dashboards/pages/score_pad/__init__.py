"""The score pad, for a game known only by its final numbers."""
