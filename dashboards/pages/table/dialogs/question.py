"""A refusal that rests on a doubtful number, or on a half-known piece, asked as a question."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.game.entries import Play
from companion.inference.blame import Blame
from companion.rules.amounts import Amounts
from companion.rules.moves import Set
from companion.rules.ranges import within_range
from dashboards.pages.table.dialogs.blame_label import blame_label
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.ui.controls import group
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h

Attempt = Callable[[Play, Extras], None]
_MORE_OFFERED = 3


def _after(first: Play, play: Play) -> Play:
    return Play((*first.moves, *play.moves), play.pieces.including(first.pieces))


def question_view(ui: Frame, table: Table, play: Play, extras: Extras, attempt: Attempt) -> Content:
    words, (numbers, pieces) = ui.words, table.questions(play)

    def state(statement: Set) -> None:
        attempt(_after(Play((statement,)), play), extras)

    def learn(blame: Blame) -> None:
        lesson, edits = table.lesson(blame.ref, blame.piece)
        attempt(_after(lesson, play), edits.plus(extras))

    asked = []
    for index, statement in enumerate(numbers):
        wanted = Amounts(**statement.holds)
        yes = ui.button(
            f"question.yes.{index}",
            words("doubt.yes"),
            partial(state, statement),
            "primary",
            commits=True,
            shortcut=None if index else "Enter",
        )
        others = []
        if len(statement.holds) == 1 and not index:
            ((quantity, least),) = statement.holds.items()
            for more in range(least + 1, least + 1 + _MORE_OFFERED):
                higher = replace(statement, holds={quantity: more})
                if within_range(table.setup.rules, quantity, more) == more and not table.objections(
                    _after(Play((higher,)), play)
                ):
                    others.append(
                        ui.button(
                            f"question.more.{more}",
                            words.amount(quantity, more),
                            partial(state, higher),
                            "chip",
                            commits=True,
                        )
                    )
        held = words.amounts(wanted) if wanted else words.amount(next(iter(statement.holds)), 0)
        question = h(
            "h3", words("doubt.has", player=statement.player, amounts=held), data_id=f"question.{index}"
        )
        asked.append(h(".question", question, h(".chips", yes, others)))
    buttons = [
        ui.button(
            f"question.{each.moment}.{each.ref[1]}",
            blame_label(words, table, each),
            partial(learn, each),
            "option",
            commits=True,
        )
        for each in pieces
    ]
    return [asked, group(words("doubt.card_allows"), h(".options", buttons)) if buttons else None]
