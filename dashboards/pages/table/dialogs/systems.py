"""The row of a player's systems, for placing a card."""

from collections.abc import Callable

from companion.rules.position import Position
from companion.wording.names import piece_name
from dashboards.parts.marks import colour_mark
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon


def system_buttons(
    ui: Frame,
    position: Position,
    seat: int,
    button: Callable[[int, Content, str], Node],
    label: Content = None,
) -> Node:
    """`button` is given a system's number, what it shows and its style."""
    words, systems = ui.words, position.boards[seat].systems
    buttons = []
    for number, cards in enumerate(systems, 1):
        top = position.setup.cards[cards[-1]]
        name = h("small", h("bdi", piece_name(words, top))) if top.name else None
        buttons.append(button(number, [h("b", number, colour_mark(top.colour)), name], "slot"))
    if systems:
        buttons.append(
            button(len(systems) + 1, [h("b", icon("plus")), h("small", words("build.new_system"))], "slot")
        )
    else:
        buttons.append(button(1, words("build.first_system"), "slot.primary"))
    return h(
        ".placing", label or (h("span", words("build.where")) if systems else None), h(".slots", buttons)
    )
