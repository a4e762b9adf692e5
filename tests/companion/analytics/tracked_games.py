"""Games tracked by rounds, or partly, in the shapes that the pages write."""

from tests.dashboards.small_game import END, build, do, small_game

ROUNDS = do("track", by="rounds")


def state(player, **holds):
    return do("set", player, holds=holds)


def cards(player, points):
    return do("set", player, card_vp=points)


def by_rounds(*moves):
    """Nobody named a board."""
    blank = {"name": "Unknown", "start": {}, "undescribed": True}
    return small_game(ROUNDS, *moves) | {"civilizations": {"settlers": blank}}


def patchy_game(*more):
    """Round 1 is whole, 2 lacks Ben's loyalty and 3 is skipped. Round 4 ends it, with no card points yet."""
    return by_rounds(
        *(state("Ada", vp=2), state("Ada", loyalty=9), state("Ben", vp=0, loyalty=8), END),
        *(state("Ada", vp=3, loyalty=9), state("Ben", vp=5), END),
        END,
        *(state("Ada", vp=4, loyalty=6), state("Ben", vp=7, loyalty=8), do("end_round", ending="cards")),
        *more,
    )


def finished_game():
    """Ada wins 30 to 25."""
    return patchy_game(cards("Ada", 20), cards("Ben", 10))


def joined_game(*more):
    """Joined in round 3, where Ada has a Farm and the Sage."""
    resources = {"food": 1, "ships": 2, "tools": 1}
    return small_game(
        *(ROUNDS | {"note": "joining"}, END, END),
        do("set", "Ada", holds={"vp": 9, "loyalty": 7, **resources}, systems=[["farm"]], advisor="sage"),
        state("Ben", vp=4, loyalty=8, **resources),
        *(do("track", by="moves", turn="Ben"), state("Ada", actions=1), state("Ben", actions=1)),
        *(do("attack", "Ben", target="Ada"), do("research", "Ada")),
        *more,
        rounds=3,
    ) | {"advisors": {"sage": {"name": "Sage"}}}


def lost_game():
    """Track is lost in round 2. Ben wins 27 to 15."""
    return small_game(
        *(build("Ada", "farm"), do("attack", "Ben", target="Ada"), END, do("research", "Ben"), ROUNDS),
        *(state("Ada", vp=1, loyalty=9), state("Ben", vp=12, loyalty=10), END),
        *(
            state("Ada", vp=3, loyalty=8),
            state("Ben", vp=12, loyalty=9),
            END,
            cards("Ada", 4),
            cards("Ben", 6),
        ),
        rounds=3,
    )


def uncounted_game():
    """Over by moves, but Ada's Idol has yet to be counted by hand."""
    idol = {"name": "Idol", "vp": 1, "counted_by_hand": True}
    return small_game(build("Ada", "idol"), do("research", "Ben"), END, cards={"idol": idol}, rounds=1)
