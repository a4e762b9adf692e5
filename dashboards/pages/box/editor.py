"""Adding, editing, duplicating, merging and deleting one entry."""

from functools import partial

from msgspec.structs import replace

from companion.box.guesses import forgotten
from companion.box.inventory import merged
from companion.box.lookalikes import may_be_one
from companion.box.versions import fresh_id, listing_order
from companion.errors import CompanionError, Stale
from companion.library.catalogue import Edits
from companion.rules.amounts import NOTHING
from companion.rules.definitions import Advisor, Card, Civilization, Kind, Moment, Piece
from companion.rules.setup import name_key
from companion.wording.names import piece_name
from companion.wording.words import words_in
from dashboards.pages.box.learnt import learnt_panel
from dashboards.pages.box.screen import BoxScreen, LastChange
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import toggle
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint

_BLANK: dict[Kind, Piece] = {
    "card": Card("", undescribed=True),
    "advisor": Advisor("", undescribed=True),
    "civilization": Civilization("", NOTHING, undescribed=True),
}


class Editor:
    """Without an id it makes a new entry, blank or as `begun`."""

    def __init__(self, screen: BoxScreen, piece_id: str | None = None, begun: Piece | None = None) -> None:
        self._screen, self._kind, self._id = screen, screen.kind, piece_id
        self._begun, self._add_copies = begun or _BLANK[self._kind], False
        copied = "" if begun is None else piece_name(words_in(), begun)
        name = f"{screen.catalogue.box}.{self._kind}.{piece_id or 'new.' + copied}"
        self._form = PieceForm(
            self._kind, screen.drafts.open(name, PieceDraft.of(self._newest())), in_box=True
        )

    def _name(self, piece: Piece) -> str:
        return piece.name or piece_name(self._screen.words, piece)

    def _newest(self) -> Piece:
        piece = (
            self._begun if self._id is None else self._screen.catalogue.pieces().of(self._kind).get(self._id)
        )
        if piece is None:
            raise CompanionError("box.gone")
        return piece

    def _others(self) -> dict[str, Piece]:
        known = self._screen.catalogue.pieces().of(self._kind)
        return {piece_id: piece for piece_id, piece in known.items() if piece_id != self._id}

    def __call__(self, ui: Frame) -> DialogView:
        words, form, piece = ui.words, self._form, self._newest()
        form.follow(piece)
        store = partial(form.save, self._screen, self._newest, self._store)
        save = ui.button(
            "entry.save", words("control.save"), store, "primary", commits=True, shortcut="Control+Enter"
        )
        if self._id is None:
            return DialogView(
                words(f"box.new.{self._kind}"), form.draw(ui), save, tall=True, draft=form.draft
            )
        merge = partial(self._screen.push, self._merging)
        tools = [
            ui.button("entry.duplicate", words("box.duplicate"), self._duplicate, "quiet"),
            ui.button("entry.merge", words("box.merge"), merge, "quiet") if self._others() else None,
            ui.button("entry.delete", words("box.delete"), partial(self._delete, self._id, piece), "quiet"),
        ]
        body = [h(".chips", tools), learnt_panel(ui, piece, self._forget), form.draw(ui)]
        return DialogView(self._name(piece), body, save, tall=True, draft=form.draft)

    def _change(self, sentence: str, edits: Edits) -> None:
        self._screen.change(sentence, edits)
        self._form.draft.mark_saved()

    def _store(self, _: Piece, piece: Piece) -> None:
        taken = {name_key(other.name) for other in self._others().values()}
        if self._kind == "civilization" and name_key(piece.name) in taken:  # set-up picks a board by its name
            raise CompanionError("box.board_exists", {"name": piece.name})
        edits = {(self._kind, self._id or fresh_id(piece.name)): piece}
        self._change(self._screen.words("box.saved", name=self._name(piece)), edits)

    def _duplicate(self) -> None:
        words = self._screen.words
        piece = self._form.piece()
        self._form.draft.mark_saved()  # what was changed goes to the copy
        self._screen.open(
            Editor(
                self._screen, begun=replace(piece, name=piece.name and words("box.copy_of", name=piece.name))
            )
        )

    def _forget(self, moment: Moment) -> None:
        """The dialog stays open, with whatever else is being typed in it."""
        assert self._id is not None
        screen, piece = self._screen, self._newest()
        if piece.learnt_of(moment) is None:
            raise Stale("gone")
        done = screen.catalogue.edit({(self._kind, self._id): forgotten(piece, moment)})
        screen.last_change = LastChange(screen.words("box.learnt.forgotten", name=self._name(piece)), done)

    def _delete(self, piece_id: str, shown: Piece) -> None:
        if self._newest() != shown:
            raise Stale("gone")
        self._change(
            self._screen.words("box.deleted", name=self._name(shown)), {(self._kind, piece_id): None}
        )

    def _merge(self, other_id: str, other: Piece) -> None:
        def store(_: Piece, kept: Piece) -> None:
            assert self._id is not None
            if self._others().get(other_id) != other:
                raise Stale("gone")
            piece = merged(kept, other, add_copies=self._add_copies)
            edits = {(self._kind, self._id): piece, (self._kind, other_id): None}
            self._change(
                self._screen.words("box.merged", name=self._name(piece), other=self._name(other)), edits
            )

        self._form.save(self._screen, self._newest, store)

    def _merging(self, ui: Frame) -> DialogView:
        words, kept = ui.words, self._newest()

        def likeliest_first(pair: tuple[str, Piece]) -> tuple[object, ...]:
            other = pair[1]
            is_namesake = bool(kept.name) and name_key(other.name) == name_key(kept.name)
            return not (is_namesake or may_be_one(kept, other)), listing_order(other)

        def option(piece_id: str, piece: Piece) -> Node:
            tap = partial(self._merge, piece_id, piece)
            return ui.button(f"merge.{piece_id}", piece_face(words, piece), tap, "option")

        body = [
            hint(words("box.merge_hint", name=self._name(kept))),
            toggle(
                ui,
                "merge-copies",
                words("box.add_copies"),
                self._add_copies,
                partial(setattr, self, "_add_copies"),
            )
            if self._kind == "card"
            else None,
            h(
                ".options.cards",
                (option(*pair) for pair in sorted(self._others().items(), key=likeliest_first)),
            ),
        ]
        return DialogView(words("box.merge"), body, tall=True)
