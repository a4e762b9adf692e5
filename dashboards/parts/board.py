"""One player's board, as it lies on the table."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from companion.game.round_start import next_sector
from companion.inference.doubt import SCORED
from companion.rules.amounts import RESOURCES, Amounts, Quantity
from companion.rules.definitions import SECTORS, Card
from companion.rules.position import Board, Position
from companion.rules.readings import income_of, sector_of
from companion.rules.scoring import Score
from companion.wording.names import piece_name
from companion.wording.words import Words
from dashboards.parts.marks import amount_marks, colour_mark, doubt_mark, player_name, total_text
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Node, h, icon

_MOST_PIPS = 12
_COUNTED: tuple[Quantity, ...] = ("loyalty", "vp", "hand", "actions")


class BoardTaps(NamedTuple):
    owner: object  # the taps do the same for as long as this stays equal
    correct: Callable[[Quantity], object] | None
    pieces: Callable[[int | None], object]  # of one system, or all
    score: OnTap
    doubtful: frozenset[Quantity] = frozenset()


@lru_cache(maxsize=256)
def pips(value: int, most: int) -> Node:
    """A resource track, with a gap where each mobilisation sector begins."""
    sectors: list[list[Node]] = [[] for _ in SECTORS]
    for pip in range(1, min(most, _MOST_PIPS) + 1):
        sectors[sector_of(pip)].append(h("b.on" if pip <= value else "b"))
    return h("span.pips", (h("span", sector) for sector in sectors if sector))


def _tile(
    ui: Frame, taps: BoardTaps, board: Board, seat: int, quantity: Quantity, style: str, *more: Node
) -> Node:
    name, value = ui.words(f"quantity.{quantity}"), board.holds[quantity]
    content = [
        h("span.name", name),
        h("span.value", icon(quantity), value, doubt_mark(ui.words, quantity in taps.doubtful)),
        *more,
    ]
    return ui.button(
        f"board.{seat}.{quantity}",
        content,
        taps.correct and partial(taps.correct, quantity),
        f"{style}.q-{quantity}",
    )


def _tracks(ui: Frame, taps: BoardTaps, position: Position, seat: int) -> Node:
    board, most = position.boards[seat], position.setup.rules.resource_max
    tiles = (_tile(ui, taps, board, seat, each, "track", pips(board.holds[each], most)) for each in RESOURCES)
    return h(".tracks", tiles)


def _counts(ui: Frame, taps: BoardTaps, position: Position, seat: int) -> Node:
    return h(".counts", (_tile(ui, taps, position.boards[seat], seat, each, "count") for each in _COUNTED))


@lru_cache(maxsize=1024)
def _stacked_card(words: Words, card: Card, *, top: bool) -> Node:
    mark = colour_mark(card.colour, card.colour and words(f"colour.{card.colour}"))
    flag = icon("flag", words("ability.counted_by_hand")) if card.scores_by_hand else None
    strip = h("span.strip", mark, flag, amount_marks(words, card.income))
    if not top:
        return h(f"span.stacked.c-{card.colour or 'none'}", strip)
    unknown = h("span.unknown", "?", title=words("piece.undescribed")) if card.undescribed else None
    foot = h("span.foot", amount_marks(words, Amounts(vp=card.vp)), unknown)
    return h(
        f"span.stacked.top.c-{card.colour or 'none'}",
        strip,
        h("bdi.title", card.name) if card.name else None,
        foot,
    )


def _systems(ui: Frame, taps: BoardTaps, position: Position, seat: int) -> Node:
    board, cards = position.boards[seat], position.setup.cards
    if not board.systems:
        return h(".systems.empty", ui.words("board.no_systems"))
    return h(
        ".systems",
        (
            ui.button(
                f"board.{seat}.system.{number}",
                [
                    h("span.number", f"#{number}"),
                    (
                        _stacked_card(ui.words, cards[card], top=depth == len(system))
                        for depth, card in enumerate(system, 1)
                    ),
                ],
                partial(taps.pieces, number),
                "system",
            )
            for number, system in enumerate(board.systems, 1)
        ),
    )


def _mobilisation(words: Words, position: Position, board: Board) -> Node:
    """The three sectors, with the one marked that the next income would reach."""
    civilization = position.setup.civilizations[board.civilization]
    reached = next_sector(position, board)
    sectors = (
        h(
            "span.reached" if sector == reached else "span",
            words(f"sector.{name}_range"),
            ": ",
            h("b", civilization.cubes(sector), icon("actions")),
        )
        for sector, name in enumerate(SECTORS)
    )
    spoken = words("board.mobilisation", cubes=words.amount("actions", civilization.cubes(reached)))
    return h("span.sectors", sectors, role="img", aria_label=spoken, title=spoken)


def _header(ui: Frame, taps: BoardTaps, position: Position, seat: int, score: Score) -> Node:
    words, setup, board = ui.words, position.setup, position.boards[seat]
    advisor = (
        words("board.no_advisor")
        if board.advisor is None
        else piece_name(words, setup.advisors[board.advisor])
    )
    who = [
        h(
            "strong",
            player_name(setup.players[seat]),
            icon("first", words("board.first_player")) if seat == position.first else None,
        ),
        h(
            "small",
            h("bdi", piece_name(words, setup.civilizations[board.civilization])),
            " · ",
            icon("hire"),
            h("bdi", advisor),
        ),
    ]
    total = [
        h("small", words("result.total" if position.ended_by else "board.total")),
        h(
            "b",
            total_text(score.total, score.incomplete),
            doubt_mark(words, bool(taps.doubtful & SCORED), is_starred=score.incomplete),
        ),
    ]
    return h(
        "header",
        ui.button(f"board.{seat}.pieces", who, partial(taps.pieces, None), "who"),
        ui.button(f"board.{seat}.total", total, taps.score, "total"),
    )


def _footer(ui: Frame, taps: BoardTaps, position: Position, seat: int) -> Node:
    words, board = ui.words, position.boards[seat]
    income = amount_marks(words, income_of(position.setup, board), signed=True)
    return h(
        "footer", h("span", words("board.income"), " ", income or "0"), _mobilisation(words, position, board)
    )


def board_view(
    ui: Frame, taps: BoardTaps, position: Position, seat: int, score: Score, *, mine: bool
) -> Node:
    board, player = position.boards[seat], position.setup.players[seat]
    always, holds = (position.setup, taps.owner, taps.doubtful), board.holds

    # Most moves change little of one board, so the rest is kept as drawn.
    def part(draw: Callable[..., Node], *shown: object, **more: object) -> Node:
        name = f"{draw.__name__}.{seat}"
        return ui.part(name, (always, shown, more), lambda own: draw(own, taps, position, seat, **more))

    stock = (holds.food, holds.ships, holds.tools)
    inside = [
        part(_header, board.civilization, board.advisor, position.first, position.ended_by, score=score),
        part(_tracks, stock),
        part(_counts, holds),
        part(_systems, board.systems),
        None if position.ended_by else part(_footer, board.civilization, board.systems, stock),
    ]
    return h(
        f"section.board.c-{player.colour}" + ".turn" * (seat == position.turn) + ".mine" * mine,
        h(".inside", inside),
        aria_label=player.name,
        data_key=seat,
    )
