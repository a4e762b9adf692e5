"""One moment of a game, as programs see it."""

from dataclasses import dataclass, field

from companion.api.drawing import position_html
from companion.api.standings import PlayerState, Standings, player_states, standings_of
from companion.errors import Refused
from companion.formats.consistency import checked_moves
from companion.formats.record import well_formed
from companion.rules import choices
from companion.rules.moves import Move
from companion.rules.position import Position
from companion.rules.referee import objections


@dataclass(frozen=True, repr=False)
class Snapshot:
    """Never changes. It draws itself in a notebook."""

    _position: Position
    _moves: tuple[Move, ...] = field(default=(), compare=False)

    @property
    def round(self) -> int:
        """The number of the round, from 1."""
        return self._position.round

    @property
    def phase(self) -> str:
        """`start`, `actions`, `end`, `untracked` or `over`."""
        return self._position.phase

    @property
    def turn(self) -> str | None:
        """The name of the player whose action is next, or None outside the actions."""
        seat = self._position.turn
        return None if seat is None else self._position.boards[seat].name

    @property
    def first_player(self) -> str:
        """The name of the player who has this round's first-player token."""
        return self._position.boards[self._position.first].name

    @property
    def ended_by(self) -> tuple[str, ...]:
        """The endings that were met: `last_round`, `loyalty` or `cards`. Empty until the game is over."""
        return self._position.ended_by

    @property
    def players(self) -> dict[str, PlayerState]:
        """By name, in seat order."""
        return {player.name: player for player in player_states(self._position)}

    def standings(self) -> Standings:
        """Who is ahead here, and why."""
        return standings_of(self._position)

    def legal_moves(self) -> list[Move]:
        """Every legal unforced move over the game's cards and advisors.

        Corrections, `Set`, `Track` and a declared ending are the table's to say, and aren't listed.
        """
        return choices.legal(self._position)

    def why_not(self, move: Move) -> list[Refused]:
        """Every rule that forbids a move; empty if it is legal."""
        (move,) = checked_moves(self._position.setup, [well_formed(move, len(self._moves))], self._moves)
        rules = self._position.setup.rules
        return [Refused((refusal,), rules=rules) for refusal in objections(self._position, move)]

    def __repr__(self) -> str:
        return f"<Snapshot: round {self.round}, {self.phase}; {self.standings().headline}>"

    def _repr_html_(self) -> str:
        return position_html(self._position)


def position_of(snapshot: Snapshot) -> Position:
    return snapshot._position
