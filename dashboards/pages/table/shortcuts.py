"""The key for each action."""

SHORTCUTS = {
    "build": "b",
    "transform": "t",
    "research": "r",
    "activate": "a",
    "attack": "k",
    "trade": "d",
    "propaganda": "p",
    "hire": "h",
}
