"""Asking what changed. The answer makes the move and teaches the card, as one entry."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.faces import face_of, known_by_face, with_that_face
from companion.box.versions import catalogue_id, fresh_id
from companion.errors import Stale
from companion.inference.showing import EffectMoment, Reading, Showing, after, is_unexpected
from companion.rules.amounts import Amounts, Quantity
from companion.rules.definitions import Card, Piece, Sighting
from companion.rules.moves import SHOWN, Activate, Build, EffectMove, Resolve, Set, Source, player_of
from companion.rules.position import PieceRef
from companion.rules.setup import one_piece
from companion.wording.abilities import effect_clause
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.change_rows import Change, change_rows
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.dialogs.systems import system_buttons
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import amount_marks, player_name
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import chips, group, toggle
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h

_EVERY_OPPONENT = -1
_TWIN = "twin"


@dataclass
class Shown:
    changes: list[Change]  # by seat
    from_supply: bool = False
    reading: str | None = None


def _key_of(reading: Reading) -> str:
    return "varies" if reading.varies else f"{reading.effect.per}.{reading.effect.every}"


class WhatChanged:
    """`source` is None for a card that is being built. `new` gives one that the box doesn't hold yet."""

    def __init__(
        self,
        table: Table,
        seat: int,
        ref: PieceRef,
        moment: EffectMoment,
        source: Source | None = None,
        *,
        new: Callable[[], Piece] | None = None,
        extras: Extras = NO_EXTRAS,
    ) -> None:
        self._table, self._seat, self._ref, self._moment = table, seat, ref, moment
        self._source, self._new, self._extras = source, new, extras
        self._whose, self._twin_id, self._round = seat, fresh_id(""), table.position.round
        activation = self._piece.activation if moment == "activation" else None
        fresh = Shown([{} for _ in table.setup.players], bool(activation and activation.cube == "supply"))
        name = "new" if new else catalogue_id(ref[1])
        self._draft = table.draft(f"shown.{self._round}.{seat}.{moment}.{name}", fresh)
        self._opened_at, self._lookalikes = len(table.steps), self._with_its_face()
        self._was_pending = source in table.position.boards[seat].pending

    def _with_its_face(self) -> set[str]:
        card = self._new and self._new()
        return set(with_that_face(card, self._table.on_hand("card"))) if isinstance(card, Card) else set()

    def _follow_the_box(self) -> None:
        """Another device may have entered this new card meanwhile."""
        if entered := self._with_its_face() - self._lookalikes:
            self._ref, self._new = ("card", min(entered)), None

    def _shown_price(self) -> tuple[Set, ...]:
        """Whoever paid more than a doubtful number allows had that much."""
        board, change = self._table.position.boards[self._seat], self._draft.values.changes[self._seat]
        doubtful = self._table.doubts[self._seat].numbers - {"loyalty"}
        had = {each: -n for each, n in change.items() if each in doubtful and -n > board.holds[each]}
        is_price = self._moment != "on_build" and any(n > 0 for n in change.values())
        return (Set(board.name, had, note=SHOWN),) if had and is_price else ()

    @property
    def _present(self) -> PieceRef:
        return self._ref if self._new else (self._ref[0], self._table.present_version(*self._ref)[0])

    @property
    def _piece(self) -> Piece:
        return self._new() if self._new else self._table.studied(self._ref)

    def _move(self, system: int) -> EffectMove | None:
        table, source = self._table, self._source
        board = table.position.boards[self._seat]
        if source is None:
            return Build(board.name, self._present[1], system)
        if board.source(source) != self._present or table.position.round != self._round:
            raise Stale("gone")
        if self._moment == "activation":
            return Activate(board.name, source)
        # Another device may have shown this effect meanwhile, and it must not count twice.
        if self._was_pending:
            is_due = source in board.pending
        else:
            since = (step.move for step in table.steps[self._opened_at :])
            was_shown = any(move and move.note == SHOWN and player_of(move) == board.name for move in since)
            is_due = is_unexpected(table.steps, self._seat, source) and not was_shown
        if not is_due:
            raise Stale("gone")
        return Resolve(board.name, source) if self._was_pending else None

    def _showing(self, system: int = 1) -> Showing:
        shown, table = self._draft.values, self._table
        position = after(table.position, *self._shown_price()) or table.position
        changes = [Amounts(**change) for change in shown.changes]
        cube: Literal["action", "supply"] = "supply" if shown.from_supply else "action"
        return Showing(
            position,
            self._seat,
            self._present,
            self._piece,
            self._move(system),
            changes,
            cube,
            table.session.replaces_moves,
        )

    def _may_be_twin(self, showing: Showing) -> bool:
        return self._source is None and len(showing.readings) + showing.readings[0].varies > 1

    def _button(self, ui: Frame, key: str, content: Content, style: str, system: int = 1) -> Node:
        table, showing, wanted = self._table, self._showing(system), self._draft.values.reading
        card_id = None
        if wanted == _TWIN and self._may_be_twin(showing) and isinstance(showing.piece, Card):
            showing = Showing(
                showing.position,
                self._seat,
                showing.ref,
                known_by_face(face_of(showing.piece)),
                showing.move,
                showing.changes,
            )
            card_id = self._twin_id
        reading = next((each for each in showing.readings if _key_of(each) == wanted), showing.readings[0])
        piece = showing.learnt_piece(reading)
        if card_id or self._new:
            edit = BoxEdit.of(card_id or self._ref[1], None, piece)
        else:
            edit = table.box_edit(showing.ref, showing.piece, piece)
        extras = Extras((edit,), (self._draft, *self._extras.drafts))
        shortcut = str(system) if self._source is None else "Enter"
        play = showing.play(piece, card_id)
        if showing.position != table.position:
            play = replace(play, moves=(*self._shown_price(), *play.moves))
        if not play.moves:  # nothing changed, as was known already
            return ui.button(key, content, table.close, style, shortcut=shortcut)
        return choice(ui, table, key, content, play, extras, style=style, shortcut=shortcut)

    def __call__(self, ui: Frame) -> DialogView:
        self._follow_the_box()
        words, table, shown, showing = ui.words, self._table, self._draft.values, self._showing()
        body = [
            h(".option", piece_face(words, showing.piece)),
            self._earlier(ui, showing),
            self._players(ui),
            change_rows(ui, "shown", shown.changes[self._seats[0]], self._put),
            toggle(
                ui,
                "shown.supply",
                words("shown.supply"),
                shown.from_supply,
                partial(setattr, shown, "from_supply"),
            )
            if self._moment == "activation"
            else None,
            self._readings(ui, showing),
            None if self._new else ui.button("shown.editor", words("shown.editor"), self._edit, "quiet"),
        ]
        if self._source is None:
            position = table.position_with(one_piece(showing.ref[1], showing.piece))
            footer: Content = system_buttons(
                ui,
                position,
                self._seat,
                lambda system, content, style: self._button(ui, f"place.{system}", content, style, system),
            )
        else:
            footer = self._button(
                ui,
                "shown.done",
                words("control.done" if any(showing.changes) else "shown.nothing"),
                "primary",
            )
        return DialogView(words(f"shown.{self._moment}"), body, footer, tall=True, draft=self._draft)

    def _edit(self) -> None:
        self._table.back()
        describe(self._table, self._present, asking=self._moment)

    @property
    def _seats(self) -> list[int]:
        opponents = [seat for seat in range(len(self._table.setup.players)) if seat != self._seat]
        return opponents if self._whose == _EVERY_OPPONENT else [self._whose]

    def _put(self, quantity: Quantity, amount: int) -> None:
        for seat in self._seats:
            change = self._draft.values.changes[seat]
            change[quantity] = amount
            if not amount:
                del change[quantity]

    def _players(self, ui: Frame) -> Node:
        players, changes = self._table.setup.players, self._draft.values.changes
        options: dict[int, Content] = {
            seat: [player_name(players[seat]), amount_marks(ui.words, Amounts(**changes[seat]), signed=True)]
            for seat in sorted(range(len(players)), key=lambda seat: seat != self._seat)
        }
        if len(players) > 2:
            options[_EVERY_OPPONENT] = ui.words("shown.opponents")
        return h(".whose", chips(ui, "shown.whose", options, self._whose, partial(setattr, self, "_whose")))

    def _earlier(self, ui: Frame, showing: Showing) -> Content:
        """For an effect that varies. The opponent that one aimed at is still to be tapped."""
        results = list({(each.gain, each.others): each for each in reversed(showing.earlier)}.values())
        if not showing.readings[0].varies or len(results) < 2:
            return None

        def take(seen: Sighting) -> None:
            seats = range(len(showing.changes))
            self._draft.values.changes = [
                dict((seen.gain if seat == self._seat else seen.others).items()) for seat in seats
            ]

        buttons = (
            ui.button(
                f"shown.earlier.{index}",
                amount_marks(ui.words, seen.gain, signed=True) or ui.words("ability.nothing"),
                partial(take, seen),
                "chip",
            )
            for index, seen in enumerate(results)
        )
        return h(".chips", buttons, role="group", aria_label=ui.words("shown.earlier"))

    def _readings(self, ui: Frame, showing: Showing) -> Content:
        words, shown = ui.words, self._draft.values
        options: dict[str, Content] = {
            _key_of(each): words("shown.varies") if each.varies else effect_clause(words, each.effect)
            for each in showing.readings
        }
        if self._may_be_twin(showing):
            options[_TWIN] = words("shown.twin")
        if len(options) == 1 and not showing.readings[0].varies:
            return None
        chosen = shown.reading if shown.reading in options else next(iter(options))
        return group(
            words("shown.readings"),
            chips(ui, "shown.reading", options, chosen, partial(setattr, shown, "reading")),
        )


def show_button(
    ui: Frame,
    table: Table,
    key: str,
    content: Content,
    seat: int,
    source: Source,
    moment: EffectMoment,
    style: str,
) -> Node:
    """For a piece that is in play."""
    ref = table.position.boards[seat].source(source)
    assert ref is not None
    return ui.button(key, content, lambda: table.push(WhatChanged(table, seat, ref, moment, source)), style)
