"""The frames around the parts of the guided editor."""

from collections.abc import Callable
from functools import partial

from companion.rules.definitions import FEWEST_OPTIONS, MOST_OPTIONS
from dashboards.parts.editor.amounts_form import Data
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Content, Node, h, icon


def block(ui: Frame, key: str, title: str, sentence: str | None, remove: OnTap, *body: Content) -> Node:
    bin_button = ui.button(
        f"{key}.remove", icon("close"), remove, "plain", label=ui.words("editor.remove", what=title)
    )
    sentence_line = sentence and h("p.sentence", sentence, data_id=f"{key}.sentence", aria_live="polite")
    return h("section.ability", h("header", h("h3", title), bin_button), sentence_line, body, data_key=key)


def add_button(ui: Frame, key: str, label: str, add: OnTap) -> Node:
    return ui.button(key, [icon("plus"), label], add, "chip.small")


def add_choice_button(ui: Frame, key: str, holder: Data) -> Node | None:
    if "choice" in holder:
        return None
    begin = partial(holder.update, choice=[{} for _ in range(FEWEST_OPTIONS)])
    return add_button(ui, f"{key}.add.choice", ui.words("editor.choice"), begin)


def option_blocks(ui: Frame, key: str, holder: Data, draw: Callable[[str, int], Content]) -> Content:
    """A block for each option. `draw` fills one, given its key and its index."""
    if "choice" not in holder:
        return None
    words, options = ui.words, holder["choice"]

    def remove(index: int) -> None:
        del options[index]
        if len(options) < FEWEST_OPTIONS:
            del holder["choice"]

    blocks = []
    for index in range(len(options)):
        own_key, title = f"{key}.choice.{index + 1}", words("editor.option", number=index + 1)
        blocks.append(block(ui, own_key, title, None, partial(remove, index), draw(own_key, index)))
    if len(options) < MOST_OPTIONS:
        another = add_button(
            ui, f"{key}.choice.add", words("editor.another_option"), partial(options.append, {})
        )
        blocks.append(h(".chips", another, data_key="another"))
    return blocks
