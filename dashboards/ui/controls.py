"""Form controls. Each shows a value and reports the new one."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from companion.formats.arithmetic import parse_score
from companion.rules.amounts import LARGEST
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon

T = TypeVar("T")
_QUICK_NUMBERS = range(5)
_LONGEST_UNREAD = 200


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
    takes_lines: bool = False,
) -> Node:
    """A field that `takes_lines` is emptied by each Enter, so that the next line can follow at once."""
    entry = h(
        "input",
        type="text",
        value=value,
        maxlength=longest,
        placeholder=placeholder,
        autocomplete="off",
        data_autofocus="" if focus else None,
        data_lines="" if takes_lines else None,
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


def read_field(
    ui: Frame,
    key: str,
    shown: str,
    read: Callable[[str], bool],
    problem: Callable[[], str],
    **attributes: Any,
) -> Node:
    """`read` takes the text and says whether it could. Text that it can't stays, and stops a save."""
    unread = ui.unread

    def typed(text: object) -> None:
        unread.pop(key, None)
        if not read(text := str(text)[:_LONGEST_UNREAD]):
            unread[key] = text

    if key in unread:
        ui.problems.append(problem())
    invalid = "true" if key in unread else None
    return h(
        "input",
        value=unread.get(key, shown),
        aria_invalid=invalid,
        data_id=ui.listen(key, typed),
        **attributes,
    )


def number_field(
    ui: Frame,
    key: str,
    label: str,
    value: int | None,
    change: Callable[[int], object],
    *,
    least: int = -LARGEST,
    most: int = LARGEST,
    cleared: Callable[[], object] | None = None,
    is_sum: bool = False,
) -> Node:
    """It takes a sum too, such as 12+7. Without `cleared` it may not be left empty."""

    def read(text: str) -> bool:
        number = parse_score(text) if text.rstrip()[-1:] in "0123456789)" else None  # "12+" is unfinished
        if cleared is not None and not text.strip():
            cleared()
        elif isinstance(number, int) and least <= number <= most:
            change(number)
        else:
            return False
        return True

    problem = partial(ui.words, "control.needs_number", what=label, least=least, most=most)
    shown = "" if value is None else str(value)
    keypad = "tel" if is_sum else "numeric"  # only the dialling keypad has a plus on every phone
    return read_field(ui, key, shown, read, problem, type="text", inputmode=keypad, aria_label=label)


def stepper(
    ui: Frame,
    key: str,
    label: str,
    value: int | None,
    change: Callable[[int], object],
    *,
    least: int | None = None,
    most: int | None = None,
    symbol: str | None = None,
    cleared: Callable[[], object] | None = None,
    start: int = 0,
    is_sum: bool = False,
) -> Node:
    """The minus button also goes below zero, since a phone's keypad may have no minus key.

    While it is blank, the buttons count on from `start`.
    """
    lowest, highest = -LARGEST if least is None else least, LARGEST if most is None else most
    unread = ui.unread

    def button(name: str, sign: str, by: int) -> Node:
        def step() -> None:
            unread.pop(key, None)
            change(max(lowest, min(highest, (start if value is None else value) + by)))

        return ui.button(f"{key}.{name}", sign, step, label=ui.words(f"control.{name}", what=label))

    return h(
        ".stepper",
        h("span.name", symbol and icon(symbol), label),
        button("less", "−", -1),
        number_field(
            ui, key, label, value, change, least=lowest, most=highest, cleared=cleared, is_sum=is_sum
        ),
        button("more", "+", 1),
    )


def number_row(
    ui: Frame,
    key: str,
    symbol: str,
    value: int | None,
    change: Callable[[int], object],
    label: str | None = None,
) -> Node:
    """One tap for the small numbers that cards carry. The last button counts on from there."""
    label, beyond = label or ui.words(f"quantity.{symbol}"), len(_QUICK_NUMBERS)
    buttons = [
        ui.button(f"{key}.{number}", number, partial(change, number), "chip", pressed=value == number)
        for number in _QUICK_NUMBERS
    ]
    value = value or 0
    next_up = min(LARGEST, max(beyond, value + 1))
    last = f"{max(beyond, value)}…"
    buttons.append(ui.button(f"{key}.more", last, partial(change, next_up), "chip", pressed=value >= beyond))
    return h(".number-row", h("span.name", icon(symbol), label), buttons, role="group", aria_label=label)
