"""The notation by example. Each example is read back by the real reader, in the device's language."""

from companion.formats.notation.reading import read_abilities
from companion.rules.definitions import Card
from companion.wording.abilities import ability_sentences
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h

_EXAMPLES = (
    "build: 2 vp",
    "start: 1 food per 2 blue",
    "activate: pay 1 tool, gain 2 vp",
    "activate supply x2: 2 food or draw 1",
    "start: if ships >= 5, target -1 loyalty",
    "when build red: 1 ship",
    "when research: draw 2, discard 1",
    "always: hand limit +1, discount red 1 ship",
    "always: trade give -1 food, protected",
    "end: 4 vp per set blue red yellow",
)


def with_code(sentence: str) -> Content:
    """Sets off what a phrase has in backticks."""
    return [h("code", part) if index % 2 else part for index, part in enumerate(sentence.split("`"))]


def notation_help(ui: Frame) -> Node:
    words = ui.words
    rows = (
        h(
            "li",
            h("code", text),
            h("small", " ".join(ability_sentences(words, Card("", **read_abilities(text))))),
        )
        for text in _EXAMPLES
    )
    summary = h("summary", words("box.notation"), data_id="notation")
    return h(
        "details",
        summary,
        h("p.hint", with_code(words("box.notation_hint"))),
        h("ul.examples", rows),
        data_key="notation",
    )
