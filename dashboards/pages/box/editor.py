"""Adding, editing, duplicating, merging and deleting one entry."""

from functools import partial

from msgspec.structs import replace

from companion.box.inventory import merged
from companion.box.versions import fresh_id, searchable
from companion.errors import CompanionError, Stale
from companion.library.catalogue import Edits
from companion.rules.amounts import NOTHING
from companion.rules.definitions import Advisor, Card, Civilization, Kind, Piece
from companion.rules.setup import name_key
from dashboards.pages.box.screen import BoxScreen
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
        name = f"{screen.catalogue.box}.{self._kind}.{piece_id or 'new.' + self._begun.name}"
        taken = [piece.name for piece in self._others().values()]
        self._form = PieceForm(
            self._kind, screen.drafts.open(name, PieceDraft.of(self._newest())), taken=taken, in_box=True
        )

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
        return DialogView(piece.name, [h(".chips", tools), form.draw(ui)], save, tall=True, draft=form.draft)

    def _change(self, sentence: str, edits: Edits) -> None:
        self._screen.change(sentence, edits)
        self._form.draft.mark_saved()

    def _store(self, _: Piece, piece: Piece) -> None:
        taken = {name_key(other.name) for other in self._others().values()}
        if self._kind == "civilization" and name_key(piece.name) in taken:  # set-up picks a board by its name
            raise CompanionError("box.board_exists", {"name": piece.name})
        edits = {(self._kind, self._id or fresh_id(piece.name)): piece}
        self._change(self._screen.words("box.saved", name=piece.name), edits)

    def _duplicate(self) -> None:
        words = self._screen.words
        piece = self._form.piece(words)
        self._form.draft.mark_saved()  # what was changed goes to the copy
        self._screen.open(
            Editor(self._screen, begun=replace(piece, name=words("box.copy_of", name=piece.name)))
        )

    def _delete(self, piece_id: str, shown: Piece) -> None:
        if self._newest() != shown:
            raise Stale("gone")
        self._change(self._screen.words("box.deleted", name=shown.name), {(self._kind, piece_id): None})

    def _merge(self, other_id: str, other: Piece) -> None:
        def store(_: Piece, kept: Piece) -> None:
            assert self._id is not None
            if self._others().get(other_id) != other:
                raise Stale("gone")
            piece = merged(kept, other, add_copies=self._add_copies)
            edits = {(self._kind, self._id): piece, (self._kind, other_id): None}
            self._change(self._screen.words("box.merged", name=piece.name, other=other.name), edits)

        self._form.save(self._screen, self._newest, store)

    def _merging(self, ui: Frame) -> DialogView:
        words, name = ui.words, self._newest().name

        def namesakes_first(pair: tuple[str, Piece]) -> tuple[bool, str]:
            return name_key(pair[1].name) != name_key(name), searchable(pair[1].name)

        def option(piece_id: str, piece: Piece) -> Node:
            tap = partial(self._merge, piece_id, piece)
            return ui.button(f"merge.{piece_id}", piece_face(words, piece), tap, "option")

        body = [
            hint(words("box.merge_hint", name=name)),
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
                (option(*pair) for pair in sorted(self._others().items(), key=namesakes_first)),
            ),
        ]
        return DialogView(words("box.merge"), body, tall=True)
