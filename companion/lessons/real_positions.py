"""Sets a page at a position of a real game."""

from typing import TypeVar

from msgspec.structs import replace

from companion.errors import InvalidRecord
from companion.formats.validation import Path, quoted, unknown
from companion.game.made_up import PRACTICE_PREFIX, uses_practice_box
from companion.lessons.pages import Exercise, ReachedScene, Scene, Staged
from companion.lessons.scenes import moves_of
from companion.lessons.situation import Situation
from companion.rules.layout import laid_out
from companion.rules.moves import Build, Hire, Move, Transform, player_of
from companion.rules.position import Position
from companion.rules.values import OFFER_SIZE

AnyStaged = TypeVar("AnyStaged", bound=Staged)


def _seen_from(position: Position, seat: int) -> Position:
    """The same table, with that seat first in every list. The order of play stays as it is."""
    count, setup = len(position.boards), position.setup
    setup = replace(setup, players=setup.players[seat:] + setup.players[:seat])
    return laid_out(
        position,
        position.boards[seat:] + position.boards[:seat],
        setup=setup,
        seats={name: number for number, name in enumerate(setup.names)},
        first=(position.first - seat) % count,
        cursor=(position.cursor - seat) % count,
    )


def _learner(page: Staged, position: Position) -> int:
    """Whoever makes the solution's moves, or else whoever decides next."""
    named = map(player_of, page.solution if isinstance(page, Exercise) else ())
    seats = (position.seats[name] for name in named if name is not None and name in position.seats)
    return next(seats, Situation(position, ()).mover)


def _hands(scene: Scene, moves: list[Move], position: Position, path: Path) -> dict[str, tuple[str, ...]]:
    """A record never says what a hand holds. Unless the page does, it has the cards that the page plays."""
    learner = position.boards[0].name
    played = (each.card for each in moves if isinstance(each, Build | Transform) and each.player == learner)
    hands = {learner: tuple(filter(None, played))} | scene.hands
    for name, cards in scene.hands.items():
        if name not in position.seats:
            raise unknown("unknown_player", name, position.seats, (*path, "hands"))
        if len(cards) > (held := position.boards[position.seat_of(name)].holds.hand):
            raise InvalidRecord("lesson.large_hand", {"name": quoted(name), "held": held}, (*path, "hands"))
    return hands


def set_at(page: AnyStaged, position: Position, path: Path) -> AnyStaged:
    """`path` is the place of the page's table, for an error."""
    scene, usual = page.table, Scene()
    for key in ("seats", "round", "offer", "rules"):
        if getattr(scene, key) != getattr(usual, key):
            raise InvalidRecord("lesson.game_or_seats", path=(*path, key))
    if position.by_rounds:
        raise InvalidRecord("lesson.by_rounds", path=path)
    if position.ended_by and isinstance(page, Exercise):
        raise InvalidRecord("lesson.over", path=path)
    moves = [move for listed in moves_of(page).values() for move in listed]
    setup, offer = position.setup, position.offer
    if setup.offer is None:  # then the game learns of an advisor only when it is hired
        hired = (move.advisor for move in moves if isinstance(move, Hire) and move.advisor in setup.advisors)
        offer = tuple(dict.fromkeys((*offer, *hired)))[: max(OFFER_SIZE, len(offer))]
    setup = replace(setup, id=PRACTICE_PREFIX * uses_practice_box(setup) + f"page-{page.id}")
    position = _seen_from(replace(position, setup=setup, offer=offer), _learner(page, position))
    hands = _hands(scene, moves, position, path)
    return replace(page, table=ReachedScene(position=position, hands=hands, played=scene.played))
