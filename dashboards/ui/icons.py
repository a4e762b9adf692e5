"""Our own icons, as paths on a 24 by 24 grid. They take the text's colour."""

_SOLID = {
    "blue": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z",
    "red": "M12 2.5 22.5 21h-21z",
    "yellow": "m12 1.5 10.5 10.5L12 22.5 1.5 12z",
    "green": "M4 4h16v16H4z",
    "grey": "M7 3.5h10l5 8.5-5 8.5H7L2 12z",
    "none": "M5 10h14v4H5z",
    "food": "M21 3C9 3 4 8 4 14c0 1.5.4 2.8 1 3.8L2.5 20 4 21.5 6.4 19c1 .6 2.2 1 3.6 1 7 0 11-6 11-17z",
    "ships": "M12 1c3 3 4.5 7 4.5 11.5L21 18v4l-6-3H9l-6 3v-4l4.5-5.5C7.5 8 9 4 12 1z",
    "tools": "M21.5 6 17.5 10 14 6.5l4-4a6.5 6.5 0 0 0-8.3 8.3L2.7 17.8a2.5 2.5 0 0 0 3.5 3.5l7-7A6.5 6.5 0 0 0 21.5 6z",
    "loyalty": "M12 21.5C5 16 2 12.5 2 8.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4-3 7.5-10 13z",
    "vp": "m12 1.5 3.2 7 7.5.8-5.6 5.1 1.6 7.5L12 18.1l-6.7 3.8 1.6-7.5-5.6-5.1 7.5-.8z",
    "hand": "M10 2h9a2 2 0 0 1 2 2v13a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM3 7h3v12a2 2 0 0 0 2 2h8v2H6a3 3 0 0 1-3-3z",
    "actions": "m12 1.5 8.5 4.6L12 10.7 3.5 6.1zM2.5 7.7l8.7 4.7v10L2.5 17.6zM21.5 7.7v9.9l-8.7 4.8v-10z",
    "first": "M12 1a11 11 0 1 1 0 22 11 11 0 0 1 0-22zm-.5 5L8 8.5l1.3 2L11 9.4V18h3V6z",
    "flag": "M4 2h2.5v1H21l-4 5 4 5H6.5v9H4z",
    "play": "m7 4 13 8-13 8z",
    "pause": "M6 4h4v16H6zm8 0h4v16h-4z",
    "logo": "M4 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm8-4.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM20 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
}
_OUTLINED = {
    "build": "M3 21h18M6 21V9l6-5 6 5v12M10 21v-6h4v6",
    "transform": "M4 11a8 8 0 0 1 14-4l2 2m0-5v5h-5M20 13a8 8 0 0 1-14 4l-2-2m0 5v-5h5",
    "research": "M9 3h6m-5 0v6l-5.5 10a1.3 1.3 0 0 0 1.2 2h12.6a1.3 1.3 0 0 0 1.2-2L14 9V3M7 15h10",
    "activate": "M13 2 5 14h6l-1 8 9-12h-6z",
    "attack": "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0-3v6m0 8v6M2 12h6m8 0h6",
    "trade": "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
    "propaganda": "M3 10v4h4l9 5V5l-9 5zm4 4 1 6M20 9c1.3 2 1.3 4 0 6",
    "hire": "M12 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c0-8 16-8 16 0",
    "undo": "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
    "redo": "m16 4 5 5-5 5m5-5H9a5.5 5.5 0 0 0 0 11h4",
    "home": "m3 11 9-8 9 8M6 9v12h12V9",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "help": "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9 9.5c0-4 6-4 6 0 0 2-3 2-3 4m0 3.5v.1",
    "settings": "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM2 12h20M12 2c-6 6-6 14 0 20 6-6 6-14 0-20",
    "close": "m5 5 14 14M19 5 5 19",
    "back": "M20 12H4m7-7-7 7 7 7",
    "plus": "M12 5v14M5 12h14",
    "check": "m4 12 6 6L20 6",
    "dice": "M4 4h16v16H4zm4.5 4.5h.1M12 12h.1m3.4 3.5h.1",
    "open": "M3 5h7l2 3h9v12H3z",
    "start": "M6 5v14M18 5l-7 7 7 7",
    "previous": "m15 5-7 7 7 7",
    "next": "m9 5 7 7-7 7",
    "end": "M18 5v14M6 5l7 7-7 7",
}
# For each icon, the attributes of its one SVG path.
ICON_PATHS = {name: {"d": path} for name, path in _SOLID.items()} | {
    name: {"d": path, "class": "outlined"} for name, path in _OUTLINED.items()
}
