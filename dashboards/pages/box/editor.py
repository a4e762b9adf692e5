"""Adding, editing, duplicating, merging and deleting one entry."""

from functools import partial

from companion.box.inventory import merged
from companion.box.versions import fresh_id, searchable
from companion.errors import CompanionError
from companion.formats.record import plain
from companion.rules.definitions import Piece
from companion.rules.setup import name_key
from dashboards.pages.box.screen import BoxScreen
from dashboards.parts.editor.amounts_form import Data
from dashboards.parts.editor.piece_form import PieceForm
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint
from dashboards.ui.screen import DialogView


class Editor:
    """Without an id it makes a new entry, blank or from `data`."""

    def __init__(self, screen: BoxScreen, piece_id: str | None = None, data: Data | None = None) -> None:
        self._screen, self._kind, self._id = screen, screen.kind, piece_id
        self._add_copies = False
        known = screen.catalogue.pieces().of(self._kind)
        if piece_id is not None:
            if piece_id not in known:
                raise CompanionError("box.gone")
            data = plain(known[piece_id])
        blank: Data = {"name": "", "undescribed": True}
        blank |= {"start": {}} if self._kind == "civilization" else {}
        self._name: str = (data or blank)["name"]
        taken = [piece.name for piece in known.values()]
        self._form = PieceForm(self._kind, data or blank, taken=taken, in_box=True)

    def _others(self) -> dict[str, Piece]:
        known = self._screen.catalogue.pieces().of(self._kind)
        return {piece_id: piece for piece_id, piece in known.items() if piece_id != self._id}

    def __call__(self, ui: Frame) -> DialogView:
        words = ui.words
        save = ui.button("entry.save", words("control.save"), self._save, "primary", shortcut="Control+Enter")
        if self._id is None:
            return DialogView(words(f"box.new.{self._kind}"), self._form.draw(ui), save, tall=True)
        tools = [
            ui.button("entry.duplicate", words("box.duplicate"), self._duplicate, "quiet"),
            ui.button("entry.merge", words("box.merge"), partial(self._screen.push, self._merging), "quiet")
            if self._others()
            else None,
            ui.button("entry.delete", words("box.delete"), partial(self._delete, self._id), "quiet"),
        ]
        return DialogView(self._name, [h(".chips", tools), self._form.draw(ui)], save, tall=True)

    def _save(self) -> None:
        screen = self._screen
        piece = self._form.piece(screen.words)
        taken = {name_key(other.name) for other in self._others().values()}
        if self._kind == "civilization" and name_key(piece.name) in taken:  # set-up picks a board by its name
            raise CompanionError("box.board_exists", {"name": piece.name})
        edits = {(self._kind, self._id or fresh_id(piece.name)): piece}
        screen.change(screen.words("box.saved", name=piece.name), edits)

    def _duplicate(self) -> None:
        words = self._screen.words
        piece = self._form.piece(words)
        data = plain(piece) | {"name": words("box.copy_of", name=piece.name)}
        self._screen.open(Editor(self._screen, data=data))

    def _delete(self, piece_id: str) -> None:
        self._screen.change(
            self._screen.words("box.deleted", name=self._name), {(self._kind, piece_id): None}
        )

    def _merge(self, other_id: str, other: Piece) -> None:
        assert self._id is not None
        words = self._screen.words
        piece = merged(self._form.piece(words), other, add_copies=self._add_copies)
        edits = {(self._kind, self._id): piece, (self._kind, other_id): None}
        self._screen.change(words("box.merged", name=piece.name, other=other.name), edits)

    def _merging(self, ui: Frame) -> DialogView:
        words = ui.words

        def namesakes_first(pair: tuple[str, Piece]) -> tuple[bool, str]:
            return name_key(pair[1].name) != name_key(self._name), searchable(pair[1].name)

        def option(piece_id: str, piece: Piece) -> Node:
            tap = partial(self._merge, piece_id, piece)
            return ui.button(f"merge.{piece_id}", piece_face(words, piece), tap, "option")

        body = [
            hint(words("box.merge_hint", name=self._name)),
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
