"""The rules reference, with this game's values filled in."""

from msgspec.structs import asdict

from companion.rules.action_table import VERBS
from companion.rules.refusals import Code
from companion.rules.values import Rules
from dashboards.parts.house_rules import value_text
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint

TOPICS = (
    "set_up",
    "quantities",
    "abilities",
    "choices",
    "triggers",
    "round_start",
    "turns",
    *VERBS,
    "round_end",
    "scoring",
    "corrections",
)
ORIGINS = ("base", "published", "ours")
TOPIC_OF: dict[Code, str] = {
    "game.over": "round_end",
    "phase.wrong": "turns",
    "turn.not_yours": "turns",
    "cost.unaffordable": "quantities",
    "loyalty.too_low": "build",
    "build.system_full": "build",
    "build.too_many_systems": "build",
    "build.no_such_system": "build",
    "activate.no_ability": "activate",
    "activate.used": "activate",
    "target.invalid": "abilities",
    "choice.invalid": "choices",
    "condition.unmet": "choices",
    "attack.stronger_target": "attack",
    "attack.limit": "attack",
    "attack.protected": "triggers",
    "trade.not_allowed": "trade",
    "hire.not_on_offer": "hire",
    "hire.taken": "hire",
    "resolve.not_pending": "round_start",
    "resolve.mandatory": "round_start",
    "mulligan.too_late": "set_up",
    "mulligan.count": "set_up",
    "adjust.out_of_range": "quantities",
    "set.out_of_range": "quantities",
}


def _topic(ui: Frame, rules: Rules, topic: str, *, opened: bool) -> Node:
    words = ui.words
    values = {name: value_text(words, name, value) for name, value in asdict(rules).items()}
    paragraphs = (
        h("p", h("span.badge", words(f"rules.origin.{origin}")), " ", words(key, **values))
        for origin in ORIGINS
        if words.has(key := f"rules.{topic}.{origin}")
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
