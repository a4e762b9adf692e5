"""Building: pick a known card or enter a new one, then pick its system."""

from functools import partial
from itertools import groupby

from companion.box.edits import BoxEdit
from companion.box.versions import fresh_id
from companion.game.entries import Play
from companion.rules import choices
from companion.rules.definitions import Card, Piece
from companion.rules.position import Position
from companion.rules.referee import objections
from companion.rules.refusals import Refusal
from companion.rules.setup import Pieces, one_piece
from companion.wording.names import piece_name
from companion.wording.refusals import explain
from dashboards.pages.table.dialogs.actions import action_title, aimed_at, move_key, option_label
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.card_search import CardSearch
from dashboards.pages.table.dialogs.describe import describe_button
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.parts.marks import colour_mark
from dashboards.parts.piece import piece_face
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon


def placements(
    ui: Frame,
    table: Table,
    seat: int,
    card_id: str,
    card: Piece,
    extras: Extras = NO_EXTRAS,
    prefix: str = "",
    *,
    lacking: str | None = None,
) -> Content:
    """A button for each system; a row of them for each option and each opponent that it aims at.

    A `prefix` tells the buttons from other cards' on the same dialog, and leaves them no keys.
    """
    words, pieces = ui.words, one_piece(card_id, card)
    position = table.position_with(pieces)
    systems = position.boards[seat].systems
    rows: list[Node] = []
    effect, builds = position.setup.cards[card_id].on_build, choices.builds(position, seat, card_id)
    for (option, target), moves in groupby(builds, lambda move: (move.choice, move.target)):
        buttons = []
        for move in moves:
            content: Content = [h("b", icon("plus")), h("small", words("build.new_system"))]
            if not systems:
                content = words("build.first_system")
            elif move.system <= len(systems):
                top = position.setup.cards[systems[move.system - 1][-1]]
                content = [
                    h("b", move.system, colour_mark(top.colour)),
                    h("small", h("bdi", piece_name(words, top))),
                ]
            key = move_key(prefix or "place", table, move.system, target, option)
            shortcut = None if rows or prefix else str(move.system)
            play, style = Play((move,), pieces), "slot" if systems else "slot.primary"
            buttons.append(
                choice(ui, table, key, content, play, extras, style=style, shortcut=shortcut, lacking=lacking)
            )
        labels = [label for label in (option_label(ui, effect, option), aimed_at(ui, target)) if label]
        where = h("span", words("build.where")) if systems else None
        rows.append(h(".placing", labels or where, h(".slots", buttons)))
    return rows


def why_not_built(ui: Frame, position: Position, seat: int, card_id: str) -> str | None:
    """Why no system can take the card, if none can."""
    refusals: tuple[Refusal, ...] = ()
    for move in choices.builds(position, seat, card_id):
        refusals = objections(position, move)
        if not any(refusal.code.startswith("build.") for refusal in refusals):
            break  # the system is fine, so another would change nothing
    return explain(ui.words, refusals[0]) if refusals else None


def _known_card_dialog(table: Table, seat: int, chosen: str) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        title = action_title(ui, table, seat, "build")
        card_id, card = table.present_version("card", chosen)
        why_not = why_not_built(ui, table.position_with(one_piece(card_id, card)), seat, card_id)
        body = [
            h(".option", piece_face(ui.words, card)),
            why_not and h("p.warning", why_not, " ", ui.words("build.anyway"), data_id="build.why"),
            describe_button(ui, table, "build.describe", ("card", card_id), card, urgent=False),
        ]
        return DialogView(title, body, placements(ui, table, seat, card_id, card))

    return draw


def _new_card_dialog(table: Table, seat: int, search: CardSearch) -> Dialog:
    begun = Card(
        search.letters.strip(), colour=search.colour, cost=search.cost or Card("").cost, undescribed=True
    )
    form = PieceForm("card", table.draft(f"new-card.{seat}", PieceDraft.of(begun)), brief=True)

    def draw(ui: Frame) -> DialogView:
        card, lacking = form.piece(), form.lacking(ui.words, is_new=True)
        card_id = fresh_id(card.name)
        extras = Extras((BoxEdit.of(card_id, None, card),), (form.draft,))
        footer = placements(ui, table, seat, card_id, card, extras, lacking=lacking)
        return DialogView(ui.words("build.new_card"), form.draw(ui), footer, draft=form.draft)

    return draw


class BuildDialog:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._search = CardSearch()

    def __call__(self, ui: Frame) -> DialogView:
        words, table, seat = ui.words, self._table, self._seat
        known = table.on_hand("card")
        found = self._search.matches(known)
        position = table.position_with(Pieces(cards=found))
        new = ui.button(
            "build.new",
            [icon("plus"), words("build.new_card")],
            lambda: table.push(_new_card_dialog(table, seat, self._search)),
            "primary",
            shortcut=None if found else "Enter",
        )
        cards = [self._option(ui, position, card_id, first=not index) for index, card_id in enumerate(found)]
        body = [
            self._search.controls(ui, known) if known else None,
            h(".options.cards", cards)
            if cards
            else hint(words("search.no_match" if known else "build.no_cards")),
        ]
        return DialogView(action_title(ui, table, seat, "build"), body, new, tall=bool(known))

    def _option(self, ui: Frame, position: Position, card_id: str, *, first: bool) -> Node:
        table, seat = self._table, self._seat
        return ui.button(
            f"card.{card_id}",
            piece_face(ui.words, position.setup.cards[card_id]),
            partial(table.push, _known_card_dialog(table, seat, card_id)),
            "option",
            shortcut="Enter" if first else None,
            why_not=why_not_built(ui, position, seat, card_id),
        )
