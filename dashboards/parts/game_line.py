"""A game in a list: how far it is, the totals and its date."""

from collections.abc import Sequence
from datetime import datetime

from companion.analytics.standing import latest_noted, places_at
from companion.game.steps import Step
from companion.wording.results import headline
from companion.wording.words import Words
from dashboards.parts.marks import player_name
from dashboards.ui.nodes import Node, h


def game_line(words: Words, steps: Sequence[Step], address: str, key: str, remark: str | None = None) -> Node:
    position, ranking = steps[-1].position, steps[-1].ranking
    setup = position.setup
    stage = words("table.round", round=position.round, rounds=setup.rules.rounds)
    if position.phase == "over":
        is_uncounted = ranking.incomplete and not ranking.awaited
        stage = words("count.first") if is_uncounted else headline(words, ranking, over=True)
    shown = latest_noted(steps)
    as_of = None if shown is steps[-1] else words("report.after_round", round=shown.position.round)
    date = setup.played_at and words.date(datetime.fromisoformat(setup.played_at).date())
    totals = (
        h("span", player_name(player), " ", h("b", place.total))
        for player, place in zip(setup.players, places_at(shown), strict=True)
    )
    details = " · ".join(filter(None, (as_of, date, setup.title, remark)))
    return h(
        "a.button.option",
        h("strong", stage),
        h("span.facts", totals),
        h("small", details),
        href=address,
        data_id=key,
    )
