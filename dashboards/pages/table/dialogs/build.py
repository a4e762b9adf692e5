"""Building: tap the card's face, then its system."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.faces import face_of, known_by_face, with_that_face
from companion.box.versions import catalogue_id, fresh_id
from companion.formats.record import plain
from companion.game.entries import Play
from companion.rules import choices
from companion.rules.definitions import Card, Piece
from companion.rules.moves import Build
from companion.rules.position import Position
from companion.rules.referee import objections
from companion.rules.refusals import Refusal
from companion.rules.setup import one_piece
from companion.wording.refusals import explain
from dashboards.pages.table.dialogs.actions import action_title, aimed_at, move_key, option_label
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.card_picker import CardPicker
from dashboards.pages.table.dialogs.describe import describe_button
from dashboards.pages.table.dialogs.own_hand import Held, in_hand
from dashboards.pages.table.dialogs.systems import system_buttons
from dashboards.pages.table.dialogs.what_changed import WhatChanged
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table
from dashboards.parts.piece import piece_face, small_face
from dashboards.ui.controls import group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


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
    label: Content = None,
) -> Content:
    """A button for each system; a row of them for each option and each opponent that it aims at.

    A `prefix` tells the buttons from other cards' on the same dialog, and leaves them no keys.
    """
    pieces = one_piece(card_id, card)
    position = table.position_with(pieces)
    effect, rows = position.setup.cards[card_id].on_build, list[Node]()

    def button(way: Build, system: int, content: Content, style: str) -> Node:
        key = move_key(prefix or "place", table, system, way.target, way.choice)
        shortcut = None if rows or prefix else str(system)
        play = Play((replace(way, system=system),), pieces)
        return choice(ui, table, key, content, play, extras, style=style, shortcut=shortcut, lacking=lacking)

    for way in (move for move in choices.builds(position, seat, card_id) if move.system == 1):
        labels = [each for each in (option_label(ui, effect, way.choice), aimed_at(ui, way.target)) if each]
        rows.append(system_buttons(ui, position, seat, partial(button, way), labels or label))
    return rows


def why_not_built(ui: Frame, position: Position, seat: int, card_id: str) -> str | None:
    """Why no system can take the card, if none can."""
    refusals: tuple[Refusal, ...] = ()
    for move in choices.builds(position, seat, card_id):
        refusals = objections(position, move)
        if not any(refusal.code.startswith("build.") for refusal in refusals):
            break  # the system is fine, so another would change nothing
    return explain(ui.words, refusals[0]) if refusals else None


def _footer(
    ui: Frame,
    table: Table,
    seat: int,
    card_id: str,
    card: Piece,
    extras: Extras,
    *,
    is_new: bool = False,
    lacking: str | None = None,
    label: Content = None,
) -> Content:
    """The systems, and for a card that isn't fully known, the way to say what it did."""
    assert isinstance(card, Card)
    learnt, show = card.learnt_of("on_build"), None
    if card.undescribed and (learnt or card.on_build is None):

        def ask() -> None:
            new = (lambda: card) if is_new else None
            table.push(WhatChanged(table, seat, ("card", card_id), "on_build", new=new, extras=extras))

        phrase = (
            "shown.ask"
            if learnt and learnt.varies
            else "shown.otherwise"
            if card.on_build
            else "shown.something"
        )
        tap = partial(table.screen.tell, lacking) if lacking else ask
        show = ui.button(
            "build.show",
            ui.words(phrase),
            tap,
            "primary" if learnt and learnt.varies else "",
            why_not=lacking,
        )
        if learnt and learnt.varies:
            return show
    if is_new:
        extras = extras.plus(Extras((BoxEdit.of(card_id, None, card),)))
    return [show, placements(ui, table, seat, card_id, card, extras, lacking=lacking, label=label)]


def _card_dialog(table: Table, seat: int, chosen: str, extras: Extras, new: Card | None = None) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, title = ui.words, action_title(ui, table, seat, "build")
        card_id, card = (chosen, new) if new else table.present_version("card", chosen)
        assert isinstance(card, Card)
        why_not = why_not_built(ui, table.position_with(one_piece(card_id, card)), seat, card_id)
        is_sure = not table.doubts[seat].numbers

        def twin() -> None:
            table.push(_card_dialog(table, seat, fresh_id(""), extras, known_by_face(face_of(card))))

        body = [
            h(".option", piece_face(words, card)),
            h("p.warning", why_not, " ", words("build.anyway"), data_id="build.why")
            if why_not and is_sure
            else None,
            None
            if new
            else describe_button(ui, table, "build.describe", ("card", card_id), card, urgent=False),
            None if new or card.name else ui.button("build.twin", words("shown.twin"), twin, "quiet"),
        ]
        return DialogView(
            title, body, _footer(ui, table, seat, card_id, card, extras, is_new=new is not None)
        )

    return draw


class BuildDialog:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._picker = CardPicker(table, seat, "new-card")
        self._extras = Extras(drafts=(self._picker.form.draft,))

    def __call__(self, ui: Frame) -> DialogView:
        words, table, seat, form = ui.words, self._table, self._seat, self._picker.form
        held = [
            ui.button(f"held.{index}", small_face(words, each.card), partial(self._open_held, each), "option")
            for index, each in enumerate(in_hand(table, seat))
        ]
        body = [
            group(words("own_hand.held"), h(".options.faces", held)) if held else None,
            self._picker.draw(ui, self._pick, partial(self._why_not, ui)),
        ]
        title = action_title(ui, table, seat, "build")
        return DialogView(title, body, self._systems(ui), tall=True, draft=form.draft)

    def _pick(self, card_id: str) -> Callable[[], None]:
        return partial(self._table.push, _card_dialog(self._table, self._seat, card_id, self._extras))

    def _why_not(self, ui: Frame, card_id: str, card: Card) -> str | None:
        table = self._table
        if table.doubts[self._seat].numbers:
            return None
        return why_not_built(ui, table.position_with(one_piece(card_id, card)), self._seat, card_id)

    def _open_held(self, held: Held) -> None:
        """Someone else may have taught the box this card while it was in the hand."""
        known = with_that_face(held.card, self._table.on_hand("card"))
        same = [card_id for card_id in known if held.known_as in (None, catalogue_id(card_id))]
        if len(same) > 1:  # the list shows the twins
            self._picker.form.draft.values.fields = plain(replace(face_of(held.card), undescribed=True))
            return
        card_id, new = (same[0], None) if same else (fresh_id(held.card.name), held.card)
        self._table.push(_card_dialog(self._table, self._seat, card_id, self._extras, new))

    def _systems(self, ui: Frame) -> Content:
        words, table, form = ui.words, self._table, self._picker.form
        card, lacking = self._picker.begun(), form.lacking(words, is_new=True)
        is_face = not (lacking or form.draft.values.is_expanded)
        same = with_that_face(card, table.on_hand("card")) if is_face else {}
        if len(same) > 1:
            return hint(words("build.twins"))
        card_id, shown = next(iter(same.items()), (fresh_id(card.name), card))
        label = (
            None
            if lacking
            else h("span", words("build.known" if same else "build.new_card"), ": ", small_face(words, shown))
        )
        return _footer(
            ui, table, self._seat, card_id, shown, self._extras, is_new=not same, lacking=lacking, label=label
        )
