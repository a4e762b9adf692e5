"""What a lesson's file says. docs/notebooks/lessons.md describes each key."""

from typing import Annotated, Literal

from msgspec import Meta, field

from companion.rules.amounts import Amounts, Malformed, NotNegative, Number, Positive, Quantity, Value
from companion.rules.moves import Move, Source
from companion.rules.position import Position
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS
from companion.rules.values import Rules

LEARNER = 0  # the seat
FORMAT = 1
Text = dict[str, str] | str  # by language, or one for all
Moves = Annotated[tuple[Move, ...], Meta(min_length=1)]
Measure = Literal[Quantity, "total", "cards"]


class StagedSeat(Value, frozen=True):
    name: str
    civilization: str = "lamplighters"  # its ability matters least
    holds: Amounts | None = None  # without it, what a game starts with
    hand: tuple[str, ...] = ()
    systems: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()
    advisor: str | None = None
    activated: tuple[Source, ...] = ()
    attacked: tuple[str, ...] = ()


class Scene(Value, frozen=True):
    """Seats with pieces of the practice box, or a game's record after one of its moves."""

    seats: Annotated[tuple[StagedSeat, ...], Meta(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)] = ()
    round: Positive = 1
    offer: tuple[str, ...] = ()
    rules: Rules = field(default_factory=Rules)
    played: tuple[Move, ...] = ()  # made before the learner arrives
    game: str | None = None  # a file, from the lesson's folder
    move: NotNegative | None = None
    hands: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 (msgspec copies the default)


class ReachedScene(Scene, frozen=True, kw_only=True):
    """A game's scene, once its record has been read."""

    position: Position


class Bound(Value, frozen=True):
    of: Measure
    at_least: Number | None = None
    at_most: Number | None = None
    player: str | None = None  # without it, the learner

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None:
            raise Malformed("no_bound")


class Goal(Value, frozen=True):
    reach: tuple[Bound, ...] = ()
    on_top: tuple[str, ...] = ()
    outcome: Literal["win", "play_on"] | None = None


class Dial(Value, frozen=True):
    player: str
    of: Quantity
    least: Number = 0
    most: Number = 9


class WhatIf(Value, frozen=True):
    """The change that an exercise's notebook invites."""

    player: str
    of: Quantity
    value: Number


class Note(Value, frozen=True):
    """Where editions differ, or the rule is our reading."""

    origin: Literal["published", "ours"]
    text: Text


class Titled(Value, frozen=True, kw_only=True, tag_field="kind"):
    id: str
    title: Text
    text: Text
    notes: tuple[Note, ...] = ()


class Staged(Titled, frozen=True, kw_only=True):
    table: Scene


class Explore(Staged, frozen=True, kw_only=True, tag="explore"):
    """Something to read and to play with. Nothing is judged."""

    dials: tuple[Dial, ...] = ()
    shows: Literal["total", "next_round", "ladder"] | None = None
    tries: tuple[Move, ...] = ()


class Task(Staged, frozen=True, kw_only=True):
    hint: Text
    why: Text


class Exercise(Task, frozen=True, kw_only=True, tag="exercise"):
    task: Text
    goal: Goal
    moves: Positive | None = None  # without it, the round is played to its end
    solution: Moves
    what_if: WhatIf | None = None


class Quiz(Task, frozen=True, kw_only=True, tag="quiz"):
    """Which of these moves is legal? The engine knows, so the file doesn't say."""

    options: Moves


class Tips(Value, frozen=True):
    swap: Text
    discard: Text
    start: Text
    end: Text
    rounds: Annotated[tuple[Text, ...], Meta(min_length=1)]  # the last serves any later round


class Guided(Titled, frozen=True, kw_only=True, tag="game"):
    """A dealt game. It is solved by playing it to its end, whoever wins."""

    bot: Literal["random", "greedy", "search"]
    seed: str
    rules: Rules = field(default_factory=Rules)
    tips: Tips


Page = Explore | Exercise | Quiz | Guided


class Lesson(Value, frozen=True):
    title: Text
    summary: Text
    pages: Annotated[tuple[Page, ...], Meta(min_length=1)]
    puzzles: bool = False
    format: Positive = FORMAT

    @property
    def tasks(self) -> list[str]:
        """The ids of the pages that can be solved."""
        return [page.id for page in self.pages if not isinstance(page, Explore)]
