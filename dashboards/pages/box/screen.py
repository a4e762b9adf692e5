"""The state behind the box page."""

from collections import Counter
from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

from companion.box.edits import BoxEdit
from companion.box.guesses import has_guesses
from companion.box.inventory import has_ability, with_namesakes
from companion.box.lookalikes import with_lookalikes
from companion.box.versions import listing_order, searchable
from companion.library.boxes import box_title
from companion.library.catalogue import Edits
from companion.library.corrected_pieces import Corrections
from companion.rules.definitions import Colour, Kind, Piece
from companion.rules.position import PieceRef
from companion.rules.setup import Pieces
from companion.wording.abilities import ability_sentences
from companion.wording.names import piece_name
from dashboards.site import Site
from dashboards.ui.screen import Preferences, Screen

FLAGS = ("undescribed", "learnt", "corrected", "namesake", "lookalike", "plain")
_PAGE = 120


class BoxItem(NamedTuple):
    piece_id: str
    piece: Piece
    flags: frozenset[str]
    corrections: int


class LastChange(NamedTuple):
    sentence: str
    done: BoxEdit


class BoxScreen(Screen):
    def __init__(self, site: Site, preferences: Preferences, box: int | None) -> None:
        super().__init__(preferences)
        self.store, self.downloads = site.store, site.host.downloads
        self.show_box(box)

    def show_box(self, box: int | None) -> None:
        self.catalogue = self.store.boxes.open(box)
        self.address = f"/box?box={self.catalogue.box}"
        self.last_change: LastChange | None = None
        self._corrections = Corrections(self.store, self.catalogue.box)
        self.show_kind("card")
        self.close()

    def show_kind(self, kind: Kind) -> None:
        self.kind = kind
        self.clear_filters()

    def clear_filters(self) -> None:
        self.letters = ""
        self.colour: Colour | None = None
        self.flag: str | None = None
        self.shown = _PAGE

    def show_more(self) -> None:
        self.shown += _PAGE

    def switch(self, name: str) -> Callable[[str], None]:
        """Picks a filter's value, or with a second tap drops it."""
        return lambda value: setattr(self, name, None if getattr(self, name) == value else value)

    @property
    def box_name(self) -> str:
        return box_title(self.words, self.catalogue.name)

    @property
    def title(self) -> str:
        return f"{self.box_name} · {super().title}"

    def entries(self, pieces: Pieces) -> list[BoxItem]:
        """Of the kind on show, by name and then by face."""
        corrections: Counter[PieceRef] = self._corrections.counts(pieces)
        namesakes, entries = with_namesakes(pieces.of(self.kind)), []
        lookalikes = with_lookalikes(pieces.of(self.kind))
        for piece_id, piece in pieces.of(self.kind).items():
            times = corrections[self.kind, piece_id]
            plain = not (has_ability(piece) or piece.undescribed or piece.counted_by_hand)
            holds = (
                piece.undescribed,
                has_guesses(piece),
                times,
                piece_id in namesakes,
                piece_id in lookalikes,
                plain,
            )
            entries.append(BoxItem(piece_id, piece, frozenset(compress(FLAGS, holds)), times))
        return sorted(entries, key=lambda entry: listing_order(entry.piece))

    def passes(self, entry: BoxItem) -> bool:
        piece, wanted = entry.piece, searchable(self.letters).split()
        if self.colour not in (None, getattr(piece, "colour", None)) or self.flag not in (None, *entry.flags):
            return False
        text = (
            searchable(
                " ".join([piece.name or piece_name(self.words, piece), *ability_sentences(self.words, piece)])
            )
            if wanted
            else ""
        )
        return all(word in text for word in wanted)

    def change(self, sentence: str, edits: Edits) -> None:
        self.last_change = LastChange(sentence, self.catalogue.edit(edits))
        self.close()

    def undo(self) -> None:
        if self.last_change is not None:
            self.catalogue.take_back(self.last_change.done)
            self.last_change = None
