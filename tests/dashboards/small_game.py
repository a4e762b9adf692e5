"""A short made-up game to try the screens on."""

import uuid

COLOURS = ("blue", "red", "green", "yellow")
CARDS = {
    "post": {"name": "Outpost", "colour": "grey"},
    "farm": {"name": "Žitná Farm", "colour": "blue", "cost": {"tools": 1}, "income": {"food": 1}},
    "spire": {"name": "Spire", "colour": "blue", "cost": {"tools": 9}, "vp": 5},
}


def small_game(*moves, names=("Ada", "Ben"), cubes=1, cards=None, **rules):
    """Everyone starts with 3 food, 2 ships and 2 tools, and gets `cubes`, one more for each sector."""
    sectors = [{"actions": cubes + sector} for sector in range(3)]
    board = {"name": "Settlers", "start": {"food": 3, "ships": 2, "tools": 2}, "mobilisation": sectors}
    return {
        "format": 1,
        "id": str(uuid.uuid4()),
        "rules": rules,
        "civilizations": {"settlers": board},
        "cards": CARDS | (cards or {}),
        "players": [
            {"name": name, "colour": colour, "civilization": "settlers"}
            for name, colour in zip(names, COLOURS, strict=False)
        ],
        "moves": list(moves),
    }


def do(verb, player=None, **details):
    return {"do": verb} | ({"player": player} if player else {}) | details


def build(player, card, system=1):
    return do("build", player, card=card, system=system)


def adjust(player, **change):
    return do("adjust", player, change=change)


END = do("end_round")
