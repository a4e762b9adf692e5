"""Two rounds, small enough to work out on paper. Both players start with 3 food, 2 ships and 2 tools."""

from tests.dashboards.small_game import END, adjust, build, do, small_game

AWKWARD_NAMES = ("$$x^2$$", "</script><b>", "=1+1", "@x{y}")
MILL = {
    "name": "Mill",
    "cost": {"tools": 1},
    "income": {"food": 7},
    "vp": 1,
    "activation": {"pay": {"food": 2}, "gain": {"vp": 3}},
}


def worked_game(names=("Ada", "Ben"), card="Mill"):
    ada, ben = names
    timed = [  # the totals start at 10 : 10
        ("00:00", build(ada, "mill")),  # 11 : 10
        ("00:30", do("attack", ben, target=ada)),  # 10 : 12
        ("00:40", END),  # Ada's food would be 10: 1 is lost, and she has 3 cubes
        ("01:00", do("propaganda", ben)),  # all 3 are lost
        ("02:00", do("activate", ada, source=1)),  # 13 : 12
        ("32:00", do("research", ada)),  # after a break
        ("32:10", adjust(ben, loyalty=-1)),  # 13 : 11
        ("32:20", do("end_round", force=True)),
    ]
    moves = (move | {"at": f"2026-03-07T19:{time}+01:00"} for time, move in timed)
    return small_game(*moves, names=names, cards={"mill": MILL | {"name": card}}, rounds=2)


def awkward_game():
    """Every chart has something to draw, and every name could be mistaken for markup."""
    first, second, *_ = AWKWARD_NAMES
    moves = worked_game((first, second))["moves"]
    cards = {"mill": MILL | {"name": "\\(a\\) $$b$$"}}
    forced = (move if move["do"] == "adjust" else move | {"force": True} for move in moves)
    return small_game(*forced, names=AWKWARD_NAMES, cards=cards, rounds=2) | {"title": "<i>{x}</i>"}
