"""A refusal as a sentence."""

from companion.rules.moves import Source
from companion.rules.refusals import Refusal
from companion.wording.words import Words


def source_name(words: Words, source: Source) -> str:
    return words("source.system", number=source) if isinstance(source, int) else words(f"source.{source}")


def explain(words: Words, refusal: Refusal) -> str:
    facts = dict(refusal.facts)
    for key, fact in refusal.facts.items():
        if isinstance(fact, dict):
            facts[key] = words.all_of(words.amount(*pair) for pair in fact.items())
        elif key in ("ships", "target_ships"):
            facts[key] = words.amount("ships", fact)
        elif key in ("quantity", "give", "take"):
            facts[key] = words(f"quantity.{fact}")
        elif key == "counter":
            facts["counted"] = words(f"counted.{fact}", count=refusal.facts["limit"])
        elif key == "source":
            facts[key] = source_name(words, fact)
    return words(".".join(filter(None, ("refusal", refusal.code, refusal.case))), **facts)
