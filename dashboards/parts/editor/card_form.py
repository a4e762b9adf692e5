"""The numbers on a card, and those of them that an advisor has too."""

from functools import partial

from companion.rules.amounts import LARGEST, PAYABLE, QUANTITIES, RESOURCES, Quantity
from dashboards.parts.editor.amounts_form import Data, amounts_form, resource_rows, setter
from dashboards.ui.controls import group, number_row, stepper, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon


def face_numbers(ui: Frame, data: Data, points: int | None, *, is_card: bool = True) -> Content:
    words = ui.words
    return [
        resource_rows(ui, "piece.income", words("piece.income"), data, "income", words("place.income"))
        if is_card
        else None,
        group(words("piece.points"), number_row(ui, "piece.vp", "vp", points, setter(data, "vp"))),
    ]


def _counts(ui: Frame, key: str, quantity: Quantity, holder: Data, most: int) -> Node:
    """The last button counts on, and a second tap on any other clears it."""
    now, buttons = holder.get(quantity, 0), []
    for number in range(1, most + 1):
        is_on = now == number or now > number == most
        wanted = number if not is_on else min(LARGEST, now + 1) if number == most else 0
        shown = now if is_on else number
        tap = partial(holder.update, {quantity: wanted}) if wanted else partial(holder.pop, quantity, 0)
        label = ui.words.amount(quantity, shown)
        buttons.append(
            ui.button(f"{key}.{number}", [shown, icon(quantity)], tap, "chip", pressed=is_on, label=label)
        )
    return h("span", buttons)


def brief_numbers(ui: Frame, data: Data, *, is_card: bool) -> Content:
    """Those that a build or a hire needs now, a tap for each."""

    def amounts(field: str, most: dict[Quantity, int]) -> Node:
        rows = (
            _counts(ui, f"piece.{field}.{each}", each, data.setdefault(field, {}), n)
            for each, n in most.items()
        )
        return group(
            ui.words(f"piece.{field}"),
            h(".counts-row", rows),
            note=ui.words(f"place.{field}") if is_card else None,
        )

    # A card's colour says that someone has looked at it. An advisor has only its price to say so.
    is_free = data.get("cost") == {"food": 0}
    free = toggle(
        ui,
        "piece.free",
        ui.words("piece.free"),
        is_free,
        lambda on: data.update(cost={"food": 0} if on else {}),
    )
    return [
        None if is_card else free,
        amounts("cost", {"food": 3, "ships": 3, "tools": 3, "loyalty": 2, "hand": 2}),
        amounts("income", dict.fromkeys(RESOURCES, 2)) if is_card else None,
        group(ui.words("piece.points"), h(".counts-row", _counts(ui, "piece.vp", "vp", data, 6))),
    ]


def cost_and_points(ui: Frame, data: Data, *, is_card: bool) -> Content:
    words = ui.words
    return [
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
            ui,
            "piece.vp",
            words("piece.points"),
            data.get("vp", 0),
            setter(data, "vp"),
            symbol="vp",
            cleared=lambda: data.update(vp=0),
        ),
    ]


def card_numbers(ui: Frame, data: Data, *, with_copies: bool) -> Content:
    words = ui.words
    gated = data.get("min_loyalty") is not None
    return [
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
        if with_copies
        else None,
    ]
