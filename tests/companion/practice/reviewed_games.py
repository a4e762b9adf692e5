"""Short games whose best move is plain."""

from tests.dashboards.small_game import END, build, do, small_game

PALACE = {"name": "Palace", "colour": "blue", "cost": {"tools": 2}, "vp": 9}


def with_cubes(game, cubes):
    """So many in every round, whatever is held."""
    game["civilizations"]["settlers"]["mobilisation"] = [{"actions": cubes}] * 3
    return game


def missed_attack():
    """In the only round Ada has the stronger fleet, and researches."""
    game = with_cubes(small_game(do("research", "Ada"), do("research", "Ben"), END, rounds=1), 1)
    game["civilizations"]["raiders"] = game["civilizations"]["settlers"] | {
        "name": "Raiders",
        "start": {"food": 3, "ships": 5, "tools": 2},
    }
    game["players"][0]["civilization"] = "raiders"
    return game


def late_palace(first, **palace):
    """Ada could have built the palace at once, if she held it then."""
    moves = (first, do("research", "Ben"), build("Ada", "palace"), do("research", "Ben"), END)
    return with_cubes(small_game(*moves, rounds=1, cards={"palace": PALACE | palace}), 2)
