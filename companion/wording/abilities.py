"""What a piece does, as sentences generated from its definition."""

from companion.rules.amounts import Amounts
from companion.rules.definitions import (
    MODIFIABLE,
    Activation,
    Card,
    Counter,
    Effect,
    Modifiers,
    Piece,
    Scoring,
)
from companion.wording.words import Words


def _gains_and_losses(words: Words, who: str, amounts: Amounts) -> list[str]:
    gains = Amounts(**{quantity: n for quantity, n in amounts.items() if n > 0})
    losses = gains - amounts
    return [
        words(f"ability.{who}_{verb}", amounts=words.amounts(part))
        for verb, part in (("gains", gains), ("loses", losses))
        if part
    ]


def _per(words: Words, what: str, per: Counter | None, every: int) -> str:
    return what if per is None else words("ability.per", what=what, per=words(f"per.{per}", count=every))


def effect_clause(words: Words, effect: Effect) -> str:
    """Such as "pay 2 food, gain 2 VP"."""
    parts = [words("ability.pay", amounts=words.amounts(effect.pay))] if effect.pay else []
    parts += [
        _per(words, part, effect.per, effect.every) for part in _gains_and_losses(words, "you", effect.gain)
    ]
    parts += _gains_and_losses(words, "others", effect.others)
    parts += _gains_and_losses(words, "target", effect.target)
    if effect.manual:
        parts.append(words("ability.manual", text=effect.manual))
    return "; ".join(parts) or words("ability.nothing")


def effect_sentence(words: Words, moment: str, effect: Effect) -> str:
    clause = effect_clause(words, effect)
    if isinstance(effect, Activation):
        return words(f"ability.activation_{effect.cube}", count=effect.uses, effect=clause)
    optional = moment == "start_of_round" and effect.pay
    return words("ability.start_of_round_optional" if optional else f"ability.{moment}", effect=clause)


def scoring_sentence(words: Words, line: Scoring) -> str:
    return words("ability.end_of_game", score=_per(words, words.amount("vp", line.vp), line.per, line.every))


def modifier_sentences(words: Words, modifiers: Modifiers) -> list[str]:
    sentences = [
        words("ability.modifier", rule=words(f"rule.{name}"), change=f"{change:+}")
        for name in MODIFIABLE
        if (change := getattr(modifiers, name))
    ]
    return sentences + [f"{part}." for part in _gains_and_losses(words, "discount", modifiers.discount)]


def ability_sentences(words: Words, piece: Piece) -> list[str]:
    sentences = []
    if isinstance(piece, Card) and piece.min_loyalty is not None:
        sentences.append(words("ability.min_loyalty", loyalty=piece.min_loyalty))
    for moment in ("on_build", "start_of_round", "activation"):
        if (effect := getattr(piece, moment, None)) is not None:
            sentences.append(effect_sentence(words, moment, effect))
    sentences += modifier_sentences(words, piece.modifiers)
    sentences += [scoring_sentence(words, line) for line in piece.end_of_game]
    if piece.counted_by_hand:
        sentences.append(words("ability.counted_by_hand"))
    return [*sentences, piece.text] if piece.text else sentences
