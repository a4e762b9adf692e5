"""Checks that a well-typed set-up and its moves also fit together."""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from companion.errors import InvalidRecord
from companion.formats.json_text import whole_characters
from companion.formats.validation import Path, quoted, unknown
from companion.rules.definitions import Kind
from companion.rules.moves import Move, Redefine, Track, Transform, names_in, pieces_in, renamed
from companion.rules.setup import LONGEST_NAME, Setup, name_key

MOST_MOVES = 10_000


def check_name(name: str, others: Iterable[str], path: Path = ()) -> None:
    if not name_key(name) or len(unicodedata.normalize("NFC", name).strip()) > LONGEST_NAME:
        raise InvalidRecord("name_length", {"most": LONGEST_NAME}, path)
    if name != whole_characters(name):
        raise InvalidRecord("half_character", path=path)
    for other in others:
        if name_key(other) == name_key(name):
            raise InvalidRecord("same_name", {"name": quoted(name), "other": quoted(other)}, path)


def checked_setup(setup: Setup) -> Setup:
    """The set-up, with the first player spelt as in the list of players."""
    for seat, player in enumerate(setup.players):
        check_name(player.name, setup.names[:seat], ("players", seat, "name"))
        if any(player.colour == other.colour for other in setup.players[:seat]):
            raise InvalidRecord("same_colour", {"name": quoted(player.colour)}, ("players", seat, "colour"))
        _require_piece(setup, "civilization", player.civilization, ("players", seat, "civilization"))
    offer = setup.offer or ()
    for index, advisor in enumerate(offer):
        _require_piece(setup, "advisor", advisor, ("offer", index))
        if advisor in offer[:index]:
            raise InvalidRecord("offered_twice", {"name": quoted(advisor)}, ("offer", index))
    if setup.played_at is not None:
        _require_time(setup.played_at, ("played_at",), needs_offset=False)
    if setup.first_player is None:
        return setup
    return replace(setup, first_player=_listed_name(setup, setup.first_player, ("first_player",)))


def checked_moves(setup: Setup, moves: Sequence[Move], earlier: Sequence[Move] = ()) -> tuple[Move, ...]:
    """The moves that follow `earlier`, with names spelt as in the list of players."""
    if len(earlier) + len(moves) > MOST_MOVES:
        raise InvalidRecord("too_many_moves", {"limit": MOST_MOVES})
    used = ids_in_use(setup, earlier) if any(isinstance(move, Redefine) for move in moves) else set()
    checked = []
    for index, move in enumerate(moves, len(earlier)):
        path = ("moves", index)
        if move.at is not None:
            _require_time(move.at, (*path, "at"), needs_offset=True)
        if isinstance(move, Transform) and (move.card is None) == (move.gain is None):
            raise InvalidRecord("card_or_gain", path=path)
        if type(move) is Track and move.by == "rounds" and move.turn is not None:
            raise InvalidRecord("turn_by_rounds", path=(*path, "turn"))
        for kind, piece in pieces_in(move):
            _require_piece(setup, kind, piece, path)
        if isinstance(move, Redefine) and ((move.kind, move.new) in used or move.new == move.old):
            raise InvalidRecord("id_used", {"name": quoted(move.new)}, (*path, "new"))
        used.update(pieces_in(move))
        spelt = {name: _listed_name(setup, name, (*path, key)) for key, name in names_in(move).items()}
        checked.append(renamed(move, spelt))
    return tuple(checked)


def ids_in_use(setup: Setup, moves: Iterable[Move]) -> set[tuple[Kind, str]]:
    used: set[tuple[Kind, str]] = {("civilization", player.civilization) for player in setup.players}
    used.update(("advisor", advisor) for advisor in setup.offer or ())
    return used.union(*map(pieces_in, moves))


def _listed_name(setup: Setup, name: str, path: Path) -> str:
    names = setup.names
    if name in names:
        return name
    for listed in names:
        if name_key(listed) == name_key(name):
            return listed
    raise unknown("unknown_player", name, names, path)


def _require_piece(setup: Setup, kind: Kind, piece: str, path: Path) -> None:
    if piece not in setup.of(kind):
        raise unknown(f"unknown_{kind}", piece, setup.of(kind), path)


def _require_time(text: str, path: Path, *, needs_offset: bool) -> None:
    try:
        fits = datetime.fromisoformat(text).tzinfo is not None or not needs_offset
    except ValueError:
        fits = False
    if not fits:
        raise InvalidRecord("time", {"value": quoted(text)}, path)
