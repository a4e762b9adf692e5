"""Editing what depends on a counter: "for each…" and "only if…"."""

from functools import partial

from companion.rules.definitions import COLOURS, COUNTERS, LARGEST_SET, Colour
from dashboards.parts.editor.amounts_form import Data, setter
from dashboards.parts.editor.blocks import add_button, block
from dashboards.ui.controls import chips, dropdown, group, stepper
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node

_BOUNDS = {"at_least": ("at_least",), "at_most": ("at_most",), "between": ("at_least", "at_most")}


def per_form(ui: Frame, key: str, data: Data, *, sets: bool = False) -> Content:
    words, every = ui.words, data.get("every", 1)
    options = {"": words("editor.once")} | {
        counter: words(f"per.{counter}", count=every) for counter in COUNTERS
    }
    if sets:
        options["set"] = words("editor.per_set")
    chosen = "set" if "per_set" in data else data.get("per") or ""

    def pick(per: str) -> None:
        colours = data.pop("per_set", list(COLOURS[:2]))
        data.update({"per": None, "per_set": colours} if per == "set" else {"per": per or None})

    return [
        dropdown(ui, f"{key}.per", words("editor.per"), options, chosen, pick),
        _set_form(ui, f"{key}.per_set", data) if chosen == "set" else None,
        stepper(ui, f"{key}.every", words("editor.every"), every, setter(data, "every"), least=1)
        if chosen
        else None,
    ]


def _set_form(ui: Frame, key: str, line: Data) -> Node:
    colours = line["per_set"]

    def change(colour: Colour, cards: int) -> None:
        others = [other for other in colours if other != colour]
        line["per_set"] = sorted(others + [colour] * cards, key=COLOURS.index)

    rows = (
        stepper(
            ui,
            f"{key}.{colour}",
            ui.words(f"colour.{colour}"),
            colours.count(colour),
            partial(change, colour),
            least=int(set(colours) == {colour}),
            most=LARGEST_SET - len(colours) + colours.count(colour),
        )
        for colour in COLOURS
    )
    return group(ui.words("editor.set"), rows)


def add_condition_button(ui: Frame, key: str, holder: Data) -> Node | None:
    if "only_if" in holder:
        return None
    begin = partial(holder.update, only_if={"counter": "cards", "at_least": 1})
    return add_button(ui, f"{key}.add.only_if", ui.words("editor.only_if"), begin)


def condition_form(ui: Frame, key: str, holder: Data) -> Node | None:
    if "only_if" not in holder:
        return None
    words, condition, key = ui.words, holder["only_if"], f"{key}.only_if"
    bounds = tuple(bound for bound in _BOUNDS["between"] if bound in condition)

    def bound_by(kind: str) -> None:
        kept = {bound: condition.get(bound, condition[bounds[0]]) for bound in _BOUNDS[kind]}
        holder["only_if"] = {"counter": condition["counter"], **kept}

    counters: dict[str, str] = {counter: words(f"counter.{counter}") for counter in COUNTERS}
    kinds = {kind: words(f"editor.{kind}") for kind in _BOUNDS}
    body = [
        dropdown(
            ui,
            f"{key}.counter",
            words("editor.counter"),
            counters,
            condition["counter"],
            setter(condition, "counter"),
        ),
        chips(ui, f"{key}.bounds", kinds, "between" if len(bounds) > 1 else bounds[0], bound_by),
        *(
            stepper(
                ui,
                f"{key}.{bound}",
                kinds[bound],
                condition[bound],
                setter(condition, bound),
                least=condition.get("at_least", 0) if bound == "at_most" else 0,
                most=condition.get("at_most") if bound == "at_least" else None,
            )
            for bound in bounds
        ),
    ]
    return block(ui, key, words("editor.only_if"), None, partial(holder.pop, "only_if"), body)
