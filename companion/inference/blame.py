"""Which half-known piece could explain a correction, or make a refused move legal."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, cast

from msgspec.structs import replace

from companion.game.round_start import INCOME_NOTE, round_opening
from companion.game.steps import Step
from companion.inference.doubt import Known
from companion.inference.showing import (
    Changes,
    Showing,
    after,
    among_opponents,
    differences,
    including,
    learning,
    piece_behind,
    with_learnt,
)
from companion.rules.amounts import NOTHING, RESOURCES, Amounts
from companion.rules.definitions import (
    COLOURS,
    MODIFIABLE,
    MOST_TRIGGERS,
    NO_COLOUR_DISCOUNTS,
    Card,
    Colour,
    Learnt,
    Modifiers,
    Moment,
    Occasion,
    Piece,
    Trigger,
)
from companion.rules.moves import Action, Attack, Build, EffectMove, Move, Trade, Transform, verb_of
from companion.rules.position import PieceRef, Position

_TOO_MANY = 6  # corrections within this round and the last


class Blame(NamedTuple):
    ref: PieceRef
    piece: Piece  # as it would be
    moment: Moment


def _resources(amounts: Amounts) -> Amounts:
    return Amounts(*(amounts[each] for each in RESOURCES))


def _discounted(old: Modifiers, colour: Colour | None, more: Amounts) -> Modifiers:
    """It holds for that colour alone, until a second colour has shown it too."""
    for_others = [old.colour_discounts[each] for each in COLOURS if each != colour]
    if colour is not None and not any(for_others) and not old.discount:
        for_it = {colour: old.colour_discounts[colour] + more}
        return replace(old, colour_discounts=replace(old.colour_discounts, **for_it))
    seen = [old.colour_discounts[colour] + more, *filter(None, for_others)]
    general = Amounts(*(max((each[resource] for each in seen), key=abs) for resource in RESOURCES))
    return replace(old, discount=old.discount + general, colour_discounts=NO_COLOUR_DISCOUNTS)


def other_modifiers(position: Position, move: Move, piece: Piece, more: Amounts) -> Iterator[Piece]:
    """Versions of a piece with which a move might come out `more` better. The engine says which do."""
    old, resources = piece.modifiers, _resources(more)
    sizes = sorted({abs(amount) for _, amount in more.items()} or {1})
    changed = [
        replace(old, **{name: getattr(old, name) + sign * size})
        for name in MODIFIABLE
        for size in sizes
        for sign in (1, -1)
    ]
    if resources and isinstance(move, Build):
        changed.append(_discounted(old, position.setup.cards[move.card].colour, resources))
    if resources and isinstance(move, Trade):
        changed += [
            replace(old, trade_take=old.trade_take + resources),
            replace(old, trade_give=old.trade_give - resources),
        ]
    return (with_learnt(piece, Learnt("modifiers"), modifiers=each) for each in changed)


def half_known(refs: Sequence[PieceRef], known: Known) -> list[tuple[PieceRef, Piece]]:
    """A blank board is entered whole, so it is never guessed at."""
    pieces = ((ref, known(ref)) for ref in dict.fromkeys(refs) if ref[0] != "civilization")
    return [(ref, piece) for ref, piece in pieces if piece.undescribed]


def with_piece(position: Position, ref: PieceRef, piece: Piece) -> Position | None:
    play = learning(position, ref, piece)[0]
    return after(including(position, play.pieces), *play.moves)


def _latest_corrections(steps: Sequence[Step]) -> list[Step]:
    def corrects_numbers(step: Step) -> bool:
        return step.is_correction and bool(step.events) and getattr(step.move, "note", "") != INCOME_NOTE

    return list(takewhile(corrects_numbers, reversed(steps)))


def blames(steps: Sequence[Step], known: Known) -> list[Blame]:
    """For the corrections that were just made, the likeliest first. One for each piece and moment."""
    corrections = _latest_corrections(steps)
    if not corrections or steps[-1].position.by_rounds:
        return []
    last = steps[corrections[-1].number - 1]
    wrong = differences(last.position, steps[-1].position)
    if not any(wrong):
        return []
    found = [*_own_effect(steps, last, wrong, known)]
    if isinstance(last.move, Action):
        found += _after_an_action(steps, last, wrong, known)
    elif (opening := round_opening(steps)) is not None:
        found += _at_a_rounds_start(steps, opening, wrong, known)
    first = {(each.ref, each.moment): each for each in reversed(found)}
    return [each for each in found if first[each.ref, each.moment] is each and each.piece != known(each.ref)]


def _own_effect(steps: Sequence[Step], step: Step, wrong: Changes, known: Known) -> Iterator[Blame]:
    move, before = step.move, steps[step.number - 1].position
    if isinstance(move, Transform) and move.card is not None:
        for ref, card in half_known([("card", move.card)], known):
            assert isinstance(card, Card)
            reward = (card.transform or NOTHING) + wrong[before.seat_of(move.player)]
            if reward != card.transform:
                yield Blame(ref, with_learnt(card, Learnt("transform"), transform=reward), "transform")
    if (
        not isinstance(move, EffectMove)
        or getattr(move, "skip", False)
        or not (source := piece_behind(before, move))
    ):
        return
    for ref, piece in half_known([source], known):
        before, seat = replace(before, setup=step.position.setup), before.seat_of(move.player)
        showing = Showing(before, seat, ref, piece, move, ())
        learnt = piece.learnt_of(showing.moment)
        if learnt is None and getattr(piece, showing.moment):
            continue  # it was entered in full
        done = differences(showing.without_effect, step.position)
        shown = [a + b for a, b in zip(done, wrong, strict=True)]
        showing = Showing(before, seat, ref, piece, move, shown, is_correction=True)
        yield Blame(ref, showing.learnt_piece(showing.readings[0]), showing.moment)


def _would_give(steps: Sequence[Step], step: Step, ref: PieceRef, piece: Piece) -> list[Amounts] | None:
    """How differently that step would have come out with such a piece."""
    assert step.move is not None
    before = with_piece(replace(steps[step.number - 1].position, setup=step.position.setup), ref, piece)
    instead = before and after(before, step.move)
    return None if instead is None else differences(step.position, instead)


def _after_an_action(steps: Sequence[Step], step: Step, wrong: Changes, known: Known) -> list[Blame]:
    move, before = step.move, steps[step.number - 1].position
    assert isinstance(move, Action)
    actor, tried = before.seat_of(move.player), list[Blame]()
    sources = half_known([*reversed(before.boards[actor].sources.values())], known)
    for ref, piece in sources:
        tried += [
            Blame(ref, new, "modifiers") for new in other_modifiers(step.position, move, piece, wrong[actor])
        ]
    colour = step.position.setup.cards[move.card].colour if isinstance(move, Build) else None
    for ref, piece in sources:
        tried += _triggered(ref, piece, cast(Occasion, verb_of(move)), colour, wrong, actor)
    if isinstance(move, Attack) and move.target is not None:
        defender = before.seat_of(move.target)
        for ref, piece in half_known([*before.boards[defender].sources.values()], known):
            tried += _triggered(ref, piece, "attacked", None, wrong, defender)
    fitting = [each for each in tried if _would_give(steps, step, each.ref, each.piece) == wrong]
    by_modifier = {each.ref for each in fitting if each.moment == "modifiers"}
    return [each for each in fitting if each.moment == "modifiers" or each.ref not in by_modifier]


def _triggered(
    ref: PieceRef, piece: Piece, when: Occasion, colour: Colour | None, wrong: Changes, seat: int
) -> list[Blame]:
    others, target = among_opponents(wrong, seat)
    if not when.startswith("attack"):
        others, target = others + target, NOTHING
    new = Trigger(when=when, colour=colour, gain=wrong[seat], others=others, target=target)
    same = next((each for each in piece.triggers if (each.when, each.colour) == (when, colour)), None)
    rest = [each for each in piece.triggers if each is not same]
    if same is not None:
        new = replace(
            new, gain=same.gain + new.gain, others=same.others + others, target=same.target + target
        )
    elif alike := [each for each in rest if replace(each, colour=None) == replace(new, colour=None)]:
        # A second colour has shown it, so any will do.
        rest, new = [each for each in rest if each not in alike], replace(new, colour=None)
    triggers = (*rest, new) if new.gain or new.others or new.target else tuple(rest)
    return [Blame(ref, with_learnt(piece, Learnt("triggers"), triggers=triggers[:MOST_TRIGGERS]), "triggers")]


def _shared_out(changes: Changes, copies: int) -> list[Amounts] | None:
    shares = [Amounts(**{quantity: n // copies for quantity, n in change.items()}) for change in changes]
    return shares if [each * copies for each in shares] == list(changes) else None


def _at_a_rounds_start(steps: Sequence[Step], opening: Step, wrong: Changes, known: Known) -> list[Blame]:
    position, found = steps[steps[-1].number - len(_latest_corrections(steps))].position, []
    for seat, board in enumerate(position.boards):
        if not wrong[seat]:
            continue
        # A piece that was taught since the round began has had its say, through another copy.
        as_then = opening.position.boards[seat].pieces
        sources = half_known([ref for ref in board.sources.values() if ref in as_then], known)
        for ref, piece in sources:
            each = _shared_out(wrong, [*board.sources.values()].count(ref))
            if piece.start_of_round is None and each is not None:
                showing = Showing(position, seat, ref, piece, None, each)
                found.append(Blame(ref, showing.learnt_piece(showing.readings[0]), "start_of_round"))
        if opening.move is None:
            continue
        is_income = replace(wrong[seat], actions=0) == _resources(wrong[seat])  # the sector may follow it
        for ref, card in half_known([ref for ref in reversed(board.pieces) if ref in as_then], known):
            each = _shared_out([_resources(wrong[seat])], board.pieces.count(ref))
            if isinstance(card, Card) and is_income and each and each[0]:
                income = card.income + each[0]
                if income == income.above_zero():
                    found.append(Blame(ref, with_learnt(card, Learnt("income"), income=income), "income"))
        for ref, piece in sources:
            versions = other_modifiers(position, opening.move, piece, wrong[seat])
            found += [
                Blame(ref, new, "modifiers")
                for new in versions
                if _would_give(steps, opening, ref, new) == wrong
            ]
    return found


def corrections_piled_up(steps: Sequence[Step]) -> bool:
    """Only just after the corrections that first made it so, so that the table is asked once."""
    latest = _latest_corrections(steps)
    if not latest:
        return False
    rounds: list[int] = []
    for step in steps:
        if step.is_correction and step.events:
            rounds.append(step.position.round)
            if sum(each >= step.position.round - 1 for each in rounds) >= _TOO_MANY:
                return step.number >= latest[-1].number
    return False
