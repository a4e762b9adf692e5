"""The coach's dialogs: a hint during the game, and the review after it."""

from functools import partial

from companion.errors import Stale
from companion.practice.coach import NO_DIFFERENCE, Advice
from companion.practice.moves import Discard, PracticeMove, Swap
from companion.rules.position import Position
from companion.wording.log import describe_aimed, describe_events
from companion.wording.names import piece_name
from companion.wording.words import Words
from dashboards.pages.practice.session import PracticeSession, make
from dashboards.pages.table.table import Table
from dashboards.parts.verdict import verdict_card
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint

_HINTS = 3
_PLANNED_MOVES_SHOWN = 2


def _line(words: Words, before: Position, move: PracticeMove) -> str:
    cards = before.setup.cards
    if isinstance(move, Discard):
        return words("coach.discard", card=piece_name(words, cards[move.card]))
    if isinstance(move, Swap):
        names = words.all_of(piece_name(words, cards[card]) for card in move.cards)
        return words("coach.swap", cards=names) if names else words("practice.keep")
    return describe_aimed(words, before, move)


def _points(words: Words, key: str, points: float) -> str:
    return words(key, points=words.decimal(points))


def _why(words: Words, advice: Advice) -> Content:
    reasons = [words(f"coach.reason.{reason}", count=advice.points) for reason in advice.reasons]
    plan = "; ".join(_line(words, before, move) for before, move in advice.then[:_PLANNED_MOVES_SHOWN])
    changes = describe_events(words, advice.outcome.position, advice.outcome.events)
    return [
        h("small", " · ".join(changes)) if changes else None,
        h("span.says", words("coach.because", reasons=words.all_of(reasons))) if reasons else None,
        h("span.says", words("coach.total_falls", count=-advice.points)) if advice.points < 0 else None,
        h("span.says", words("coach.then", plan=plan)) if plan else None,
        None if reasons or plan else h("span.says", words("coach.little")),
    ]


def _hint_dialog(table: Table, practice: PracticeSession, ui: Frame) -> DialogView:
    words, title = ui.words, ui.words("practice.hint")
    if practice.hint.revision != practice.game.revision:
        raise Stale("gone")
    if practice.hint.answer is None:
        return DialogView(title, h("p", words("coach.thinking"), role="status"))
    options = []
    for place, advice in enumerate(practice.hint.answer[:_HINTS]):
        standing = words("coach.as_good" if place else "coach.best")
        if advice.behind > NO_DIFFERENCE:
            standing = _points(words, "coach.behind", advice.behind)
        content = [
            h("strong", _line(words, table.position, advice.move)),
            _why(words, advice),
            h("small", standing),
        ]
        tap = partial(make, table, advice.move)
        options.append(
            ui.button(f"hint.{place}", content, tap, "option", commits=True, shortcut=str(place + 1))
        )
    return DialogView(title, [h(".options", options), hint(words("coach.hint_note"))])


def open_hint(table: Table, practice: PracticeSession) -> None:
    table.open(partial(_hint_dialog, table, practice))
    practice.ask_for_hint()


def _review_dialog(practice: PracticeSession, ui: Frame) -> DialogView:
    words, title, review = ui.words, ui.words("coach.review"), practice.review.answer
    if practice.review.revision != practice.game.revision:
        raise Stale("gone")
    if review is None:
        return DialogView(title, h("p", words("coach.reviewing"), role="status"))
    card = partial(verdict_card, words, practice.game.steps)
    cards = [
        card(
            verdict,
            f"review.{place}",
            ui.button(
                f"review.again.{place}",
                words("coach.again"),
                partial(practice.try_again, verdict.move),
                commits=True,
            ),
        )
        for place, verdict in enumerate(review.costliest)
    ]
    body = [
        None if cards else h("p", words("review.nothing"), data_id="review.none"),
        h("ol.decisions", cards, card(review.best, "review.best") if review.best else None),
        hint(words("coach.review_note")),
    ]
    return DialogView(title, body)


def _open_review(table: Table, practice: PracticeSession) -> None:
    table.open(partial(_review_dialog, practice))
    practice.ask_for_review()


def review_button(ui: Frame, table: Table, practice: PracticeSession) -> Node:
    return ui.button(
        "ending.review", ui.words("coach.review"), partial(_open_review, table, practice), "primary.large"
    )
