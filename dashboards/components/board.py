"""One player's board, as it lies on the table."""

from functools import lru_cache, partial

from companion.round_start import next_sector
from companion.rules.amounts import RESOURCES, Quantity
from companion.rules.definitions import SECTORS, Card
from companion.rules.position import Board, Position
from companion.rules.readings import income_of, sector_of
from companion.wording.words import Words
from dashboards.elements.marks import amount_marks, colour_mark, player_name, total_text
from dashboards.elements.piece import piece_name
from dashboards.seating.table import Table
from dashboards.sheets.corrections import track_sheet
from dashboards.sheets.describe import pieces_sheet
from dashboards.sheets.scores import score_sheet
from dashboards.surface.frame import Frame, Tap
from dashboards.surface.nodes import Node, h, icon

_MOST_PIPS = 12
_COUNTED: tuple[Quantity, ...] = ("loyalty", "vp", "hand", "actions")


@lru_cache(maxsize=256)
def pips(value: int, most: int) -> Node:
    """A resource track, with a gap where each mobilisation sector begins."""
    sectors: list[list[Node]] = [[] for _ in SECTORS]
    for pip in range(1, min(most, _MOST_PIPS) + 1):
        sectors[sector_of(pip)].append(h("b.on" if pip <= value else "b"))
    return h("span.pips", (h("span", sector) for sector in sectors if sector))


def _correct(table: Table, seat: int, quantity: Quantity) -> Tap | None:
    may = table.corrects and table.role.moves_for(seat)
    return (lambda: table.open(track_sheet(table, seat, quantity))) if may else None


def _tracks(ui: Frame, table: Table, position: Position, seat: int) -> list[Node]:
    board, words = position.boards[seat], ui.words

    def tile(quantity: Quantity, style: str, *more: Node) -> Node:
        name, value = words(f"quantity.{quantity}"), board.holds[quantity]
        content = [h("span.name", name), h("span.value", icon(quantity), value), *more]
        return ui.button(
            f"board.{seat}.{quantity}", content, _correct(table, seat, quantity), f"{style}.q-{quantity}"
        )

    most = position.setup.rules.resource_max
    return [
        h(".tracks", (tile(resource, "track", pips(board.holds[resource], most)) for resource in RESOURCES)),
        h(".counts", (tile(quantity, "count") for quantity in _COUNTED)),
    ]


@lru_cache(maxsize=1024)
def _stacked_card(words: Words, card: Card, *, top: bool) -> Node:
    mark = colour_mark(card.colour, card.colour and words(f"colour.{card.colour}"))
    flag = icon("flag", words("ability.counted_by_hand")) if card.counted_by_hand else None
    strip = h("span.strip", mark, flag, amount_marks(words, card.income))
    if not top:
        return h(f"span.stacked.c-{card.colour or 'none'}", strip)
    unknown = h("span.unknown", "?", title=words("piece.undescribed")) if card.undescribed else None
    return h(f"span.stacked.top.c-{card.colour or 'none'}", strip, h("bdi.title", card.name), unknown)


def _systems(ui: Frame, table: Table, position: Position, seat: int) -> Node:
    board, cards = position.boards[seat], position.setup.cards
    if not board.systems:
        return h(".systems.empty", ui.words("board.no_systems"))
    return h(
        ".systems",
        (
            ui.button(
                f"board.{seat}.system.{number}",
                [
                    h("span.number", number),
                    (
                        _stacked_card(ui.words, cards[card], top=depth == len(system))
                        for depth, card in enumerate(system, 1)
                    ),
                ],
                partial(table.open, pieces_sheet(table, seat, number)),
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


def board_view(ui: Frame, table: Table, position: Position, seat: int) -> Node:
    player, own_seat = position.setup.players[seat], table.real_role.seat
    mine = seat == (position.turn if own_seat is None else own_seat)
    # Most moves change one board, so the others are kept as drawn.
    depends_on = (position.boards[seat], position.setup, position.first, position.ended_by, table.role)
    return h(
        f"section.board.c-{player.colour}" + ".turn" * (seat == position.turn) + ".mine" * mine,
        ui.part(f"board.{seat}", depends_on, lambda own: _board(own, table, position, seat)),
        aria_label=player.name,
        data_key=seat,
    )


def _board(ui: Frame, table: Table, position: Position, seat: int) -> Node:
    words, setup, board = ui.words, position.setup, position.boards[seat]
    player, score = setup.players[seat], table.steps[-1].ranking.scores[seat]
    income = income_of(setup, board)
    advisor = words("board.no_advisor") if board.advisor is None else setup.advisors[board.advisor].name
    who = [
        h(
            "strong",
            player_name(player),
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
        h("b", total_text(score.total, score.incomplete)),
    ]
    return h(
        ".inside",
        h(
            "header",
            ui.button(f"board.{seat}.pieces", who, partial(table.open, pieces_sheet(table, seat)), "who"),
            ui.button(f"board.{seat}.total", total, partial(table.open, score_sheet(table, seat)), "total"),
        ),
        _tracks(ui, table, position, seat),
        _systems(ui, table, position, seat),
        None
        if position.ended_by
        else h(
            "footer",
            h("span", words("board.income"), " ", amount_marks(words, income, signed=True) or "0"),
            _mobilisation(words, position, board),
        ),
    )
