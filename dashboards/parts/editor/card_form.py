"""The numbers on a card, and those of them that an advisor has too."""

from companion.rules.amounts import PAYABLE, QUANTITIES, RESOURCES
from dashboards.parts.editor.amounts_form import Data, amounts_form, resource_rows, setter
from dashboards.ui.controls import group, number_row, stepper, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content


def face_numbers(ui: Frame, data: Data, points: int | None, *, is_card: bool = True) -> Content:
    words = ui.words
    return [
        resource_rows(ui, "piece.income", words("piece.income"), data, "income", words("place.income"))
        if is_card
        else None,
        group(words("piece.points"), number_row(ui, "piece.vp", "vp", points, setter(data, "vp"))),
    ]


def brief_numbers(ui: Frame, data: Data, *, is_card: bool) -> Content:
    """Those that a build or a hire needs now, a tap for each."""
    place = ui.words("place.cost") if is_card else None
    return [
        resource_rows(ui, "piece.cost", ui.words("piece.cost"), data, "cost", place),
        face_numbers(ui, data, data.get("vp", 0), is_card=is_card),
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
