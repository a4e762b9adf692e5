"""Joins a game's own definitions with the catalogue's.

A piece keeps its catalogue id in a game. Each redefinition adds a version to it (`farm-3f9a1c~2`),
so the catalogue entry behind any definition can be found again.
"""

import re
import secrets
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

from companion.rules.definitions import COLOURS, Civilization, Kind, Piece
from companion.rules.moves import Move, Redefine
from companion.rules.setup import Pieces

_PLACED = "placed_"  # no fresh id has an underscore


def searchable(text: str) -> str:
    """Without accents or case."""
    return "".join(
        char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char)
    )


def listing_order(piece: Piece) -> tuple[object, ...]:
    """By name, and then the unnamed by colour, cost and points."""
    if piece.name or isinstance(piece, Civilization):
        return False, searchable(piece.name)
    colour = (*COLOURS, None).index(getattr(piece, "colour", None))
    return True, colour, sum(count for _, count in piece.cost.items()), piece.vp


def fresh_id(name: str) -> str:
    words = re.findall(r"[a-z0-9]+", searchable(name)[:30])
    return "-".join([*words, secrets.token_hex(3)])


def began_unnamed(piece_id: str) -> bool:
    """Whether `fresh_id` made this id with no name to go by."""
    return re.fullmatch(r"[0-9a-f]{6}", catalogue_id(piece_id)) is not None


def placed_id() -> str:
    """For a card that was entered as only its face. It stays out of the box until it is described."""
    return _PLACED + secrets.token_hex(3)


def is_placed(piece_id: str) -> bool:
    return piece_id.startswith(_PLACED)


def catalogue_id(piece_id: str) -> str:
    return piece_id.partition("~")[0]


def next_version(game: Pieces, kind: Kind, piece_id: str) -> str:
    versions = (f"{catalogue_id(piece_id)}~{number}" for number in count(2))
    return next(version for version in versions if version not in game.of(kind))


def _redefinitions(moves: Iterable[Move], kind: Kind) -> list[Redefine]:
    return [move for move in moves if isinstance(move, Redefine) and move.kind == kind]


def versions_of(moves: Sequence[Move], kind: Kind, piece_id: str) -> list[str]:
    """Every id that this piece has had in the game, the present one last."""
    chain = [piece_id]
    for move in reversed(redefinitions := _redefinitions(moves, kind)):
        if move.new == chain[0]:
            chain.insert(0, move.old)
    for move in redefinitions:
        if move.old == chain[-1]:
            chain.append(move.new)
    return chain


def present_id(game: Pieces, moves: Sequence[Move], kind: Kind, piece_id: str) -> str:
    """The piece's id now, also if the redefinition that gave it this one has been taken out."""
    chain = versions_of(moves, kind, piece_id)
    is_orphan = chain == [piece_id] and catalogue_id(piece_id) in game.of(kind)
    return versions_of(moves, kind, catalogue_id(piece_id))[-1] if is_orphan else chain[-1]


def on_hand(game: Pieces, moves: Sequence[Move], catalogue: Pieces, kind: Kind) -> dict[str, Piece]:
    """What a player can name now, by name: the game's present definitions, and the catalogue's others."""
    redefinitions = _redefinitions(moves, kind)
    replaced, introduced = {move.old for move in redefinitions}, {move.new for move in redefinitions}
    own = game.of(kind)
    current = {
        piece_id: piece
        for piece_id, piece in own.items()
        if piece_id not in replaced
        and (
            piece_id in introduced or piece_id == catalogue_id(piece_id) or catalogue_id(piece_id) not in own
        )
    }
    others = {piece_id: piece for piece_id, piece in catalogue.of(kind).items() if piece_id not in own}
    return dict(sorted((current | others).items(), key=lambda pair: listing_order(pair[1])))
