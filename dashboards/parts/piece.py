"""The face of a card, an advisor or a board."""

from functools import lru_cache

from companion.box.guesses import has_guesses
from companion.rules.amounts import Amounts
from companion.rules.definitions import Card, Civilization, Moment, Piece
from companion.wording.abilities import ability_sentences, hedged
from companion.wording.names import piece_name
from companion.wording.words import Words
from dashboards.parts.marks import amount_marks, colour_mark
from dashboards.ui.nodes import Node, h


def guess_mark(words: Words, piece: Piece, moment: Moment) -> Node | None:
    """To follow a number that was learnt."""
    if piece.learnt_of(moment) is None:
        return None
    spoken = hedged(words, piece, moment, words(f"piece.{moment}"))
    return h("b.guess", "?", role="img", aria_label=spoken, title=spoken)


def _fact(
    words: Words, key: str, amounts: Amounts, mark: Node | None = None, *, signed: bool = False
) -> Node | None:
    return h("span", words(key), " ", amount_marks(words, amounts, signed=signed), mark) if amounts else None


@lru_cache(maxsize=1024)
def piece_face(words: Words, piece: Piece) -> Node:
    if isinstance(piece, Civilization):
        facts = [_fact(words, "piece.start", piece.start)]
    else:
        facts = [
            _fact(words, "piece.cost", piece.cost) or h("span", words("piece.free")),
            _fact(words, "piece.income", piece.income, guess_mark(words, piece, "income"), signed=True)
            if isinstance(piece, Card)
            else None,
            h("span", words.amount("vp", piece.vp)) if piece.vp else None,
        ]
    colour = piece.colour if isinstance(piece, Card) else None
    mark = colour and colour_mark(colour, words(f"colour.{colour}"))
    sentences = ability_sentences(words, piece)
    return h(
        "span.face",
        [h("strong", mark, h("bdi", piece_name(words, piece))), h("span.facts", facts)]
        if piece.name
        else h("span.facts.unnamed", mark, facts),
        h("span.says", " ".join(sentences)) if sentences else None,
        h("span.says.unknown", words("piece.learnt" if has_guesses(piece) else "piece.undescribed"))
        if piece.undescribed
        else None,
    )


@lru_cache(maxsize=1024)
def small_face(words: Words, piece: Piece) -> Node:
    """Only what is needed to know it again."""
    colour, income = getattr(piece, "colour", None), getattr(piece, "income", None)
    return h(
        "span.face.small",
        h("strong", h("bdi", piece_name(words, piece))) if piece.name else None,
        h(
            "span.facts",
            colour and colour_mark(colour, words(f"colour.{colour}")),
            amount_marks(words, getattr(piece, "cost", Amounts())) or words("piece.free"),
        ),
        h(
            "span.facts",
            (income and amount_marks(words, income, signed=True)) or None,
            amount_marks(words, Amounts(vp=getattr(piece, "vp", 0))),
        ),
    )
