"""The table while it is tracked by rounds: a round's numbers, the end, and going over to moves."""
