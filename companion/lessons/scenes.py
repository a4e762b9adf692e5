"""Lays a page's scene out on a table, with pieces of the practice box or of a real game."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from companion.errors import Refused
from companion.game.made_up import PRACTICE_PREFIX
from companion.lessons.pages import Dial, Exercise, Explore, Quiz, ReachedScene, Scene, Staged
from companion.lessons.situation import Situation
from companion.practice.box import practice_box
from companion.rules import referee
from companion.rules.amounts import Amounts
from companion.rules.layout import laid_out
from companion.rules.moves import Move, pieces_in
from companion.rules.position import PieceRef, Position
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
    for name, cards in scene.hands.items():
        yield from ((("card", card), ("table", "hands", name)) for card in cards)
    if isinstance(page, Exercise):
        yield from ((("card", card), ("goal", "on_top")) for card in page.goal.on_top)
    for key, moves in (moves_of(page) | {"table.played": scene.played}).items():
        yield from ((ref, (key, index)) for index, move in enumerate(moves) for ref in pieces_in(move))


def setup_of(page: Staged, language: str = DEFAULT_LANGUAGE) -> Setup:
    scene, box = page.table, practice_box(language)
    if isinstance(scene, ReachedScene):
        return scene.position.setup
    players = (
        Player(seat.name, colour, seat.civilization)
        for seat, colour in zip(scene.seats, PLAYER_COLOURS, strict=False)
    )
    setup = Setup(
        id=PRACTICE_PREFIX + page.id, rules=scene.rules, players=tuple(players), offer=scene.offer or None
    )
    for (kind, piece), _ in pieces_of(page):
        setup = setup.including(one_piece(piece, box.of(kind)[piece]))
    return setup


def _seated(scene: Scene, setup: Setup) -> Position:
    opening, boards = referee.opening(setup).position, []
    for seat, board in zip(scene.seats, opening.boards, strict=True):
        holds: Amounts = board.holds
        if seat.holds is not None:
            holds = replace(seat.holds, hand=max(seat.holds.hand, len(seat.hand)))
        boards.append(
            replace(
                board,
                holds=holds,
                systems=seat.systems,
                advisor=seat.advisor,
                activated=seat.activated,
                attacked=seat.attacked,
                pending=(),
            )
        )
    return laid_out(opening, tuple(boards), round=scene.round)


def laid(
    page: Staged, dialled: Mapping[Dial, int] | None = None, language: str = DEFAULT_LANGUAGE
) -> Situation:
    """The table before the scene's own moves are played."""
    scene = page.table
    position = scene.position if isinstance(scene, ReachedScene) else _seated(scene, setup_of(page, language))
    boards = list(position.boards)
    for dial, value in (dialled or {}).items():
        seat = position.seat_of(dial.player)
        boards[seat] = replace(boards[seat], holds=replace(boards[seat].holds, **{dial.of: value}))
    hands = {seat.name: seat.hand for seat in scene.seats} | scene.hands
    return Situation(laid_out(position, boards), tuple(hands.get(board.name, ()) for board in boards))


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
    arrived = played_out(laid(page, dialled, language), page.table.played)
    return Situation(arrived.position, arrived.hands)
