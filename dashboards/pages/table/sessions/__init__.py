"""The sessions of a game on cardboard. Practice and the lessons have their own."""
