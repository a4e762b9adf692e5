"""The end of a game tracked by rounds asks for what is missing, and for no more."""

from functools import partial

from companion.game.amendment import Amendment
from companion.game.tracking import ending_is_disproved, unstated
from companion.rules.amounts import RESOURCES
from companion.rules.position import Position
from companion.rules.scoring import Ranking
from companion.wording.log import describe_ending
from dashboards.pages.table.dialogs.amend import preview
from dashboards.pages.table.rounds.numbers import Entered, Number, number_rows, statement
from dashboards.pages.table.rounds.stating import state
from dashboards.pages.table.rounds.tracks import tracks
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint

_TYPED: tuple[Number, ...] = ("card_vp", *RESOURCES)


def asked_of(ranking: Ranking) -> list[list[str]]:
    """For each seat. Resources wait until the totals are known, since only then is anyone level."""
    has_totals = all(set(score.missing) <= set(RESOURCES) for score in ranking.scores)
    return [
        [each for each in score.missing if has_totals or each not in RESOURCES] for score in ranking.scores
    ]


def is_tie(ranking: Ranking) -> bool:
    return any(number in RESOURCES for numbers in asked_of(ranking) for number in numbers)


def doubted_ending(ui: Frame, table: Table, position: Position) -> Node | None:
    """Stating a number never reopens a game, so one that ended on a slip of the finger needs a way back."""
    if not ending_is_disproved(position):
        return None
    ended = next(step for step in table.steps if step.position.ended_by)
    reopen = None
    if table.allows.amendments and table.role.kind != "watcher":
        tap = partial(preview, table, Amendment(ended.number - 1, 1))
        reopen = ui.button("ending.reopen", ui.words("rounds.reopen"), tap)
    text = ui.words("rounds.no_collapse", collapse_at=position.setup.rules.collapse_at)
    return h(".banner", h("span", text), reopen, data_key="doubted")


def last_numbers(ui: Frame, table: Table, position: Position) -> Node:
    words, players, asked = ui.words, position.setup.players, asked_of(table.steps[-1].ranking)
    nothing: list[Entered] = [{} for _ in players]
    draft = table.page_draft("last-numbers", nothing, list[Entered])
    waited_for = [seat for seat, numbers in enumerate(asked) if numbers]
    mine = [seat for seat in waited_for if table.role.moves_for(seat)]
    typed = [[number for number in _TYPED if number in numbers] for numbers in asked]
    is_level = is_tie(table.steps[-1].ranking)
    # A track stays until everyone's last number is in, so that nothing shifts under a finger.
    ended = next(step.position for step in table.steps if step.position.ended_by)
    tapped = [() if is_level else tuple(unstated(board)) for board in ended.boards]
    shown = [
        seat for seat in range(len(players)) if table.role.moves_for(seat) and (asked[seat] or tapped[seat])
    ]

    def save() -> None:
        entered = {
            seat: {n: draft.values[seat][n] for n in typed[seat] if n in draft.values[seat]} for seat in mine
        }
        if not any(entered.values()):
            return table.screen.tell(words("rounds.nothing_entered"))
        sets = [statement(players[seat].name, numbers) for seat, numbers in entered.items() if numbers]
        return state(table, position.round, sets, Extras(drafts=(draft,)), table.page_drafts.clear)

    cards = (
        h(
            f"section.round-card.c-{players[seat].colour}",
            h("header", h("strong", player_name(players[seat]))),
            tracks(ui, table, f"round.{seat}", position, seat, tapped[seat]),
            h(
                ".last-numbers",
                number_rows(ui, table, f"last.{seat}", position, seat, typed[seat], draft.values[seat]),
            ),
            data_key=seat,
        )
        for seat in shown
    )
    hints = [
        "rounds.tracks_hint" if any(tapped[seat] for seat in shown) else None,
        "rounds.level_hint"
        if is_level
        else "rounds.card_points_hint"
        if any(typed[seat] for seat in mine)
        else None,
    ]
    others = words.all_of(players[seat].name for seat in waited_for if seat not in mine)
    waiting = others and words("resolve.waiting", names=others)
    return h(
        "section.result.asking",
        h(
            "h2",
            words("rounds.level" if is_level else "rounds.last_numbers") if mine else waiting,
            data_id="result.headline",
        ),
        hint(describe_ending(words, position)),
        hint(" ".join(map(words, filter(None, hints)))) if shown else None,
        h(".round-cards", cards),
        h(
            ".start",
            ui.button(
                "last.save", words("control.save"), save, "primary.large", commits=True, shortcut="Enter"
            ),
        )
        if any(typed[seat] for seat in mine)
        else None,
        hint(waiting) if mine and waiting else None,
        data_key="asking",
    )
