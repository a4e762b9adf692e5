"""Checks that a well-typed page also makes sense, and names the place where it doesn't."""

import re
from collections.abc import Iterator

from companion.errors import CompanionError, InvalidRecord, Refused, failure_sentence
from companion.formats.consistency import checked_setup
from companion.formats.validation import Path, quoted, unknown
from companion.lessons.attempt import solved
from companion.lessons.pages import Exercise, Explore, Goal, Guided, Lesson, Page, Quiz, Staged, Text
from companion.lessons.scenes import moves_of, pieces_of, setup_of, staged
from companion.lessons.texts import PIECE, piece_names
from companion.practice.box import practice_box
from companion.rules.amounts import QUANTITIES, Quantity
from companion.rules.moves import names_in
from companion.rules.ranges import within_range
from companion.rules.referee import objections
from companion.wording.words import DEFAULT_LANGUAGE, words_in

_ID = re.compile(r"[a-z0-9-]{1,24}")  # it goes in an address and a cookie


def texts_in(lesson: Lesson) -> Iterator[tuple[Text, Path]]:
    yield lesson.title, ("title",)
    yield lesson.summary, ("summary",)
    for number, page in enumerate(lesson.pages):
        for key in ("title", "text", "task", "hint", "why"):
            if hasattr(page, key):
                yield getattr(page, key), ("pages", number, key)
        yield from ((note.text, ("pages", number, "notes", index)) for index, note in enumerate(page.notes))
        if isinstance(page, Guided):
            tips = page.tips
            texts = (tips.swap, tips.discard, tips.start, tips.end, *tips.rounds)
            yield from ((text, ("pages", number, "tips")) for text in texts)


def _check_text(text: Text, path: Path) -> None:
    if DEFAULT_LANGUAGE not in text:
        raise InvalidRecord("missing_key", {"name": quoted(DEFAULT_LANGUAGE)}, path)
    for language, wording in text.items():
        for piece in PIECE.findall(wording):
            if piece not in piece_names():
                raise unknown("lesson.unknown_piece", piece, piece_names(), (*path, language))


def _players_named(page: Staged) -> Iterator[tuple[str, Path]]:
    for number, seat in enumerate(page.table.seats):
        yield from ((name, ("table", "seats", number, "attacked")) for name in seat.attacked)
    for key, moves in (moves_of(page) | {"table.played": page.table.played}).items():
        yield from ((name, (key, n)) for n, move in enumerate(moves) for name in names_in(move).values())
    if isinstance(page, Explore):
        yield from ((dial.player, ("dials", number)) for number, dial in enumerate(page.dials))
    if isinstance(page, Exercise):
        yield from ((bound.player, ("goal", "reach")) for bound in page.goal.reach if bound.player)


def _amounts_set(page: Staged) -> Iterator[tuple[Quantity, int, Path]]:
    for number, seat in enumerate(page.table.seats):
        if seat.holds is not None:
            yield from ((of, seat.holds[of], ("table", "seats", number, "holds", of)) for of in QUANTITIES)
    for number, dial in enumerate(page.dials if isinstance(page, Explore) else ()):
        yield from ((dial.of, end, ("dials", number)) for end in (dial.least, dial.most))


def _check_scene(page: Staged, path: Path) -> None:
    box, names = practice_box(), [seat.name for seat in page.table.seats]
    for (kind, piece), place in pieces_of(page):
        if piece not in box.of(kind):
            raise unknown("lesson.unknown_piece", piece, box.of(kind), (*path, *place))
    for name, place in _players_named(page):
        if name not in names:
            raise unknown("unknown_player", name, names, (*path, *place))
    for quantity, amount, place in _amounts_set(page):
        if within_range(page.table.rules, quantity, amount) != amount:
            raise InvalidRecord("lesson.impossible", {"value": amount}, (*path, *place))
    try:
        checked_setup(setup_of(page))
        position = staged(page).position
    except (InvalidRecord, Refused) as error:
        raise InvalidRecord(
            "lesson.unplayable", {"cause": failure_sentence(words_in(), error)}, (*path, "table")
        ) from None
    if isinstance(page, Quiz) and (legal := sum(not objections(position, m) for m in page.options)) != 1:
        raise InvalidRecord("lesson.one_legal", {"found": legal}, (*path, "options"))


def _check_solution(page: Exercise, path: Path) -> None:
    try:
        reached = solved(page).verdict
    except CompanionError as error:
        raise InvalidRecord("lesson.unplayable", {"cause": str(error)}, path) from None
    if not reached:
        raise InvalidRecord("lesson.unsolved", path=path)


def _check_page(page: Page, taken: set[str], path: Path) -> None:
    if not _ID.fullmatch(page.id) or page.id in taken:
        raise InvalidRecord("lesson.id", {"name": quoted(page.id)}, (*path, "id"))
    taken.add(page.id)
    if isinstance(page, Exercise) and page.goal == Goal():
        raise InvalidRecord("lesson.no_goal", path=(*path, "goal"))
    if isinstance(page, Staged):
        _check_scene(page, path)
    if isinstance(page, Exercise):
        _check_solution(page, (*path, "solution"))


def check_lesson(lesson: Lesson, taken: set[str]) -> None:
    """`taken` gathers the ids of the whole course."""
    for text, path in texts_in(lesson):
        _check_text(text, path)
    for number, page in enumerate(lesson.pages):
        _check_page(page, taken, ("pages", number))
