"""Editing a piece's standing bonuses."""

from functools import partial

from companion.formats.validation import convert
from companion.rules.amounts import RESOURCES
from companion.rules.definitions import COLOURS, MODIFIABLE, Modifiers
from companion.wording.abilities import modifier_sentences
from dashboards.parts.editor.amounts_form import Data, amounts_form, setter
from dashboards.parts.editor.blocks import add_button, block
from dashboards.ui.controls import stepper, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h


def modifiers_form(ui: Frame, piece: Data) -> Node:
    words, modifiers = ui.words, piece["modifiers"]
    rows = [
        stepper(
            ui, f"modifiers.{name}", words(f"rule.{name}"), modifiers.get(name, 0), setter(modifiers, name)
        )
        for name in MODIFIABLE
    ]
    rows.append(
        amounts_form(ui, "modifiers.discount", words("editor.discount"), modifiers, "discount", RESOURCES)
    )
    by_colour = modifiers.setdefault("colour_discounts", {})
    rarer: list[tuple[str, Data, str, str, str | None]] = [
        (
            f"colour_discounts.{colour}",
            by_colour,
            colour,
            words("editor.colour_discount", colour=words(f"colour.{colour}")),
            None,
        )
        for colour in COLOURS
    ]
    rarer += [
        (lot, modifiers, lot, words(f"editor.{lot}"), words("editor.lot_note"))
        for lot in ("trade_give", "trade_take")
    ]
    additions = []
    for key, holder, field, label, note in rarer:
        if field in holder:
            rows.append(amounts_form(ui, f"modifiers.{key}", label, holder, field, RESOURCES, note=note))
        else:
            additions.append(
                add_button(ui, f"modifiers.add.{key}", label, partial(setter(holder, field), {}))
            )
    protected = toggle(
        ui,
        "modifiers.protected",
        words("editor.protected"),
        modifiers.get("protected", False),
        setter(modifiers, "protected"),
    )
    sentence = " ".join(modifier_sentences(words, convert(modifiers, Modifiers))) or words(
        "editor.modifiers_hint"
    )
    body: list[Content] = [rows, protected, h(".chips", additions, data_key="more")]
    return block(ui, "modifiers", words("editor.modifiers"), sentence, partial(piece.pop, "modifiers"), body)
