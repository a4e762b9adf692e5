"""Editing what an effect, one of its options or a trigger does."""

from collections.abc import Sequence
from functools import partial

from companion.rules.amounts import PAYABLE, QUANTITIES
from dashboards.parts.editor.amounts_form import Data, amounts_form, setter
from dashboards.parts.editor.blocks import add_button, add_choice_button, option_blocks
from dashboards.parts.editor.counter_form import add_condition_button, condition_form, per_form
from dashboards.ui.controls import stepper, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h

_PARTS = ("pay", "gain", "per", "draw", "others", "target", "manual")


def _part(ui: Frame, key: str, effect: Data, part: str, label: str) -> Content:
    if part == "per":
        return per_form(ui, key, effect)
    if part == "draw":
        return [
            stepper(
                ui,
                f"{key}.{step}",
                ui.words(f"editor.cards_{step}"),
                effect.get(step, 0),
                setter(effect, step),
                least=0,
                symbol="hand",
            )
            for step in ("draw", "discard")
        ]
    if part == "manual":
        return text_field(ui, f"{key}.manual", label, effect["manual"], setter(effect, "manual"), longest=500)
    if part == "pay":
        return amounts_form(ui, f"{key}.pay", label, effect, part, PAYABLE, least=0)
    return amounts_form(
        ui, f"{key}.{part}", label, effect, part, QUANTITIES, note=ui.words("editor.below_zero")
    )


def effect_form(
    ui: Frame,
    key: str,
    effect: Data,
    *,
    without: Sequence[str] = (),
    target: str = "target",
    folded: bool = False,
) -> Content:
    """The parts in use, and a button for each other one.

    `target` names whom that part is aimed at. `folded` hides the buttons, to keep an option short.
    """
    effect.setdefault("gain", {})
    if "discard" in effect:
        effect.setdefault("draw", 0)
    blanks: Data = {"per": None, "manual": "", "draw": 1}
    shown, additions = [], []
    for part in (part for part in _PARTS if part not in without):
        label = ui.words(f"editor.{target if part == 'target' else part}")
        if part in effect:
            shown.append(h(".part", _part(ui, key, effect, part, label), data_key=part))
        else:
            add = partial(setter(effect, part), blanks.get(part, {}))
            additions.append(add_button(ui, f"{key}.add.{part}", label, add))

    def option(own_key: str, index: int) -> Content:
        return effect_form(ui, own_key, effect["choice"][index], without=(*without, "choice"), folded=True)

    choice = None if "choice" in without else add_choice_button(ui, key, effect)
    more = h(".chips", additions, add_condition_button(ui, key, effect), choice, data_key="more")
    if folded:
        more = h(
            "details",
            h("summary", ui.words("editor.more_parts"), data_id=f"{key}.more"),
            more,
            data_key="more",
        )
    return [
        shown,
        condition_form(ui, key, effect),
        more,
        option_blocks(ui, key, effect, option),
    ]
