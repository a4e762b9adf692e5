"""Choosing a preset, and changing any rule value."""

from functools import partial

from msgspec import inspect
from msgspec.structs import asdict

from companion.formats.validation import convert
from companion.rules.values import PRESETS, Rules
from companion.wording.rule_texts import value_text
from companion.wording.words import Words
from dashboards.parts.editor.amounts_form import Data, setter
from dashboards.ui.controls import chips, group, stepper, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h, hint

_SHAPE = inspect.type_info(Rules)
assert isinstance(_SHAPE, inspect.StructType)
_FIELDS = {field.name: field.type for field in _SHAPE.fields}


def _control(ui: Frame, values: Data, name: str) -> Content:
    words, shape, key = ui.words, _FIELDS[name], f"rule.{name}"
    if isinstance(shape, inspect.BoolType):
        return toggle(ui, key, words(key), values[name], setter(values, name))
    if isinstance(shape, inspect.LiteralType):
        options = {option: value_text(words, name, option) for option in shape.values}
        return group(words(key), chips(ui, key, options, values[name], setter(values, name)))
    least = shape.ge if isinstance(shape, inspect.IntType) else None
    return stepper(ui, key, words(key), values[name], setter(values, name), least=least)


def _changes(words: Words, values: Data) -> str:
    changed = (name for name, usual in asdict(Rules()).items() if values[name] != usual)
    return "; ".join(f"{words(f'rule.{name}')}: {value_text(words, name, values[name])}" for name in changed)


def house_rules_form(ui: Frame, values: Data) -> Content:
    words, rules = ui.words, convert(values, Rules)
    presets = {name: words(f"preset.{name}") for name in PRESETS}
    chosen = next((name for name, preset in PRESETS.items() if preset == rules), None)
    uncapped = rules.loyalty_max is None
    return [
        chips(ui, "preset", presets, chosen, lambda name: values.update(asdict(PRESETS[name]))),
        hint(
            words(f"preset.{chosen}_hint")
            if chosen
            else words("preset.house_hint", changes=_changes(words, values))
        ),
        None if uncapped else _control(ui, values, "loyalty_max"),
        toggle(ui, "rule.uncapped", words("setup.uncapped"), uncapped, partial(_uncap, values)),
        hint(words("setup.loyalty_hint")),
        h(
            "details",
            h("summary", words("setup.house_rules"), data_id="house-rules"),
            (_control(ui, values, name) for name in _FIELDS if name != "loyalty_max"),
            data_key="house-rules",
        ),
    ]


def _uncap(values: Data, uncapped: bool) -> None:
    values["loyalty_max"] = None if uncapped else Rules().loyalty_max
