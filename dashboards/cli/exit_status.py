"""What the command exits with, when not with 0."""

REFUSED, UNUSABLE = 1, 2
