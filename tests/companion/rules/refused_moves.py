"""One move for each way of being refused, with the numbers and the sentence that it must give."""

from typing import Any, NamedTuple

from companion import (
    Activate,
    Adjust,
    Amounts,
    Attack,
    Build,
    CardPoints,
    EndRound,
    Hire,
    Mulligan,
    Research,
    Resolve,
    Set,
    Track,
    Trade,
)
from tests.tabletop import Table

WAIVED, FIRM = True, False
ADA = {"player": "Ada"}
FREE = {"start_of_round": {"gain": {"vp": 1}}}
SIX_ADVISORS = {name: {} for name in ("sage", "spy", "chef", "pilot", "smith", "judge")}


class Case(NamedTuple):
    code: str
    waivable: bool
    table: Table
    move: Any
    facts: dict
    sentence: str


def _after_five_hires():
    return Table(advisors=SIX_ADVISORS).play(
        *(Hire("Ben", name, force=True) for name in list(SIX_ADVISORS)[:5])
    )


CASES = {
    "after the end": Case(
        "game.over",
        FIRM,
        Table(rules={"rounds": 1}).end_round(),
        Research("Ada"),
        {},
        "The game is over. Its scores can still be corrected.",
    ),
    "an action in start": Case(
        "phase.wrong",
        FIRM,
        Table(board=FREE),
        Research("Ada"),
        {"phase": "start"},
        "Start-of-round effects come first: resolve them, then act.",
    ),
    "one more action": Case(
        "phase.wrong",
        WAIVED,
        Table().without_cubes(),
        Research("Ada"),
        {"phase": "end"},
        "Nobody has an action cube left this round.",
    ),
    "ending in start": Case(
        "phase.wrong",
        FIRM,
        Table(board=FREE),
        EndRound(),
        {"phase": "start"},
        "Start-of-round effects are still waiting: resolve them first.",
    ),
    "ending it anyway": Case(
        "phase.wrong",
        WAIVED,
        Table(),
        EndRound(),
        {"phase": "actions"},
        "The round isn't over: someone still has an action cube.",
    ),
    "resolving in actions": Case(
        "phase.wrong",
        FIRM,
        Table(),
        Resolve("Ada", 1),
        {"phase": "actions"},
        "No start-of-round effect is waiting now.",
    ),
    "counting early": Case(
        "phase.wrong",
        FIRM,
        Table(),
        CardPoints("Ada", 1),
        {"phase": "actions"},
        "Points are counted by hand only once the game is over.",
    ),
    "out of turn": Case(
        "turn.not_yours",
        WAIVED,
        Table(),
        Research("Ben"),
        {"player": "Ben", "turn": "Ada"},
        "It is Ada's turn, not Ben's.",
    ),
    "too dear": Case(
        "cost.unaffordable",
        WAIVED,
        Table(cards={"dock": {"cost": {"food": 1, "ships": 3}}}).holding("Ada", hand=0),
        Build("Ada", "dock", 1),
        ADA | {"need": {"ships": 3, "hand": 1}, "have": {"ships": 2, "hand": 0}},
        "Ada needs 3 ships and 1 card but has 2 ships and 0 cards.",
    ),
    "too disloyal": Case(
        "loyalty.too_low",
        WAIVED,
        Table(cards={"dock": {"min_loyalty": 7}}).holding("Ada", loyalty=6),
        Build("Ada", "dock", 1),
        ADA | {"card": "Dock", "need": 7, "have": 6},
        "Dock needs loyalty 7 or more, and Ada has 6.",
    ),
    "a sixth card": Case(
        "build.system_full",
        WAIVED,
        Table().built("Ada", "hut " * 5),
        Build("Ada", "hut", 1),
        ADA | {"system": 1, "limit": 5},
        "Ada's system 1 is full: the most that it holds is 5.",
    ),
    "a fifth system": Case(
        "build.too_many_systems",
        WAIVED,
        Table().built("Ada", *["hut"] * 4),
        Build("Ada", "hut", 5),
        ADA | {"have": 4, "limit": 4},
        "Ada can't open another system: the limit is 4.",
    ),
    "a skipped system": Case(
        "build.no_such_system",
        FIRM,
        Table(),
        Build("Ada", "hut", 2),
        ADA | {"system": 2, "next": 1},
        "Ada has no system 2: the next one to open is 1.",
    ),
    "no activation": Case(
        "activate.no_ability",
        FIRM,
        Table().built("Ada", "hut"),
        Activate("Ada", 1),
        ADA | {"source": 1},
        "Ada's system 1 has nothing to activate.",
    ),
    "no advisor": Case(
        "activate.no_ability",
        FIRM,
        Table(),
        Activate("Ada", "advisor"),
        ADA | {"source": "advisor"},
        "Ada's advisor has nothing to activate.",
    ),
    "activated twice": Case(
        "activate.used",
        WAIVED,
        Table(board={"activation": {}}).play(Activate("Ada", "civilization"), Research("Ben")),
        Activate("Ada", "civilization"),
        {"piece": "Settlers", "count": 1},
        "Settlers was already activated this round.",
    ),
    "no target": Case(
        "target.invalid", FIRM, Table(), Attack("Ada"), ADA, "Ada has to choose an opponent for this."
    ),
    "aimed at oneself": Case(
        "target.invalid", FIRM, Table(), Attack("Ada", "Ada"), ADA, "Ada has to choose an opponent for this."
    ),
    "a stronger target": Case(
        "attack.stronger_target",
        WAIVED,
        Table().holding("Ada", ships=3).holding("Ben", ships=5),
        Attack("Ada", "Ben"),
        ADA | {"target": "Ben", "ships": 3, "target_ships": 5},
        "Ada has 3 ships and Ben has 5 ships: "
        "you can only attack a player with as many ships as you, or fewer.",
    ),
    "a round's attacks": Case(
        "attack.limit",
        WAIVED,
        Table().place("Ada", attacked=("Ben",) * 3),
        Attack("Ada", "Ben"),
        ADA | {"target": "Ben", "count": 3},
        "Ada can attack Ben only 3 times a round.",
    ),
    "a game's attacks": Case(
        "attack.limit",
        WAIVED,
        Table(4, rules={"attack_limit_per": "game"}).place("Ada", attacked=("Ben",)),
        Attack("Ada", "Ben"),
        ADA | {"target": "Ben", "count": 1},
        "Ada can attack Ben only once a game.",
    ),
    "like for like": Case(
        "trade.not_allowed",
        FIRM,
        Table(),
        Trade("Ada", "food", "food"),
        {"give": "food", "take": "food"},
        "A resource can't be traded for itself.",
    ),
    "against the cycle": Case(
        "trade.not_allowed",
        FIRM,
        Table(rules={"trade": "cycle"}),
        Trade("Ada", "food", "tools"),
        {"give": "food", "take": "tools"},
        "Food → Tools goes against the cycle: this game trades only food → ships → tools → food.",
    ),
    "not listed": Case(
        "hire.not_on_offer",
        WAIVED,
        Table(advisors=SIX_ADVISORS, offer=["sage"]),
        Hire("Ada", "spy"),
        {"advisor": "Spy", "limit": 5},
        "Spy is not among the advisors on offer.",
    ),
    "a sixth advisor": Case(
        "hire.not_on_offer",
        WAIVED,
        _after_five_hires(),
        Hire("Ada", "judge"),
        {"advisor": "Judge", "limit": 5},
        "A game has 5 advisors on offer, and Judge would be one more.",
    ),
    "already hired": Case(
        "hire.taken",
        FIRM,
        Table(advisors=SIX_ADVISORS).place("Ben", advisor="spy"),
        Hire("Ada", "spy"),
        {"advisor": "Spy", "holder": "Ben"},
        "Spy already works for Ben.",
    ),
    "nothing pending": Case(
        "resolve.not_pending",
        FIRM,
        Table(board=FREE),
        Resolve("Ben", "civilization"),
        {"player": "Ben", "source": "civilization"},
        "Ben's civilization has no start-of-round effect waiting.",
    ),
    "skipping what is free": Case(
        "resolve.mandatory",
        FIRM,
        Table(board=FREE),
        Resolve("Ada", "civilization", skip=True),
        ADA | {"source": "civilization"},
        "This effect costs nothing, so Ada can't skip it.",
    ),
    "a start effect too dear": Case(
        "cost.unaffordable",
        FIRM,
        Table(board={"start_of_round": {"pay": {"food": 4}}}),
        Resolve("Ada", "civilization"),
        ADA | {"need": {"food": 4}, "have": {"food": 3}},
        "Ada needs 4 food but has 3 food.",
    ),
    "an activation too dear": Case(
        "cost.unaffordable",
        WAIVED,
        Table(board={"activation": {"pay": {"food": 3, "tools": 3}}}),
        Activate("Ada", "civilization"),
        ADA | {"need": {"tools": 3}, "have": {"tools": 2}},
        "Ada needs 3 tools but has 2 tools.",
    ),
    "a late mulligan": Case(
        "mulligan.too_late",
        FIRM,
        Table().play(Mulligan("Ben", 1)),
        Mulligan("Ada", 1),
        ADA,
        "It is too late for Ada to swap cards: each player swaps once, in order, before any other move.",
    ),
    "no option chosen": Case(
        "choice.invalid",
        FIRM,
        Table(board={"activation": {"choice": [{}, {}]}}),
        Activate("Ada", "civilization"),
        ADA | {"options": 2},
        "Ada has to choose one of the 2 options.",
    ),
    "too few for a condition": Case(
        "condition.unmet",
        WAIVED,
        Table(board={"activation": {"only_if": {"counter": "ships", "at_least": 3}}}),
        Activate("Ada", "civilization"),
        ADA | {"counter": "ships", "limit": 3, "have": 2},
        "This needs at least 3 ships, and Ada has 2.",
    ),
    "too many for a condition": Case(
        "condition.unmet",
        WAIVED,
        Table(board={"activation": {"only_if": {"counter": "hand", "at_most": 1}}}),
        Activate("Ada", "civilization"),
        ADA | {"counter": "hand", "limit": 1, "have": 5},
        "This needs at most 1 card in hand, and Ada has 5.",
    ),
    "a protected target": Case(
        "attack.protected",
        WAIVED,
        Table(boards={"plain": {"modifiers": {"protected": True}}}),
        Attack("Ada", "Ben"),
        ADA | {"target": "Ben"},
        "Ben is protected, so Ada can't attack them.",
    ),
    "a large mulligan": Case(
        "mulligan.count",
        FIRM,
        Table(),
        Mulligan("Ada", 6),
        {"asked": 6, "limit": 5},
        "The starting hand is 5, so 6 is too many to swap.",
    ),
    "adjusted above": Case(
        "adjust.out_of_range",
        FIRM,
        Table(),
        Adjust("Ada", Amounts(food=7)),
        ADA | {"quantity": "food", "wanted": 10, "limit": 9},
        "Food of Ada would be 10, and the most is 9.",
    ),
    "adjusted below": Case(
        "adjust.out_of_range",
        FIRM,
        Table(),
        Adjust("Ada", Amounts(vp=-1)),
        ADA | {"quantity": "vp", "wanted": -1, "limit": 0},
        "VP of Ada would be -1, and the least is 0.",
    ),
    "stated above": Case(
        "set.out_of_range",
        FIRM,
        Table(),
        Set("Ada", {"loyalty": 11}),
        ADA | {"quantity": "loyalty", "wanted": 11, "limit": 10},
        "Loyalty of Ada can't be 11: the most is 10.",
    ),
    "stated below": Case(
        "set.out_of_range",
        FIRM,
        Table(),
        Set("Ada", {"vp": -1}),
        ADA | {"quantity": "vp", "wanted": -1, "limit": 0},
        "VP of Ada can't be -1: the least is 0.",
    ),
    "card points stated by moves": Case(
        "phase.wrong",
        FIRM,
        Table(),
        Set("Ada", card_vp=0),
        {"phase": "actions"},
        "Whole card points can be stated only while the game is tracked by rounds.",
    ),
    "cubes stated by rounds": Case(
        "phase.wrong",
        FIRM,
        Table().play(Track("rounds")),
        Set("Ada", {"actions": 0}),
        {"phase": "untracked"},
        "Action cubes aren't counted while the game is tracked by rounds.",
    ),
    "an action by rounds": Case(
        "phase.wrong",
        FIRM,
        Table().play(Track("rounds")),
        Research("Ada"),
        {"phase": "untracked"},
        "This game is tracked by rounds. Switch to tracking every move to enter this.",
    ),
    "a hand count by rounds": Case(
        "phase.wrong",
        FIRM,
        Table().play(Track("rounds"), EndRound("cards")),
        CardPoints("Ada", 3),
        {"phase": "over"},
        "This game is tracked by rounds, so state the player's whole card points instead.",
    ),
}
