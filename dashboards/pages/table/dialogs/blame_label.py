"""Saying what a piece would be taken to do."""

from companion.inference.blame import Blame
from companion.rules.definitions import Card
from companion.wording.abilities import ability_sentences
from companion.wording.names import piece_name
from companion.wording.words import Words
from dashboards.pages.table.table import Table
from dashboards.parts.marks import colour_mark
from dashboards.ui.nodes import Content, h


def blame_label(words: Words, table: Table, blame: Blame) -> Content:
    old, new = table.studied(blame.ref), blame.piece
    said = [each for each in ability_sentences(words, new) if each not in ability_sentences(words, old)]
    if isinstance(new, Card) and blame.moment in ("income", "transform"):
        said = [f"{words(f'piece.{blame.moment}')}: {words.signed(getattr(new, blame.moment))}"]
    name = h("strong", colour_mark(getattr(old, "colour", None)), h("bdi", piece_name(words, old)))
    return [name, h("small", " ".join(said) or words("blame.not_that"))]
