"""Entering a card, an advisor or a board."""

from collections.abc import Collection
from functools import partial
from itertools import count

from msgspec.structs import replace

from companion.formats.record import plain
from companion.formats.shapes import convert, without_blanks
from companion.inventory import has_ability
from companion.rules.amounts import PAYABLE, QUANTITIES, RESOURCES
from companion.rules.definitions import (
    COLOURS,
    PIECE_TYPES,
    SECTORS,
    USUAL_CUBES,
    Card,
    Kind,
    Piece,
)
from companion.rules.values import USUAL_LOW_SECTOR_GAIN
from companion.wording.words import Words
from dashboards.components.marks import colour_mark
from dashboards.forms.ability_form import ability_form, add_ability
from dashboards.forms.amounts_form import Data, amounts_form, resource_rows, setter
from dashboards.forms.blocks import add_choice_button, option_blocks
from dashboards.surface.controls import chips, group, number_row, stepper, text_field, toggle
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Content, Node, h, hint


def _sector_choice(ui: Frame, key: str, sector: Data) -> Content:
    def option(own_key: str, index: int) -> Node:
        holder = {"gain": sector["choice"][index]}
        return amounts_form(ui, own_key, ui.words("editor.gain"), holder, "gain", QUANTITIES)

    return option_blocks(ui, key, sector, option) or h(".chips", add_choice_button(ui, key, sector))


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
        self._kind, self._data, self._brief, self._asking, self._taken = kind, data, brief, asking, taken
        self._first_name, self._in_box = data["name"], in_box
        if asking is not None:
            add_ability(data, asking)
        if kind == "civilization":
            self._prefill_sectors()

    def _prefill_sectors(self) -> None:
        data = self._data
        if data.pop("undescribed", False):
            # The high sector's cost is published without its amount, so it starts at 0 and is asked for.
            data["mobilisation"] = [{"gain": plain(USUAL_LOW_SECTOR_GAIN)}, {}, {"gain": {"loyalty": 0}}]
        for sector, cubes in zip(data.setdefault("mobilisation", [{}, {}, {}]), USUAL_CUBES, strict=True):
            sector.setdefault("actions", cubes)

    def piece(self, words: Words) -> Piece:
        piece = without_blanks(convert(self._data, PIECE_TYPES[self._kind]))
        name = piece.name.strip() or self._first_name or self._made_up_name(words)
        if isinstance(piece, Card) and not piece.transform and not self._data.get("transform"):
            piece = replace(piece, transform=None)  # the row was shown, but nothing was entered
        return replace(
            piece,
            name=name,
            text=piece.text.strip(),
            undescribed=piece.undescribed and not has_ability(piece),
        )

    def _made_up_name(self, words: Words) -> str:
        key = f"unnamed.{self._data.get('colour') or self._kind}"
        return next(name for number in count(1) if (name := words(key, number=number)) not in self._taken)

    def draw(self, ui: Frame) -> Content:
        if self._kind == "civilization":
            return self._board(ui)
        if self._brief:
            return self._essentials(ui)
        numbers, abilities = self._numbers(ui), self._abilities(ui)
        return [abilities, numbers] if self._asking else [numbers, abilities]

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
        colours = {colour: [colour_mark(colour), ui.words(f"colour.{colour}")] for colour in COLOURS}
        picker = chips(ui, "piece.colour", colours, self._data.get("colour"), setter(self._data, "colour"))
        return h(".colours", picker, role="group", aria_label=ui.words("piece.colour"))

    def _flag(self, ui: Frame, field: str, phrase: str) -> Node:
        return toggle(
            ui, f"piece.{field}", ui.words(phrase), self._data.get(field, False), setter(self._data, field)
        )

    def _essentials(self, ui: Frame) -> Content:
        words, data, is_card = ui.words, self._data, self._kind == "card"
        return [
            self._colour(ui),
            resource_rows(
                ui, "piece.cost", words("piece.cost"), data, "cost", words("place.cost") if is_card else None
            ),
            resource_rows(ui, "piece.income", words("piece.income"), data, "income", words("place.income"))
            if is_card
            else None,
            group(
                words("piece.points"), number_row(ui, "piece.vp", "vp", data.get("vp", 0), setter(data, "vp"))
            ),
            self._flag(ui, "counted_by_hand", "piece.scores_at_end"),
            self._name(ui),
            ui.button(
                "piece.more", words("piece.describe_now"), partial(setattr, self, "_brief", False), "quiet"
            ),
        ]

    def _numbers(self, ui: Frame) -> Content:
        words, data, is_card = ui.words, self._data, self._kind == "card"
        fields: list[Content] = [
            self._name(ui),
            self._colour(ui),
            amounts_form(
                ui,
                "piece.cost",
                words("piece.cost"),
                data,
                "cost",
                PAYABLE,
                least=0,
                note=words("place.cost") if is_card else None,
            ),
            stepper(
                ui, "piece.vp", words("piece.points"), data.get("vp", 0), setter(data, "vp"), symbol="vp"
            ),
        ]
        if not is_card:
            return fields
        gated = data.get("min_loyalty") is not None
        return [
            fields,
            amounts_form(
                ui,
                "piece.income",
                words("piece.income"),
                data,
                "income",
                RESOURCES,
                note=words("place.income"),
            ),
            amounts_form(
                ui,
                "piece.transform",
                words("piece.transform"),
                data,
                "transform",
                QUANTITIES,
                note=words("place.transform"),
            ),
            toggle(
                ui,
                "piece.gated",
                words("piece.gated"),
                gated,
                lambda on: data.update(min_loyalty=1 if on else None),
            ),
            stepper(
                ui,
                "piece.min_loyalty",
                words("piece.min_loyalty"),
                data["min_loyalty"],
                setter(data, "min_loyalty"),
                symbol="loyalty",
            )
            if gated
            else None,
            stepper(
                ui,
                "piece.copies",
                words("box.copies"),
                data.get("copies", 1),
                setter(data, "copies"),
                least=0,
                symbol="hand",
            )
            if self._in_box
            else None,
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

    def _board(self, ui: Frame) -> Content:
        words, data = ui.words, self._data
        sectors = [
            h(
                "section.ability",
                h("h3", words(f"sector.{name}"), " ", h("small", words(f"sector.{name}_range"))),
                stepper(
                    ui,
                    f"sector.{name}.actions",
                    words("piece.cubes"),
                    sector["actions"],
                    setter(sector, "actions"),
                    least=0,
                    symbol="actions",
                ),
                amounts_form(
                    ui, f"sector.{name}.gain", words("piece.sector_gain"), sector, "gain", QUANTITIES[:-1]
                ),
                hint(words("piece.high_sector_hint")) if name == "high" else None,
                _sector_choice(ui, f"sector.{name}", sector),
            )
            for name, sector in zip(SECTORS, data["mobilisation"], strict=True)
        ]
        numbers = [
            None if self._first_name and not self._in_box else self._name(ui),
            resource_rows(ui, "piece.start", words("piece.start"), data, "start", words("place.start")),
            group(
                words("piece.mobilisation"),
                hint(words("piece.sectors_hint")),
                sectors,
                note=words("place.sectors"),
            ),
        ]
        return [self._abilities(ui), numbers] if self._asking else [numbers, self._abilities(ui)]
