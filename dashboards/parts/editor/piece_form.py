"""Entering a card, an advisor or a board: which fields are asked for, and the piece that they make."""

from collections.abc import Collection
from functools import partial
from itertools import count

from msgspec.structs import replace

from companion.box.inventory import has_ability
from companion.formats.validation import convert, without_blanks
from companion.rules.definitions import COLOURS, PIECE_TYPES, Card, Colour, Kind, Piece
from companion.wording.words import Words
from dashboards.parts.editor.ability_form import ability_form, add_ability
from dashboards.parts.editor.amounts_form import Data, setter
from dashboards.parts.editor.board_form import board_numbers, prefill_sectors
from dashboards.parts.editor.card_form import brief_numbers, card_numbers, cost_and_points
from dashboards.parts.marks import colour_mark
from dashboards.ui.controls import chips, text_field, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h


class PieceForm:
    """`brief` asks only for what a build needs now. `asking` opens with that ability first.

    `in_box` adds what only the box page asks: a card's copies, and a board's name.
    """

    def __init__(
        self,
        kind: Kind,
        data: Data,
        *,
        brief: bool = False,
        asking: str | None = None,
        taken: Collection[str] = (),
        in_box: bool = False,
    ) -> None:
        self._kind, self._data, self._brief, self._taken = kind, data, brief, taken
        self._ability_first = brief or asking is not None
        self._first_name, self._in_box = data["name"], in_box
        if asking is not None:
            add_ability(data, asking)
        if kind == "civilization":
            prefill_sectors(data)

    def _as_entered(self) -> Piece:
        return without_blanks(convert(self._data, PIECE_TYPES[self._kind]))

    def piece(self, words: Words) -> Piece:
        piece = self._as_entered()
        name = piece.name.strip() or self._first_name or self._made_up_name(words)
        if isinstance(piece, Card) and not piece.transform and not self._data.get("transform"):
            piece = replace(piece, transform=None)  # the row was shown, but nothing was entered
        return replace(
            piece,
            name=name,
            text=piece.text.strip(),
            undescribed=piece.undescribed and not has_ability(piece),
        )

    @property
    def is_blank(self) -> bool:
        return self._as_entered() == Card("", undescribed=True)

    def _made_up_name(self, words: Words) -> str:
        key = f"unnamed.{self._data.get('colour') or self._kind}"
        return next(name for number in count(1) if (name := words(key, number=number)) not in self._taken)

    def draw(self, ui: Frame) -> Content:
        if self._brief and self._kind != "civilization":
            return self._essentials(ui)
        numbers, abilities = self._numbers(ui), self._abilities(ui)
        return [abilities, numbers] if self._ability_first else [numbers, abilities]

    def _name(self, ui: Frame) -> Node:
        words, data = ui.words, self._data
        label = words("piece.name_later" if self._brief else "piece.name")
        return text_field(
            ui,
            "piece.name",
            label,
            data["name"],
            setter(data, "name"),
            longest=80,
            focus=self._in_box and not self._first_name,
        )

    def _colour(self, ui: Frame) -> Node | None:
        if self._kind != "card":
            return None
        colours: dict[Colour, Content] = {
            colour: [colour_mark(colour), ui.words(f"colour.{colour}")] for colour in COLOURS
        }
        picker = chips(ui, "piece.colour", colours, self._data.get("colour"), setter(self._data, "colour"))
        return h(".colours", picker, role="group", aria_label=ui.words("piece.colour"))

    def _flag(self, ui: Frame, field: str, phrase: str) -> Node:
        return toggle(
            ui, f"piece.{field}", ui.words(phrase), self._data.get(field, False), setter(self._data, field)
        )

    def _essentials(self, ui: Frame) -> Content:
        words = ui.words
        return [
            self._colour(ui),
            brief_numbers(ui, self._data, is_card=self._kind == "card"),
            self._flag(ui, "counted_by_hand", "piece.scores_at_end"),
            self._name(ui),
            ui.button(
                "piece.more", words("piece.describe_now"), partial(setattr, self, "_brief", False), "quiet"
            ),
        ]

    def _numbers(self, ui: Frame) -> Content:
        data, is_card = self._data, self._kind == "card"
        if self._kind == "civilization":
            return [
                None if self._first_name and not self._in_box else self._name(ui),
                board_numbers(ui, data),
            ]
        return [
            self._name(ui),
            self._colour(ui),
            cost_and_points(ui, data, is_card=is_card),
            card_numbers(ui, data, with_copies=self._in_box) if is_card else None,
        ]

    def _abilities(self, ui: Frame) -> Content:
        words, data = ui.words, self._data
        may_be_unknown = self._kind != "civilization" and not has_ability(self.piece(words))
        return [
            ability_form(ui, data, is_card=self._kind == "card"),
            toggle(
                ui,
                "piece.described",
                words("piece.no_ability"),
                not data.get("undescribed"),
                lambda on: data.update(undescribed=not on),
            )
            if may_be_unknown
            else None,
            self._flag(ui, "counted_by_hand", "piece.scores_by_hand"),
            text_field(
                ui, "piece.text", words("piece.text"), data.get("text", ""), setter(data, "text"), longest=500
            ),
        ]
