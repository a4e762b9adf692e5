"""Turns the engine's codes and numbers into sentences. The text itself is in data/translations."""
