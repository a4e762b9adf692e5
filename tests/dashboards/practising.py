"""Plays a practice game through its page."""


def follow_the_hints(device):
    while not device.has("ending.review"):
        device.tap(*(["pad.end-round"] if device.has("pad.end-round") else ["pad.hint", "hint.0"]))


def idle_tap(has):
    """The key that gets a turn over with least thought."""
    keys = (
        "pad.swap",
        "pad.end-round",
        "pad.resolve-all",
        "resolve.0.mobilisation.choice.1",
        "resolve.0.1.choice.1",
        "pad.propaganda",
    )
    return next((key for key in keys if has(key)), "hand.0")
