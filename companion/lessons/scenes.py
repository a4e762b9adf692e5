"""Lays a page's scene out on a table, with pieces of the practice box."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from companion.errors import Refused
from companion.lessons.pages import Dial, Exercise, Explore, Quiz, Scene, Staged
from companion.lessons.situation import Situation
from companion.practice.box import practice_box
from companion.rules import referee
from companion.rules.amounts import Amounts
from companion.rules.layout import laid_out
from companion.rules.moves import Move, pieces_in
from companion.rules.position import PieceRef
from companion.rules.setup import PLAYER_COLOURS, Player, Setup, one_piece
from companion.wording.words import DEFAULT_LANGUAGE


def moves_of(page: Staged) -> dict[str, tuple[Move, ...]]:
    """The moves that a page names outside its scene, by their key."""
    if isinstance(page, Exercise):
        return {"solution": page.solution}
    if isinstance(page, Quiz):
        return {"options": page.options}
    return {"tries": page.tries} if isinstance(page, Explore) else {}


def pieces_of(page: Staged) -> Iterator[tuple[PieceRef, tuple[str | int, ...]]]:
    """Every piece that a page needs, and where it says so."""
    scene = page.table
    for number, seat in enumerate(scene.seats):
        path = ("table", "seats", number)
        yield ("civilization", seat.civilization), (*path, "civilization")
        yield from ((("card", card), (*path, "hand")) for card in seat.hand)
        yield from ((("card", card), (*path, "systems")) for system in seat.systems for card in system)
        if seat.advisor is not None:
            yield ("advisor", seat.advisor), (*path, "advisor")
    yield from ((("advisor", advisor), ("table", "offer")) for advisor in scene.offer)
    if isinstance(page, Exercise):
        yield from ((("card", card), ("goal", "on_top")) for card in page.goal.on_top)
    for key, moves in (moves_of(page) | {"table.played": scene.played}).items():
        yield from ((ref, (key, index)) for index, move in enumerate(moves) for ref in pieces_in(move))


def setup_of(page: Staged, language: str = DEFAULT_LANGUAGE) -> Setup:
    scene, box = page.table, practice_box(language)
    players = (
        Player(seat.name, colour, seat.civilization)
        for seat, colour in zip(scene.seats, PLAYER_COLOURS, strict=False)
    )
    setup = Setup(id=page.id, rules=scene.rules, players=tuple(players), offer=scene.offer or None)
    for (kind, piece), _ in pieces_of(page):
        setup = setup.including(one_piece(piece, box.of(kind)[piece]))
    return setup


def _laid(scene: Scene, setup: Setup, dialled: Mapping[Dial, int]) -> Situation:
    opening, boards = referee.opening(setup).position, []
    for seat, board in zip(scene.seats, opening.boards, strict=True):
        holds: Amounts = board.holds
        if seat.holds is not None:
            holds = replace(seat.holds, hand=max(seat.holds.hand, len(seat.hand)))
        changes = {dial.of: value for dial, value in dialled.items() if dial.player == seat.name}
        boards.append(
            replace(
                board,
                holds=replace(holds, **changes),
                systems=seat.systems,
                advisor=seat.advisor,
                activated=seat.activated,
                attacked=seat.attacked,
                pending=(),
            )
        )
    position = laid_out(opening, tuple(boards), round=scene.round)
    return Situation(position, tuple(seat.hand for seat in scene.seats))


def played_out(situation: Situation, moves: Iterable[Move]) -> Situation:
    for number, move in enumerate(moves, 1):
        after = situation.after(move)
        if isinstance(after, tuple):
            raise Refused(after, number)
        situation = after
    return situation


def staged(
    page: Staged, dialled: Mapping[Dial, int] | None = None, language: str = DEFAULT_LANGUAGE
) -> Situation:
    """What the learner finds on the table, with the dials where they were dragged to."""
    arrived = played_out(_laid(page.table, setup_of(page, language), dialled or {}), page.table.played)
    return Situation(arrived.position, arrived.hands)
