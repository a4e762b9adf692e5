"""What a piece does, as sentences generated from its definition."""

from companion.rules.amounts import Amounts, only
from companion.rules.definitions import (
    ABILITY_MOMENTS,
    COLOURS,
    EFFECT_MOMENTS,
    MODIFIABLE,
    OTHER_PARTY,
    Activation,
    Card,
    Condition,
    Consequence,
    Counter,
    Effect,
    Modifiers,
    Moment,
    Option,
    Piece,
    Scoring,
    Trigger,
)
from companion.rules.effects import is_optional
from companion.wording.words import Words


def _gains_and_losses(words: Words, who: str, amounts: Amounts, **facts: str) -> list[str]:
    gains = Amounts(**{quantity: n for quantity, n in amounts.items() if n > 0})
    losses = gains - amounts
    return [
        words(f"ability.{who}_{verb}", amounts=words.amounts(part), **facts)
        for verb, part in (("gains", gains), ("loses", losses))
        if part
    ]


def _per(words: Words, what: str, per: Counter | None, every: int) -> str:
    return what if per is None else words("ability.per", what=what, per=words(f"per.{per}", count=every))


def _only_if(words: Words, what: str, condition: Condition | None) -> str:
    if condition is None:
        return what
    least, most = condition.at_least, condition.at_most
    bounds = (
        "at_least"
        if most is None
        else "at_most"
        if least is None
        else "exactly"
        if least == most
        else "between"
    )
    counted = words(f"counted.{condition.counter}", count=least if most is None else most)
    return words(f"ability.if_{bounds}", least=least, counted=counted, what=what)


def _doings(words: Words, part: Consequence, target: str = "target") -> list[str]:
    doings = [_per(words, gain, part.per, part.every) for gain in _gains_and_losses(words, "you", part.gain)]
    if part.draw:
        draw = words("ability.draw", count=part.draw)
        doings.append(words("ability.then_discard", draw=draw, count=part.discard) if part.discard else draw)
    elif part.discard:
        doings.append(words("ability.discard", count=part.discard))
    doings += _gains_and_losses(words, "others", part.others)
    doings += _gains_and_losses(words, target, part.target)
    if part.manual:
        doings.append(words("ability.manual", text=part.manual))
    return doings


def _clause(words: Words, doings: list[str], condition: Condition | None) -> str:
    return _only_if(words, "; ".join(doings) or words("ability.nothing"), condition)


def effect_clause(words: Words, effect: Option, *, brief: bool = False) -> str:
    """Such as "pay 2 food; gain 2 VP". `brief` leaves the options to the buttons beside it."""
    doings = [words("ability.pay", amounts=words.amounts(effect.pay))] if effect.pay else []
    doings += _doings(words, effect)
    if isinstance(effect, Effect) and effect.choice:
        options = (
            f"({number}) {effect_clause(words, option)}" for number, option in enumerate(effect.choice, 1)
        )
        doings.append(words("ability.choose" if brief else "ability.choice", options=words.any_of(options)))
    return _clause(words, doings, effect.only_if)


def trigger_sentence(words: Words, trigger: Trigger) -> str:
    when = words(f"occasion.{trigger.when}")
    if trigger.colour is not None:
        when = words("occasion.build_colour", card=words(f"card_of.{trigger.colour}"))
    doings = _doings(words, trigger, OTHER_PARTY.get(trigger.when, "target"))
    return words("ability.trigger", when=when, effect=_clause(words, doings, trigger.only_if))


def effect_sentence(words: Words, moment: str, effect: Effect, *, brief: bool = False) -> str:
    clause = effect_clause(words, effect, brief=brief)
    if isinstance(effect, Activation):
        return words(f"ability.activation_{effect.cube}", count=effect.uses, effect=clause)
    optional = moment == "start_of_round" and is_optional(effect)
    return words("ability.start_of_round_optional" if optional else f"ability.{moment}", effect=clause)


def scoring_sentence(words: Words, line: Scoring) -> str:
    score = _per(words, words.amount("vp", line.vp), line.per, line.every)
    if line.per_set:
        cards = (
            words(f"counted.{colour}", count=line.per_set.count(colour))
            for colour in dict.fromkeys(line.per_set)
        )
        score = words(
            "ability.per", what=score, per=words("per.set", count=line.every, cards=words.all_of(cards))
        )
    return words("ability.end_of_game", score=_only_if(words, score, line.only_if))


def modifier_sentences(words: Words, modifiers: Modifiers) -> list[str]:
    sentences = [
        words("ability.modifier", rule=words(f"rule.{name}"), change=f"{change:+}")
        for name in MODIFIABLE
        if (change := getattr(modifiers, name))
    ]
    clauses = _gains_and_losses(words, "discount", modifiers.discount)
    for colour in COLOURS:
        off = modifiers.colour_discounts[colour]
        clauses += _gains_and_losses(words, "colour_discount", off, card=words(f"card_of.{colour}"))
    for lot, change in (("trade_give", modifiers.trade_give), ("trade_take", modifiers.trade_take)):
        for resource, amount in change.items():  # one exchange involves only one of them
            clauses += _gains_and_losses(words, lot, only(resource, amount), lot=words(f"lot.{resource}"))
    if modifiers.protected:
        clauses.append(words("ability.protected"))
    return sentences + [f"{clause}." for clause in clauses]


def hedged(words: Words, piece: Piece, moment: Moment, what: str) -> str:
    """`what`, marked as a guess if that field of the piece was learnt."""
    return words("ability.guess", what=what) if piece.learnt_of(moment) else what


def field_sentences(words: Words, piece: Piece, moment: Moment) -> list[str]:
    """What one field says, whether or not it is a guess. The numbers of the face have no sentences."""
    match moment:
        case "triggers":
            return [trigger_sentence(words, trigger) for trigger in piece.triggers]
        case "modifiers":
            return modifier_sentences(words, piece.modifiers)
        case "end_of_game":
            by_hand = [words("ability.counted_by_hand")] if piece.scores_by_hand else []
            return [*(scoring_sentence(words, line) for line in piece.end_of_game), *by_hand]
    effect = getattr(piece, moment, None)
    return [effect_sentence(words, moment, effect)] if isinstance(effect, Effect) else []


def _varying_sentence(words: Words, piece: Piece, moment: Moment) -> str:
    if moment != "activation":
        return words(f"ability.{moment}", effect=words("ability.varies"))
    slot = piece.activation or Activation()
    return words(f"ability.activation_{slot.cube}", count=slot.uses, effect=words("ability.varies"))


def ability_sentences(words: Words, piece: Piece) -> list[str]:
    sentences = []
    if isinstance(piece, Card) and piece.min_loyalty is not None:
        sentences.append(words("ability.min_loyalty", loyalty=piece.min_loyalty))
    for moment in ABILITY_MOMENTS:
        learnt, said = piece.learnt_of(moment), field_sentences(words, piece, moment)
        if learnt is None:
            sentences += said
        elif learnt.varies and moment in EFFECT_MOMENTS:
            sentences.append(_varying_sentence(words, piece, moment))
        else:
            sentences += (words("ability.guess", what=each.removesuffix(".")) + "." for each in said)
    return [*sentences, piece.text] if piece.text else sentences
