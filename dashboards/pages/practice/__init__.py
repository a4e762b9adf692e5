"""Playing against bots: starting a game, the hand, hints and the review."""
