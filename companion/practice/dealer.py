"""Deals the cards around the one referee, whose counts it follows."""

from itertools import combinations
from random import Random
from typing import get_args

from msgspec.structs import replace

from companion.errors import CompanionError, Refused
from companion.formats.validation import unknown
from companion.practice.deal import NO_CARD, Cards, CardsDue, Deal, Piles, one_fewer
from companion.practice.moves import Discard, PracticeMove, Swap
from companion.rules import choices, referee
from companion.rules.events import Changed, Event
from companion.rules.moves import Build, EndRound, Hire, Move, Mulligan, Transform
from companion.rules.position import Position
from companion.rules.refusals import Refusal
from companion.rules.setup import Setup

_LARGEST_HAND_WITH_EVERY_SWAP = 8
_MOVES = frozenset(get_args(PracticeMove))


def all_cards(setup: Setup) -> list[str]:
    return [card_id for card_id, card in setup.cards.items() for _ in range(card.copies)]


def first_deal(setup: Setup, seed: int | str) -> Deal:
    """The starting hands, dealt from the first player on. The swaps come next."""
    chance, deck = Random(f"deck {seed}"), all_cards(setup)
    chance.shuffle(deck)
    opening = referee.opening(setup)
    position, size = opening.position, setup.rules.starting_hand
    seats = [(position.first + step) % len(position.boards) for step in range(len(position.boards))]
    dues = [CardsDue(seat, cards) for cards in (size, 0) for seat in seats if size]
    dues += _dues_of(tuple(e for e in opening.events if not (isinstance(e, Changed) and e.cause == "setup")))
    piles = Piles(Deal(position, ((),) * len(seats), tuple(deck), (), (), chance.getrandbits(64)))
    return piles.settled(position, dues, opening.events)


def _dues_of(events: tuple[Event, ...], *, card_played: bool = False) -> list[CardsDue]:
    dues = []
    for event in events:
        if type(event) is Changed and (cards := event.change.hand):
            if card_played:  # the first payment holds the card itself
                cards, card_played = cards + 1, False
            if cards:
                dues.append(CardsDue(event.seat, cards))
    return dues


def public_move(move: PracticeMove) -> Move | None:
    """What the table sees of a move, and the record keeps."""
    if isinstance(move, Swap):
        return Mulligan(move.player, len(move.cards)) if move.cards else None
    return None if isinstance(move, Discard) else move


def as_seen(position: Position, move: PracticeMove) -> referee.Outcome | tuple[Refusal, ...]:
    """What the table sees a move come to, or the referee's refusals."""
    public = public_move(move)
    return referee.Outcome(position, ()) if public is None else referee.play(position, public)


def candidates(position: Position, seat: int, hand: Cards, due: CardsDue | None) -> list[PracticeMove]:
    """Every move that the mover could name. The referee may yet refuse some."""
    name, cards = position.boards[seat].name, [card for card in hand if card != NO_CARD]
    if due is not None and due.cards:
        return [Discard(name, card) for card in dict.fromkeys(cards)]
    if due is not None:
        real = sorted(cards)
        most = len(real) if len(real) <= _LARGEST_HAND_WITH_EVERY_SWAP else 2
        subsets = (subset for size in range(most + 1) for subset in combinations(real, size))
        return [Swap(name, subset) for subset in dict.fromkeys(subsets)]
    if position.phase == "start":
        sources = choices.ready_sources(position, seat)
        return [way for source in sources for way in choices.resolutions(position, seat, source)]
    if position.phase == "end":
        return [EndRound()]
    return [*choices.action_candidates(position, seat, cards, position.offer)]


def is_legal(position: Position, candidate: PracticeMove) -> bool:
    return isinstance(candidate, (Swap, Discard)) or not referee.objections(position, candidate)


def tried(deal: Deal, seat: int, candidate: PracticeMove) -> Deal | tuple[Refusal, ...]:
    """The deal after one of the mover's candidates, or the referee's refusals."""
    if isinstance(candidate, Discard):
        piles = Piles(deal)
        piles.discard(seat, candidate.card)
        return piles.settled(deal.position, [*one_fewer(deal.dues[0]), *deal.dues[1:]], ())
    if isinstance(candidate, Swap):
        return _swapped(deal, seat, candidate)
    outcome = referee.play(deal.position, candidate)
    if isinstance(outcome, tuple):
        return outcome
    card = candidate.card if isinstance(candidate, (Build, Transform)) else None
    dues = _dues_of(outcome.events, card_played=card is not None)
    if card is None and not dues:
        return replace(deal, position=outcome.position, events=outcome.events)
    piles = Piles(deal)
    if card is not None:
        (piles.take if isinstance(candidate, Build) else piles.discard)(seat, card)
    return piles.settled(outcome.position, dues, outcome.events)


def _swapped(deal: Deal, seat: int, swap: Swap) -> Deal:
    outcome, piles = as_seen(deal.position, swap), Piles(deal)
    assert isinstance(outcome, referee.Outcome)
    piles.draw(seat, len(swap.cards))  # first, so that no card comes straight back
    for card in swap.cards:
        piles.discard(seat, card)
    return piles.settled(outcome.position, list(deal.dues[1:]), ())


def _require_in_order(deal: Deal, seat: int, move: PracticeMove) -> None:
    player = deal.position.boards[seat].name
    if deal.dues:
        due_kind = Discard if deal.dues[0].cards else Swap
        if not isinstance(move, due_kind):
            raise CompanionError(f"practice.{due_kind.__name__.lower()}_first", {"player": player})
    elif type(move) in (Discard, Swap):
        raise CompanionError("practice.nothing_due")
    if getattr(move, "player", player) != player:
        raise CompanionError("practice.not_mover", {"player": player})


def _require_in_hand(deal: Deal, seat: int, move: PracticeMove) -> None:
    if isinstance(move, Swap):
        named = move.cards
    elif isinstance(move, (Build, Transform, Discard)):
        named = (move.card or NO_CARD,)
    else:
        return
    for card in named:
        if card == NO_CARD or named.count(card) > deal.hands[seat].count(card):
            raise CompanionError("practice.not_in_hand", {"player": move.player})


def _require_known(position: Position, move: PracticeMove) -> None:
    target = getattr(move, "target", None)
    if target is not None and target not in position.seats:
        raise unknown("unknown_player", target, position.seats, ())
    if isinstance(move, Hire) and move.advisor not in position.setup.advisors:
        raise unknown("unknown_advisor", move.advisor, position.setup.advisors, ())


def played(deal: Deal, move: PracticeMove) -> Deal:
    """The deal after any move. Raises `Refused`, or a `CompanionError` for what only the dealer can see."""
    seat = deal.mover
    if seat is None:
        raise Refused((Refusal("game.over", {}),))
    if type(move) not in _MOVES or getattr(move, "force", False) or getattr(move, "ending", None):
        raise CompanionError("practice.by_the_rules")
    _require_in_order(deal, seat, move)
    _require_in_hand(deal, seat, move)
    _require_known(deal.position, move)
    after = tried(deal, seat, move)
    if isinstance(after, tuple):
        raise Refused(after)
    return after
