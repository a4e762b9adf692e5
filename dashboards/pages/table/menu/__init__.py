"""Everything about a game that isn't a move."""
