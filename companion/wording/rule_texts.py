"""The rules in words, by topic, with a game's own values filled in."""

from typing import NamedTuple

from msgspec.structs import asdict

from companion.rules.action_table import VERBS
from companion.rules.refusals import Code
from companion.rules.values import Rules
from companion.wording.words import Words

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


class Paragraph(NamedTuple):
    origin: str  # in words: whose rule it is
    text: str


def value_text(words: Words, name: str, value: object) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return words(f"value.{name}.{str(value).lower()}")


def rule_paragraphs(words: Words, rules: Rules, topic: str) -> list[Paragraph]:
    values = {name: value_text(words, name, value) for name, value in asdict(rules).items()}
    return [
        Paragraph(words(f"rules.origin.{origin}"), words(key, **values))
        for origin in ORIGINS
        if words.has(key := f"rules.{topic}.{origin}")
    ]
