"""Checks that a well-typed page also makes sense, and names the place where it doesn't."""

import re
from collections.abc import Iterable, Iterator

from companion.errors import CompanionError, InvalidRecord, Refused, failure_sentence
from companion.formats.consistency import checked_setup
from companion.formats.validation import Path, quoted, unknown
from companion.lessons.attempt import Attempt
from companion.lessons.pages import (
    Exercise,
    Explore,
    Goal,
    Guided,
    Page,
    Quiz,
    ReachedScene,
    Staged,
    Text,
    Titled,
)
from companion.lessons.scenes import moves_of, pieces_of, setup_of, staged
from companion.lessons.texts import PIECE, piece_names
from companion.practice.box import practice_box
from companion.rules.amounts import QUANTITIES, Quantity
from companion.rules.moves import Move, Transform, names_in
from companion.rules.ranges import within_range
from companion.rules.referee import objections
from companion.rules.values import Rules
from companion.wording.words import DEFAULT_LANGUAGE, languages, words_in

_ID = re.compile(r"[a-z0-9-]{1,24}")  # it goes in an address and a cookie


def texts_in(page: Page) -> Iterator[tuple[Text, Path]]:
    for key in ("title", "text", "task", "hint", "why"):
        if hasattr(page, key):
            yield getattr(page, key), (key,)
    yield from ((note.text, ("notes", index)) for index, note in enumerate(page.notes))
    if isinstance(page, Guided):
        tips = page.tips
        yield from (
            (text, ("tips",)) for text in (tips.swap, tips.discard, tips.start, tips.end, *tips.rounds)
        )


def _unknown_piece(page: Titled | None, piece: str, known: Iterable[str], path: Path) -> InvalidRecord:
    is_real = isinstance(page, Staged) and isinstance(page.table, ReachedScene)
    return unknown("lesson.not_in_game" if is_real else "lesson.unknown_piece", piece, known, path)


def check_text(text: Text, path: Path, page: Titled | None = None) -> None:
    by_language = {DEFAULT_LANGUAGE: text} if isinstance(text, str) else text
    if DEFAULT_LANGUAGE not in by_language:
        raise InvalidRecord("missing_key", {"name": quoted(DEFAULT_LANGUAGE)}, path)
    spoken = {language.partition("-")[0] for language in languages()}
    for language, wording in by_language.items():
        if language not in spoken:
            raise unknown("unknown_key", language, sorted(spoken), path, guess=True)
        for piece in PIECE.findall(wording):
            if piece not in (names := piece_names(words_in(), page)):
                raise _unknown_piece(page, piece, names, path if isinstance(text, str) else (*path, language))


def _moves_in(page: Staged) -> Iterator[tuple[Move, Path]]:
    for key, moves in (moves_of(page) | {"table.played": page.table.played}).items():
        yield from ((move, (key, number)) for number, move in enumerate(moves))


def _players_named(page: Staged) -> Iterator[tuple[str, Path]]:
    for number, seat in enumerate(page.table.seats):
        yield from ((name, ("table", "seats", number, "attacked")) for name in seat.attacked)
    for move, place in _moves_in(page):
        yield from ((name, place) for name in names_in(move).values())
    if isinstance(page, Explore):
        yield from ((dial.player, ("dials", number)) for number, dial in enumerate(page.dials))
    if isinstance(page, Exercise):
        yield from (
            (bound.player, ("goal", "reach")) for bound in page.goal.reach if bound.player is not None
        )
    if isinstance(page, Exercise) and page.what_if:
        yield page.what_if.player, ("what_if",)


def _amounts_set(page: Staged) -> Iterator[tuple[Quantity, int, Path]]:
    for number, seat in enumerate(page.table.seats):
        if seat.holds is not None:
            yield from ((of, seat.holds[of], ("table", "seats", number, "holds", of)) for of in QUANTITIES)
    for number, dial in enumerate(page.dials if isinstance(page, Explore) else ()):
        yield from ((dial.of, end, ("dials", number)) for end in (dial.least, dial.most))
    if isinstance(page, Exercise) and page.what_if:
        yield page.what_if.of, page.what_if.value, ("what_if",)


def check_amount(rules: Rules, quantity: Quantity, amount: int, path: Path) -> None:
    if within_range(rules, quantity, amount) != amount:
        raise InvalidRecord("lesson.impossible", {"value": amount}, path)


def _check_dials(page: Explore, path: Path) -> None:
    moved = [(dial.player, dial.of) for dial in page.dials]
    for number, dial in enumerate(page.dials):
        if dial.least >= dial.most or moved[number] in moved[:number]:
            raise InvalidRecord("lesson.dial", path=(*path, "dials", number))


def _check_scene(page: Staged, path: Path) -> None:
    scene = page.table
    real = scene.position.setup if isinstance(scene, ReachedScene) else None
    if real is None and (not scene.seats or scene.hands or scene.move is not None or scene.game is not None):
        raise InvalidRecord("lesson.game_or_seats", path=(*path, "table"))
    box, names = real or practice_box(), real.names if real else [seat.name for seat in scene.seats]
    for (kind, piece), place in pieces_of(page):
        if piece not in box.of(kind):
            raise _unknown_piece(page, piece, box.of(kind), (*path, *place))
    for name, place in _players_named(page):
        if name not in names:
            raise unknown("unknown_player", name, names, (*path, *place))
    for move, place in _moves_in(page):
        if isinstance(move, Transform) and (move.card is None) == (move.gain is None):
            raise InvalidRecord("card_or_gain", path=(*path, *place))
    for quantity, amount, place in _amounts_set(page):
        check_amount((real or scene).rules, quantity, amount, (*path, *place))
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
    attempt = Attempt(page)
    if attempt.verdict:
        raise InvalidRecord("lesson.already_met", path=(*path, "goal"))
    for number, move in enumerate(page.solution):
        if attempt.verdict:
            raise InvalidRecord("lesson.solved_sooner", {"moves": number}, (*path, "solution"))
        if attempt.verdict is False:
            break
        try:
            attempt.play(move)
        except CompanionError as error:
            raise InvalidRecord("lesson.unplayable", {"cause": str(error)}, (*path, "solution")) from None
    if not attempt.verdict:
        is_cut_short = attempt.verdict is None and page.moves is None
        problem = "lesson.round_goes_on" if is_cut_short else "lesson.unsolved"
        raise InvalidRecord(problem, {"cause": attempt.describe_shortfalls(words_in())}, (*path, "solution"))


def check_page(page: Page, taken: set[str], path: Path) -> None:
    """`taken` gathers the ids of the whole course."""
    if not _ID.fullmatch(page.id) or page.id in taken:
        raise InvalidRecord("lesson.id", {"name": quoted(page.id)}, (*path, "id"))
    taken.add(page.id)
    for text, place in texts_in(page):
        check_text(text, (*path, *place), page)
    if isinstance(page, Exercise) and page.goal == Goal():
        raise InvalidRecord("lesson.no_goal", path=(*path, "goal"))
    if isinstance(page, Explore):
        _check_dials(page, path)
    if isinstance(page, Staged):
        _check_scene(page, path)
    if isinstance(page, Exercise):
        _check_solution(page, path)
