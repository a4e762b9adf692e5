"""Form controls. Each shows a value and reports the new one."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from companion.rules.amounts import LARGEST
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon

T = TypeVar("T")
_QUICK_NUMBERS = range(5)


def group(label: str, *content: Content, note: str | None = None) -> Node:
    return h("fieldset", h("legend", label, note and h("small", note)), content)


def text_field(
    ui: Frame,
    key: str,
    label: str,
    value: str,
    change: Callable[[str], object],
    *,
    longest: int = 200,
    placeholder: str | None = None,
    focus: bool = False,
    entered: int | None = None,
) -> Node:
    """In a field that takes line after line, `entered` counts the Enters that have been dealt with."""
    entry = h(
        "input",
        type="text",
        value=value,
        maxlength=longest,
        placeholder=placeholder,
        autocomplete="off",
        data_autofocus="" if focus else None,
        data_entered=entered,
        data_id=ui.listen(key, lambda text: change(str(text)[:longest])),
    )
    return h("label.field", h("span", label), entry)


def chips(
    ui: Frame, key: str, options: Mapping[T, Content], chosen: T | None, pick: Callable[[T], object]
) -> Node:
    return h(
        ".chips",
        (
            ui.button(f"{key}.{option}", label, partial(pick, option), "chip", pressed=option == chosen)
            for option, label in options.items()
        ),
    )


def dropdown(
    ui: Frame, key: str, label: str, options: Mapping[str, str], chosen: str, pick: Callable[[str], object]
) -> Node:
    listed = (h("option", text, value=option) for option, text in options.items())
    key = ui.listen(key, lambda option: pick(option) if str(option) in options else None)
    return h("label.field", h("span", label), h("select", listed, value=chosen, data_id=key))


def toggle(ui: Frame, key: str, label: Content, value: bool, change: Callable[[bool], object]) -> Node:
    content = [h("span.box", icon("check")), h("span", label)]
    return ui.button(key, content, lambda: change(not value), "toggle", pressed=value)


def stepper(
    ui: Frame,
    key: str,
    label: str,
    value: int,
    change: Callable[[int], object],
    *,
    least: int | None = None,
    most: int | None = None,
    symbol: str | None = None,
) -> Node:
    """The minus button also goes below zero, since a phone's keypad may have no minus key."""
    lowest, highest = -LARGEST if least is None else least, LARGEST if most is None else most

    def set_to(number: int) -> None:
        change(max(lowest, min(highest, number)))

    def typed(text: object) -> None:
        if number := re.fullmatch(r"\s*([-+]?\d{1,6})\s*", str(text).replace("−", "-")):
            set_to(int(number[1]))

    return h(
        ".stepper",
        h("span.name", symbol and icon(symbol), label),
        ui.button(f"{key}.less", "−", lambda: set_to(value - 1), label=ui.words("control.less", what=label)),
        h(
            "input",
            type="text",
            inputmode="numeric",
            value=str(value),
            aria_label=label,
            data_id=ui.listen(key, typed),
        ),
        ui.button(f"{key}.more", "+", lambda: set_to(value + 1), label=ui.words("control.more", what=label)),
    )


def number_row(ui: Frame, key: str, symbol: str, value: int, change: Callable[[int], object]) -> Node:
    """One tap for the small numbers that cards carry. The last button counts on from there."""
    label, beyond = ui.words(f"quantity.{symbol}"), len(_QUICK_NUMBERS)
    buttons = [
        ui.button(f"{key}.{number}", number, partial(change, number), "chip", pressed=value == number)
        for number in _QUICK_NUMBERS
    ]
    next_up = min(LARGEST, max(beyond, value + 1))
    last: Content = [max(beyond, value), h("sup", "+")]
    buttons.append(ui.button(f"{key}.more", last, partial(change, next_up), "chip", pressed=value >= beyond))
    return h(".number-row", h("span.name", icon(symbol), label), buttons, role="group", aria_label=label)
