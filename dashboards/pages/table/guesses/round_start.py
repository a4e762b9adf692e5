"""Saying that a card or a sector did something as the round began."""

from collections.abc import Iterator

from companion.errors import Stale
from companion.game.round_start import round_opening
from companion.inference.blame import half_known
from companion.inference.showing import is_unexpected, shown_sector
from companion.rules.amounts import Amounts
from companion.rules.definitions import SECTORS, Civilization
from companion.rules.position import PieceRef
from companion.wording.refusals import source_name
from dashboards.pages.table.dialogs.change_rows import Change, change_rows
from dashboards.pages.table.dialogs.what_changed import show_button
from dashboards.pages.table.guesses.check import check_button
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.parts.piece import small_face
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def _sector_dialog(table: Table, seat: int) -> Dialog:
    ref: PieceRef = ("civilization", table.position.boards[seat].civilization)
    nothing: Change = {}
    number, draft = (
        table.position.round,
        table.draft(f"sector.{table.position.round}.{seat}", nothing, Change),
    )

    def board() -> Civilization:
        position = table.position
        if position.round != number or position.boards[seat].civilization != ref[1] or position.by_rounds:
            raise Stale("gone")
        return position.setup.civilizations[ref[1]]

    def save() -> None:
        if not (more := Amounts(**draft.values)):
            return table.back()
        new, play = shown_sector(table.position, seat, board(), more)
        table.submit(play, Extras((table.box_edit(ref, board(), new),), (draft,)))
        return None

    def draw(ui: Frame) -> DialogView:
        words, held = ui.words, table.position.boards[seat]
        board()
        body = [
            hint(words("shown.sector_hint")),
            change_rows(ui, "shown", draft.values, draft.values.__setitem__),
        ]
        done = ui.button("shown.done", words("control.done"), save, "primary", commits=True, shortcut="Enter")
        return DialogView(f"{held.name}: {words(f'sector.{SECTORS[held.sector]}')}", body, done, draft=draft)

    return draw


def sources_dialog(table: Table) -> Dialog:
    def options(ui: Frame, seat: int) -> Iterator[Node]:
        words, board = ui.words, table.position.boards[seat]
        unknown = dict(half_known([*board.sources.values()], table.known))
        for source, ref in board.sources.items():
            if ref in unknown and is_unexpected(table.steps, seat, source):
                content = [h("small", source_name(words, source)), small_face(words, unknown[ref])]
                yield show_button(
                    ui, table, f"start.{seat}.{source}", content, seat, source, "start_of_round", "option"
                )
        if not table.setup.civilizations[board.civilization].undescribed:
            name = words(f"sector.{SECTORS[board.sector]}")
            yield ui.button(
                f"start.{seat}.sector", name, lambda: table.push(_sector_dialog(table, seat)), "option"
            )

    def draw(ui: Frame) -> DialogView:
        if round_opening(table.steps) is None:
            raise Stale("gone")
        players = (
            h(
                "fieldset",
                h("legend", player_name(table.setup.players[seat])),
                h(".options.faces", options(ui, seat)),
            )
            for seat in table.own_seats
        )
        return DialogView(ui.words("shown.which"), players)

    return draw


def something_happened_button(ui: Frame, table: Table) -> Node | None:
    """Only where a piece in play is half-known. A board's sector is also reached from the briefing."""
    boards = table.position.boards
    if round_opening(table.steps) is None or not table.is_half_known:
        return None
    if not half_known(
        [ref for seat in table.own_seats for ref in boards[seat].sources.values()], table.known
    ):
        return None
    return ui.button(
        "pad.start-effect", ui.words("shown.at_start"), lambda: table.open(sources_dialog(table)), "quiet"
    )


def briefing_buttons(ui: Frame, table: Table) -> Content:
    if not (table.allows.corrections and table.own_seats):
        return None
    other = ui.button(
        "briefing.other", ui.words("shown.more_at_start"), lambda: table.open(sources_dialog(table)), "quiet"
    )
    return [check_button(ui, table), other]
