"""What the history calls the cards and advisors that it doesn't know by a name."""

from collections import Counter
from collections.abc import Sequence

from companion.library.past import PastGame
from companion.rules.definitions import Piece
from companion.wording.names import piece_name
from companion.wording.words import Words


def piece_labels(words: Words, games: Sequence[PastGame]) -> dict[str, str]:
    """By `piece_key`, as the latest game had each. Different pieces with one face are numbered."""
    latest: dict[str, Piece] = {}
    for game in games:
        latest.update((*game.summary.card_faces, *game.summary.advisor_faces))
    labels, met = {}, Counter[str]()
    for key, piece in latest.items():
        label = piece_name(words, piece)
        met[label] += 1
        labels[key] = label if piece.name or met[label] == 1 else f"{label} #{met[label]}"
    return labels
