"""Games with pieces and house rules that no box would hold, played at random."""

from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

from hypothesis import strategies as st

from companion import (
    Activate,
    Adjust,
    Amounts,
    Attack,
    Build,
    CardPoints,
    EndRound,
    Game,
    Hire,
    Mulligan,
    Propaganda,
    Redefine,
    Refused,
    Research,
    Resolve,
    Set,
    Track,
    Trade,
    Transform,
)
from companion.api.game import ledger_of
from companion.rules.amounts import PAYABLE, QUANTITIES, RESOURCES
from companion.rules.definitions import COLOURS, COUNTERS, MODIFIABLE, OCCASIONS, OTHER_PARTY
from companion.rules.moves import Forceable, forced, pieces_in
from tests.tabletop import record

CARDS, ADVISORS = ("farm", "dock", "lab"), ("sage", "spy", "chef", "pilot", "smith", "judge")
RELEARNT = (
    Redefine("card", "farm", "later"),
    Redefine("advisor", "sage", "later"),
    Redefine("civilization", "plain", "later"),
)


def _some_of(dice, **options):
    return {key: value for key, value in options.items() if dice.random() < 0.45}


def _amounts(dice, keys, least, most):
    return {key: dice.randint(least, most) for key in dice.sample(keys, 2)}


def _condition(dice):
    return {"counter": dice.choice(COUNTERS), dice.choice(("at_least", "at_most")): dice.randint(0, 4)}


def _option(dice, **more):
    gains = {key: _amounts(dice, QUANTITIES, -2, 3) for key in ("gain", "others", "target")}
    cards = {"draw": dice.randint(1, 3), "discard": dice.randint(1, 9)}
    return _some_of(
        dice, **gains, **cards, per=dice.choice(COUNTERS), every=2, only_if=_condition(dice), **more
    )


def _effect(dice, **more):
    price = {"pay": _amounts(dice, PAYABLE, 0, 2)} if "pay" in more else {}
    return _option(dice, choice=[_option(dice, **price), _option(dice, **price)], **more)


def _trigger(dice):
    when = dice.choice(OCCASIONS)
    trigger = _option(dice, **({"colour": dice.choice(COLOURS)} if when == "build" else {}))
    if when not in OTHER_PARTY:
        trigger.pop("target", None)
    return trigger | {"when": when}


def _modifiers(dice):
    return (
        _amounts(dice, MODIFIABLE, -3, 2)
        | {"discount": _amounts(dice, RESOURCES, 0, 1)}
        | _some_of(
            dice,
            colour_discounts={dice.choice(COLOURS): _amounts(dice, RESOURCES, -1, 2)},
            trade_give=_amounts(dice, RESOURCES, -3, 1),
            trade_take=_amounts(dice, RESOURCES, -3, 1),
            protected=True,
        )
    )


def _piece(dice, **more):
    price = _amounts(dice, PAYABLE, 0, 2)
    return _some_of(
        dice,
        start_of_round=_effect(dice, pay=price),
        activation=_effect(dice, pay=price, cube="supply", uses=2),
        end_of_game=[
            {"vp": dice.randint(-2, 2), "per": dice.choice(COUNTERS)},
            {"vp": 3, "per_set": dice.choices(COLOURS, k=2), **_some_of(dice, only_if=_condition(dice))},
        ],
        modifiers=_modifiers(dice),
        triggers=[_trigger(dice), _trigger(dice)],
        **more,
    )


def _card(dice):
    return _piece(
        dice,
        colour=dice.choice(COLOURS),
        cost=_amounts(dice, PAYABLE, 0, 2),
        min_loyalty=dice.randint(5, 10),
        income=_amounts(dice, RESOURCES, 0, 4),
        transform=_amounts(dice, QUANTITIES, -1, 3),
        on_build=_effect(dice),
    )


def _sector(dice):
    gain, *options = (_amounts(dice, QUANTITIES, -1, 1) for _ in range(3))
    return {"actions": dice.randint(0, 3), "gain": gain} | _some_of(dice, choice=options)


def _record(dice):
    house_rules = _some_of(
        dice,
        resource_max=5,
        loyalty_max=None,
        collapse_at=5,
        max_systems=1,
        system_size=2,
        attack_limit_per="game",
        trade="cycle",
        supply_activation_ends_turn=False,
        hire_discards=1,
    )
    sectors = [_sector(dice) for _ in range(3)]
    return record(
        dice.randint(2, 4),
        rules=house_rules | {"rounds": dice.randint(1, 4)},
        cards={card: _card(dice) for card in (*CARDS, "later")},
        advisors={
            advisor: _piece(dice, cost=_amounts(dice, PAYABLE, 0, 1)) for advisor in (*ADVISORS, "later")
        },
        boards={board: _piece(dice, mobilisation=sectors) for board in ("settlers", "plain", "later")},
        **_some_of(dice, offer=list(ADVISORS[:3]), first_player="Ben"),
    )


def every_move(position):
    """All unforced moves over the known pieces, and many that make no sense, without asking the engine."""
    setup = position.setup
    targets, options = (None, *setup.names), (None, 1, 2, 3)
    yield EndRound()
    for board in position.boards:
        name, systems = board.name, range(len(board.systems) + 3)
        sources = (*systems, "advisor", "civilization", "mobilisation")
        yield from (Research(name), Propaganda(name))
        yield from (Mulligan(name, count) for count in range(8))
        yield from (Build(name, *rest) for rest in product(setup.cards, systems, targets, options))
        yield from (Transform(name, card) for card in setup.cards)
        yield from (Activate(name, *rest) for rest in product(sources, targets, options))
        yield from (Resolve(name, *rest) for rest in product(sources, targets, (False, True), options))
        yield from (Attack(name, target) for target in targets)
        yield from (Trade(name, *pair) for pair in product(RESOURCES, repeat=2))
        yield from (Hire(name, advisor) for advisor in setup.advisors)


def _statement(dice, name):
    systems = tuple(tuple(dice.choices(CARDS, k=dice.randint(1, 3))) for _ in range(dice.randint(0, 3)))
    holds = _amounts(dice, QUANTITIES, -1, 6) | _some_of(dice, vp=dice.randint(0, 2), loyalty=7)
    more = _some_of(
        dice, systems=systems, advisor=dice.choice((None, *ADVISORS)), card_vp=dice.randint(-1, 1)
    )
    return Set(name, holds, **more)


def _next_move(dice, game):
    name, legal = dice.choice(list(game.now.players)), game.now.legal_moves()
    if game.now.phase == "untracked" and dice.random() < 0.7:  # or its one legal move would rush to the end
        back = Track("moves", dice.choice((None, name)))
        return _statement(dice, name) if dice.random() < 0.8 else back
    if legal and dice.random() < 0.7:
        kind = type(dice.choice(list({type(move): move for move in legal}.values())))
        return dice.choice([move for move in legal if type(move) is kind])
    move = dice.choice(
        [
            Adjust(name, Amounts(**_amounts(dice, QUANTITIES, -2, 2))),
            CardPoints(name, dice.randint(-5, 5)),
            Build(name, dice.choice(CARDS), dice.randint(1, 2)),
            Attack(name, "Ben"),
            Hire(name, dice.choice(ADVISORS)),
            EndRound(dice.choice((*[None] * 6, "loyalty", "cards"))),
            dice.choice(RELEARNT),
            _statement(dice, name),
            dice.choice((Track("rounds"), Track("rounds"), Track("moves", name))),
        ]
    )
    return forced(move) if isinstance(move, Forceable) else move


@cache
def _played(seed):
    dice = Random(seed)
    game = Game(_record(dice))
    for _ in range(40):
        move = _next_move(dice, game)
        stale_id = isinstance(move, Redefine) and any(
            (move.kind, move.new) in pieces_in(earlier) for earlier in game.moves
        )
        if not stale_id:
            with suppress(Refused):
                game.play(move)
    return game


def positions_of(game):
    return [step.position for step in ledger_of(game).steps]


# Playing one costs more than checking it, so the properties draw copies from one stock.
wild_games = st.integers(1, 60).map(lambda seed: _played(seed).branch())
