"""A refusal as a sentence."""

from typing import Any

from companion.rules.definitions import Piece
from companion.rules.moves import Source
from companion.rules.refusals import Refusal
from companion.wording.names import piece_name
from companion.wording.words import Words


def source_name(words: Words, source: Source) -> str:
    return words("source.system", number=source) if isinstance(source, int) else words(f"source.{source}")


def named_facts(words: Words, refusal: Refusal) -> dict[str, Any]:
    """Its facts, with a label in place of each unnamed piece."""
    return {
        key: piece_name(words, fact) if isinstance(fact, Piece) else fact
        for key, fact in refusal.facts.items()
    }


def explain(words: Words, refusal: Refusal) -> str:
    facts = named_facts(words, refusal)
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
