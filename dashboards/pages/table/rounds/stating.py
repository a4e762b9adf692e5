"""Saying what the cardboard shows. A fact holds beside whatever else has just been entered."""

from collections.abc import Callable, Sequence
from typing import Literal

from companion.errors import Stale
from companion.game.amendment import Amendment
from companion.game.entries import Play
from companion.game.tracking import is_joining, round_ends
from companion.rules.moves import JOINING, Move, Set, Track
from companion.rules.position import Position
from companion.rules.setup import NO_PIECES, Pieces
from dashboards.pages.table.dialogs.amend import amend_or_preview
from dashboards.pages.table.session import NO_EXTRAS, Extras
from dashboards.pages.table.table import Table

Way = Literal["moves", "rounds", "joining"]


def stay() -> None:
    """For `then`: the dialog remains open."""


def submit_now(
    table: Table,
    *moves: Move,
    pieces: Pieces = NO_PIECES,
    extras: Extras = NO_EXTRAS,
    then: Callable[[], None] | None = None,
) -> None:
    table.submit(Play(moves, pieces), extras, against=table.session.revision, then=then)


def switch(table: Table, seen: Way, wanted: Way) -> None:
    """To rounds or to joining. It holds beside other moves, but not once someone else has switched."""
    now: Way = "joining" if is_joining(table.steps) else "rounds" if table.position.by_rounds else "moves"
    if now not in (seen, wanted):
        raise Stale
    if now == wanted:
        table.close()
    else:
        submit_now(table, Track("rounds", note=JOINING) if wanted == "joining" else Track("rounds"))


def end_of_round(table: Table, number: int) -> Position:
    """That round as far as it has been told. Raises `Stale` unless it is tracked by rounds."""
    step = round_ends(table.steps).get(number)
    if step is None or not step.position.by_rounds:
        raise Stale("gone")
    return table.position_at(step.number)


def state(
    table: Table,
    number: int,
    sets: Sequence[Set],
    extras: Extras = NO_EXTRAS,
    then: Callable[[], None] = stay,
) -> None:
    """States numbers for that round, also if it has ended since they were on the screen."""
    end_of_round(table, number)
    if not sets:
        extras.mark_saved()
        then()
    elif number == table.position.round:
        submit_now(table, *sets, extras=extras, then=then)
    elif table.allows.amendments:
        amend_or_preview(
            table, Amendment(round_ends(table.steps)[number].number, inserted=tuple(sets)), extras, then
        )
    else:
        raise Stale("gone")
