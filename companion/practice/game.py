"""A practice game between a person, in the first seat, and bots."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import msgspec
from msgspec.structs import replace

from companion.errors import CompanionError, Stale
from companion.formats.record import Record
from companion.game.entries import now
from companion.game.made_up import PRACTICE_PREFIX
from companion.game.steps import Step, first_step
from companion.library.failures import storage_errors
from companion.library.practice import PracticeRows
from companion.practice import dealer
from companion.practice.bots import bot_named
from companion.practice.box import practice_box
from companion.practice.match import Match, drawn_setup
from companion.practice.moves import PracticeMove
from companion.practice.reviewing.verdicts import Review, review_of
from companion.rules.amounts import Value
from companion.rules.position import Position
from companion.rules.setup import NO_PIECES, Setup
from companion.rules.values import Rules
from companion.wording.words import DEFAULT_LANGUAGE, words_in

PERSON = 0


class Opening(Value, frozen=True):
    setup: Setup  # with the whole deck, so that a later practice box changes no stored game
    seed: str
    bot: str


def new_opening(
    names: Sequence[str], bot: str, rules: Rules, seed: str | None = None, language: str = DEFAULT_LANGUAGE
) -> Opening:
    seed = seed or secrets.token_hex(16)
    first = Random(f"first {seed}").randrange(len(names))
    setup = drawn_setup(practice_box(language), names, rules, seed)
    return Opening(replace(setup, first_player=names[first], played_at=now()), seed, bot)


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


class PracticeGame:
    """With `rows`, every move is stored before it counts."""

    def __init__(
        self,
        opening: Opening,
        moves: Sequence[PracticeMove] = (),
        rows: PracticeRows | None = None,
        game_id: str = "",
    ) -> None:
        self.setup, self.steps = opening.setup, [first_step(opening.setup)]
        self.opening, self.id, self._rows = opening, game_id or secrets.token_hex(6), rows
        self.revision = 0
        self._show(Match(opening.setup, opening.seed, moves))

    @classmethod
    def start(
        cls, opening: Opening, rows: PracticeRows | None, moves: Sequence[PracticeMove] = ()
    ) -> "PracticeGame":
        return cls(opening, moves, rows, "" if rows is None else rows.add(_encoded(opening), _encoded(moves)))

    @classmethod
    def resume(cls, rows: PracticeRows, game_id: str) -> "PracticeGame":
        with storage_errors(rows.database.path):
            opening = msgspec.json.decode(rows.read(game_id).opening, type=Opening)
        game = cls(opening, (), rows, game_id)
        game.refresh()
        return game

    def _places_in_match(self) -> dict[int, int]:
        """By the number of each move of the record. The match also has the secret ones."""
        public = (place for place, move in enumerate(self.match.moves) if dealer.public_move(move))
        return dict(enumerate(public, 1))

    def again_from(self, number: int) -> "PracticeGame":
        """Another game with the same cards, at the moment before the record's move `number`."""
        return PracticeGame.start(
            self.opening, self._rows, self.match.moves[: self._places_in_match()[number]]
        )

    def persons_review(self) -> Callable[[], Review]:
        """The work of making it, which needs nothing more of this game. Here the whole hand is known."""
        hands = {number: self.match.deals[at].hands[PERSON] for number, at in self._places_in_match().items()}
        return partial(review_of, self.steps, PERSON, NO_PIECES, hands=hands)

    @property
    def position(self) -> Position:
        return self.steps[-1].position

    def refresh(self) -> None:
        if self._rows is None or self._rows.revision(self.id) == self.revision > 0:
            return
        row = self._rows.read(self.id)
        with storage_errors(self._rows.database.path):
            moves = msgspec.json.decode(row.moves, type=list[PracticeMove])
        if (moves, row.revision) != (self.match.moves, self.revision):
            self.revision = row.revision
            self._show(Match(self.setup, self.opening.seed, moves))

    def _show(self, match: Match) -> None:
        self.match = match
        heard = [
            (move, deal)
            for move, deal in zip(map(dealer.public_move, match.moves), match.deals[1:], strict=True)
            if move
        ]
        steps = self.steps[:1]
        for number, (move, deal) in enumerate(heard, 1):
            is_known = number < len(self.steps) and self.steps[number].position is deal.position
            steps.append(
                self.steps[number] if is_known else Step(number, move, None, deal.position, deal.events)
            )
        self.steps = steps

    def _commit_match(self, match: Match) -> None:
        if self._rows is not None:
            self._rows.write(self.id, _encoded(match.moves), self.revision)
        self.revision += 1
        self._show(match)

    def _is_persons(self, number: int) -> bool:
        """The person also ends each round, to have time to look."""
        deal = self.match.deals[number]
        return deal.mover == PERSON or (deal.position.phase == "end" and not deal.dues)

    @property
    def waits_for_bot(self) -> bool:
        return self.match.deal.mover is not None and not self._is_persons(-1)

    @property
    def persons_moves(self) -> list[int]:
        return [number for number in range(len(self.match.moves)) if self._is_persons(number)]

    def bots_move(self) -> Callable[[], PracticeMove]:
        """The thinking, which needs nothing more of this game and so may go to another thread."""
        return partial(bot_named(self.opening.bot).choose, self.match.view())

    def play(self, moves: Sequence[PracticeMove], against: int) -> None:
        """Stops early if a move leaves cards to discard: those come before the rest."""
        self.refresh()
        if against != self.revision:
            raise Stale
        match = self.match.copy()
        for move in moves:
            match.play(move)
            if match.deal.dues:
                break
        self._commit_match(match)

    def undo(self, against: int) -> None:
        """Takes back the person's latest move, and the bots' answers to it."""
        if against != self.revision:
            raise Stale
        if not self.persons_moves:
            raise CompanionError("nothing_to_undo")
        self._commit_match(self.match.copy(self.persons_moves[-1]))

    @property
    def record(self) -> Record:
        return self.match.record(id=PRACTICE_PREFIX + self.id, title=words_in()("practice.record_title"))
