"""What the bundled course promises, proved on the engine."""

import pytest
from msgspec.structs import replace

from companion.lessons.attempt import Attempt, solved
from companion.lessons.checks import texts_in
from companion.lessons.course import course
from companion.lessons.goals import verdict
from companion.lessons.pages import LEARNER, Exercise, Explore, Quiz
from companion.lessons.scenes import played_out, staged
from companion.lessons.search import Search
from companion.lessons.texts import PIECE, told
from companion.practice.box import practice_box
from companion.rules import choices
from companion.rules.definitions import KINDS
from companion.rules.moves import Action, Build, Mulligan, Transform, player_of, verb_of
from companion.rules.referee import objections
from companion.rules.refusals import CODES
from companion.wording.words import words_in

LESSONS = [lesson for lesson in course().values() if not lesson.puzzles]
PAGES = [page for lesson in LESSONS for page in lesson.pages]
EXERCISES = [page for page in PAGES if isinstance(page, Exercise)]
PUZZLES = [page for lesson in course().values() if lesson.puzzles for page in lesson.pages]


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.id)


def can_fail(page, situation):
    decided = verdict(page, situation)
    if decided is not None:
        return not decided
    return any(can_fail(page, after) for _, after in situation.continuations())


@each(EXERCISES + PUZZLES)
def test_the_solution_works_whatever_the_others_reply(page):
    attempt = solved(page)
    assert attempt.verdict is True
    situation, search = staged(page), Search(page)
    for step in attempt.steps[1:]:
        assert search.can_force(situation)
        situation = played_out(situation, [step.move])


@each(EXERCISES)
def test_not_every_legal_first_move_works(page):
    start = Attempt(page).situation
    assert verdict(page, start) is None
    assert can_fail(page, start)
    assert len(Search(page).winning_moves(start)) < len(list(start.continuations()))


@each(PUZZLES)
def test_a_puzzle_has_one_winning_first_move(page):
    def anywhere(move):
        return replace(move, system=1) if isinstance(move, Build) else move

    assert page.goal.outcome == "win"
    assert set(map(anywhere, Search(page).winning_moves(staged(page)))) == {anywhere(page.solution[0])}


@each(EXERCISES + PUZZLES)
def test_the_search_tries_every_move_that_the_engine_allows_the_hand(page):
    situation = staged(page)
    for step in solved(page).steps[1:]:
        name, hand = situation.position.boards[situation.mover].name, situation.hands[situation.mover]
        allowed = {
            move
            for move in choices.legal(situation.position)
            if player_of(move) in (name, None)
            and not isinstance(move, Mulligan)
            and (not isinstance(move, Build | Transform) or move.card in hand)
        }
        assert {move for move, _ in situation.continuations()} == allowed
        situation = played_out(situation, [step.move])


@each(PUZZLES)
def test_a_puzzle_hides_no_card(page):
    start = staged(page)
    assert [board.holds.hand for board in start.position.boards] == [len(hand) for hand in start.hands]
    assert start.mover == LEARNER


def test_there_are_ten_puzzles_or_more():
    assert len(PUZZLES) >= 10


def test_the_first_six_lessons_each_have_dials_and_three_exercises():
    for number in range(1, 7):
        lesson = course()[number]
        assert len(lesson.tasks) >= 3
        assert any(isinstance(page, Explore) and page.dials for page in lesson.pages)


def test_every_action_is_played_in_some_solution():
    played = {verb_of(move) for page in EXERCISES for move in page.solution}
    assert played == {*map(verb_of, Action.__subclasses__()), "resolve", "end_round"}


def test_some_quiz_shows_each_refusal_that_a_table_can_meet():
    quizzes = [(page, staged(page).position) for page in PAGES if isinstance(page, Quiz)]
    shown = {
        refusal.code
        for page, position in quizzes
        for move in page.options
        for refusal in objections(position, move)[:1]
    }
    assert set(CODES) - shown == {"adjust.out_of_range", "set.out_of_range"}  # typing slips, not rules


def test_every_text_is_in_czech_too_and_names_the_same_pieces():
    for lesson in course().values():
        in_pages = (found for page in lesson.pages for found in texts_in(page))
        for text, place in [(lesson.title, "title"), (lesson.summary, "summary"), *in_pages]:
            assert text.keys() == {"en", "cs"} and text["cs"] != text["en"], place
            assert sorted(PIECE.findall(text["cs"])) == sorted(PIECE.findall(text["en"])), place


def test_a_text_takes_the_boxs_words_but_a_cards_name_stays():
    text = {"en": "Transform {night-market} for ships."}
    assert told(words_in("en-box"), text) == "Exploit Night Market for fleet."
    assert told(words_in("cs"), text) == "Transform Noční trh for ships."


def test_the_czech_box_renames_every_piece_and_changes_nothing_else():
    for kind in KINDS:
        english, czech = practice_box().of(kind), practice_box("cs").of(kind)
        assert len(
            {piece.name for piece in czech.values()} - {piece.name for piece in english.values()}
        ) == len(english)
        assert {key: replace(piece, name=english[key].name) for key, piece in czech.items()} == english
