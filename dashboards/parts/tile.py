"""An entry drawn as a card, with all that is printed on it."""

from functools import lru_cache

from companion.box.edits import changed_fields
from companion.formats.notation.reading import ABILITY_FIELDS
from companion.rules.definitions import SECTORS, Card, Civilization, Piece
from companion.wording.words import Words
from dashboards.parts.marks import amount_marks
from dashboards.parts.piece import guess_mark, piece_face
from dashboards.ui.nodes import Content, h, icon

_FIELD_PHRASES = dict.fromkeys(ABILITY_FIELDS, "editor.abilities") | {
    "vp": "piece.points",
    "copies": "box.copies",
}


def difference(words: Words, one: Piece, other: Piece) -> str:
    fields = (words(_FIELD_PHRASES.get(field, f"piece.{field}")) for field in changed_fields(one, other))
    return words("box.differs", fields=", ".join(dict.fromkeys(fields)))


def tile_style(piece: Piece) -> str:
    return f"option.tile.c-{getattr(piece, 'colour', None) or 'none'}"


def _foot(words: Words, piece: Piece) -> Content:
    if isinstance(piece, Civilization):
        cubes = " / ".join(str(piece.cubes(sector)) for sector in range(len(SECTORS)))
        return h(
            "span",
            words("piece.mobilisation"),
            " ",
            h("b", cubes, icon("actions")),
            guess_mark(words, piece, "mobilisation"),
        )
    if not isinstance(piece, Card):
        return None
    learnt = piece.learnt_of("transform")
    reward: Content = amount_marks(words, piece.transform) if piece.transform else None
    if learnt and learnt.varies:
        reward = words("ability.varies")
    return [
        h(
            "span",
            icon("transform", words("piece.transform")),
            " ",
            reward,
            guess_mark(words, piece, "transform"),
        )
        if reward
        else None,
        h("b.copies", f"×{piece.copies}", title=words("box.copies")) if piece.copies != 1 else None,
    ]


@lru_cache(maxsize=1024)  # the page is drawn again at every keystroke
def tile(words: Words, piece: Piece, *warnings: str | None) -> Content:
    return [
        piece_face(words, piece),
        [h("span.says.unknown", warning) for warning in warnings if warning],
        h("span.facts.foot", _foot(words, piece)),
    ]
