"""Each colour has its own dash, which the legend repeats, so that colour is never the only cue."""

DASHES = {"blue": [], "red": [7, 3], "yellow": [2, 3], "green": [9, 3, 2, 3]}
