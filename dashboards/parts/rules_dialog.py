"""The rules reference, with this game's values filled in."""

from companion.rules.values import Rules
from companion.wording.rule_texts import TOPICS, rule_paragraphs
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def _topic(ui: Frame, rules: Rules, topic: str, *, opened: bool) -> Node:
    words = ui.words
    paragraphs = (
        h("p", h("span.badge", origin), " ", text) for origin, text in rule_paragraphs(words, rules, topic)
    )
    title = h("summary", words(f"rules.{topic}.title"))
    return h("details.topic", title, paragraphs, open="" if opened else None, data_id=f"rule.{topic}")


def rules_dialog(rules: Rules, first: str | None = None) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        topics = sorted(TOPICS, key=lambda topic: topic != first)
        body: list[Content] = [
            (_topic(ui, rules, topic, opened=topic == first) for topic in topics),
            hint(ui.words("rules.origins")),
        ]
        return DialogView(ui.words("rules.title"), body, tall=True)

    return draw
