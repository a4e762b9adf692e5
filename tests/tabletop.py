"""Short ways to write a record, and to lay out a position and play on from it."""

from pathlib import Path

from msgspec.structs import replace

from companion import EndRound
from companion.formats.record import record_from
from companion.rules import referee
from companion.rules.layout import laid_out
from companion.rules.scoring import ranking_of

GAMES = Path(__file__).parent / "games"
SEATS = {"Ada": "blue", "Ben": "red", "Cleo": "green", "Dan": "yellow"}


def _named(definitions):
    return {key: {"name": key.title(), **definition} for key, definition in definitions.items()}


def record(players=2, *, cards=None, advisors=None, board=None, boards=None, **keys):
    """Everyone starts with 3 food, 2 ships and 2 tools. `board` adds to Ada's civilization."""
    start = {"start": {"food": 3, "ships": 2, "tools": 2}}
    own = {"settlers": board or {}, "plain": {}} | (boards or {})
    return {
        "format": 1,
        "civilizations": _named({key: start | definition for key, definition in own.items()}),
        "cards": _named({"hut": {}} | (cards or {})),
        "advisors": _named(advisors or {}),
        "players": [
            {"name": name, "colour": colour, "civilization": "settlers" if name == "Ada" else "plain"}
            for name, colour in list(SEATS.items())[:players]
        ],
        "moves": [],
    } | keys


def record_of(*names, **keys):
    data = record(len(names), **keys)
    for player, name in zip(data["players"], names, strict=True):
        player["name"] = name
    return data


class Table:
    """Takes the arguments of `record`. Whatever changes the table returns it, so that calls chain."""

    def __init__(self, players=2, **keys):
        self._take(referee.opening(record_from(record(players, **keys)).setup))

    def _take(self, outcome):
        self.position, self._events = outcome.position, outcome.events

    def board(self, name):
        return self.position.boards[self.position.seat_of(name)]

    def place(self, name, **fields):
        boards = (replace(board, **fields) if board.name == name else board for board in self.position.boards)
        self.position = laid_out(self.position, boards)
        return self

    def holding(self, name, **amounts):
        return self.place(name, holds=replace(self.board(name).holds, **amounts))

    def built(self, name, *systems):
        """Each system is its cards, bottom first: `built("Ada", "farm hut", "dock")`."""
        return self.place(name, systems=tuple(tuple(system.split()) for system in systems))

    def without_cubes(self):
        for name in self.position.setup.names:
            self.holding(name, actions=0)
        return self

    def play(self, *moves):
        for move in moves:
            outcome = referee.play(self.position, move)
            assert isinstance(outcome, referee.Outcome), f"{move} was refused: {outcome}"
            self._take(outcome)
        return self

    def end_round(self):
        return self.without_cubes().play(EndRound())

    def change(self, move, name="Ada"):
        """Plays a move, and gives what it did to one player's quantities, cubes aside."""
        before = self.board(name).holds
        return dict(replace(self.play(move).board(name).holds - before, actions=0).items())

    def refusals(self, move):
        return [refusal.code for refusal in referee.objections(self.position, move)]

    def events(self, kind):
        """Those of the last move."""
        return [event for event in self._events if isinstance(event, kind)]

    @property
    def ada(self):
        return self.board("Ada").holds

    @property
    def ben(self):
        return self.board("Ben").holds

    @property
    def phase(self):
        return self.position.phase

    @property
    def turn(self):
        seat = self.position.turn
        return None if seat is None else self.position.boards[seat].name

    @property
    def ranking(self):
        return ranking_of(self.position)
