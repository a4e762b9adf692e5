"""The report's panels: the result, the findings, a chart's frame, the cards' accounts and the corrections."""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from companion.analytics.accounts import Account
from companion.analytics.finding_sentences import describe_finding, describe_limit, describe_step
from companion.analytics.findings import is_final
from companion.analytics.outputs import minutes_played
from companion.analytics.standing import (
    UNKNOWN,
    latest_noted,
    ranked_places,
    standing_headline,
    standing_remarks,
)
from companion.analytics.tallies import Tallies
from companion.game.made_up import uses_practice_box
from companion.game.steps import Step
from companion.wording.log import describe_ending, describe_events
from companion.wording.names import piece_name
from companion.wording.words import Words
from dashboards.pages.report.chart_list import CHARTS
from dashboards.pages.report.screen import Report
from dashboards.parts.marks import amount_marks, dotted, player_name
from dashboards.parts.scores import ladder
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

_SYMBOLS = {"lead": "flag", "margin": "loyalty", "swing": "trade", "piece": "vp", "waste": "tools"}


def _facts(words: Words, report: Report) -> str:
    steps, setup = report.tallies.steps, report.tallies.setup
    minutes, tracking = minutes_played(steps), report.tallies.tracking
    facts = (
        setup.played_at and words.date(datetime.fromisoformat(setup.played_at).date()),
        words("report.rounds", count=steps[-1].position.round),
        words("report.moves", count=steps[-1].number)
        if tracking == "moves"
        else words(f"report.tracked.{tracking}"),
        minutes and words("report.minutes", count=minutes),
    )
    return " · ".join(fact for fact in facts if fact)


def result_panel(words: Words, report: Report) -> Node:
    steps, setup = report.tallies.steps, report.tallies.setup
    last, shown, places = steps[-1], latest_noted(steps), []
    for place in ranked_places(shown):
        player, seat = setup.players[place.seat], place.seat
        parts = {"quantity.vp": place.vp, "quantity.loyalty": place.loyalty, "result.cards": place.card_vp}
        share = max(0, shown.totals[seat]) * 100 // max(1, *shown.totals)
        places.append(
            h(
                f"li.c-{player.colour}" + ".winner" * (place.rank == 1 and is_final(last)),
                h("span.rank", place.rank and f"{place.rank}."),
                player_name(player),
                h("b", place.total, data_id=f"report.{seat}.total"),
                h("small", dotted(f"{words(key)} {points}" for key, points in parts.items())),
                place.rank and h("span.share", style=f"width:{share}%"),
            )
        )
    over, stage = last.position.phase == "over", "not_over" if last.ranking.awaited else "so_far"
    return h(
        "section.panel.outcome",
        hint(words("practice.label"))
        if uses_practice_box(setup)
        else setup.title and h("p.hint", h("bdi", setup.title)),
        h("h2", standing_headline(words, steps), data_id="report.headline"),
        hint(_facts(words, report)),
        h("ol.podium", places),
        hint(describe_ending(words, last.position) if over else words(f"report.{stage}")),
        (
            h("p.warning" if over or not last.position.by_rounds else "p.hint", remark)
            for remark in standing_remarks(words, steps)
        ),
    )


def ladder_panel(words: Words, report: Report) -> Node | None:
    ranking = report.tallies.steps[-1].ranking
    if ranking.decided_by == "total" or not report.tallies.ladder:
        return None
    return h("section.panel", h("h3", words("result.ladder")), ladder(words, ranking))


def _place_of(words: Words, step: Step) -> str:
    if step.position.by_rounds:
        return words("report.to_round", round=step.position.round)
    return words("report.to_move", move=step.number) if step.number else words("report.to_start")


def findings_panel(ui: Frame, report: Report) -> Node:
    words, items = ui.words, []
    for finding in report.findings:
        content = [
            icon(_SYMBOLS[finding.kind]),
            h("strong", words(f"finding.title.{finding.kind}")),
            h("small", _place_of(words, report.tallies.steps[finding.move]), icon("next")),
            h("span", describe_finding(words, report.tallies, finding)),
        ]
        jump = partial(report.jump_to, finding.move)
        items.append(h("li", ui.button(f"jump.{finding.move}.{finding.kind}", content, jump, "finding")))
    limit = describe_limit(words, report.tallies)
    return h(
        "section.panel.findings",
        h("h2", words("report.findings")),
        h("ul", items) if items else h("p", words("report.no_findings")),
        h("p.hint", limit, data_id="report.limit") if limit else None,
    )


def _note(words: Words, tallies: Tallies, name: str) -> str:
    if name == "score_by_move" and tallies.tracking != "moves":
        basis = "noted" if tallies.course.has_card_points else "no_cards"
        return f"{words(f'report.chart.{name}.{basis}')} {words('report.gaps')}"
    if name == "sources" and tallies.tracking != "moves":
        return words("report.chart.sources.by_rounds")
    note = words(f"report.chart.{name}.note")
    if name == "chances" and tallies.tracking != "moves":
        return f"{note} {words('report.chart.chances.by_rounds')}"
    return f"{note} {describe_limit(words, tallies)}".strip() if CHARTS[name].needs_moves else note


def chart_frame(words: Words, report: Report, name: str) -> Node | None:
    if not report.offers_chart(name):
        return None
    title = words(f"report.chart.{name}.title")
    if name not in report.chart_names:
        # "Nobody attacked" is true only if every move was tracked.
        if report.tallies.tracking != "moves" and name != "score_by_move":
            return None
        return h(
            "section.panel",
            h("h3", title),
            hint(words(f"report.chart.{name}.empty")),
            data_id=f"chart.{name}",
        )
    lined = CHARTS[name].cursor is not None
    legend = (
        h(f"li.c-{player.colour}", h(f"span.dash.{player.colour}") if lined else None, player_name(player))
        for player in report.tallies.setup.players
    )
    place = report.chart_names.index(name)
    return h(
        "section.panel",
        h("h3", title),
        hint(_note(words, report.tallies, name)),
        h("ul.legend", legend) if CHARTS[name].legend else None,
        h(".figure", data_chart=place, data_key=place, role="img", aria_label=title),
        data_id=f"chart.{name}",
    )


def _account_row(words: Words, account: Account) -> Node:
    copies = f" ×{account.copies}" if account.copies > 1 else None
    cost, returned = (
        amount_marks(words, replace(each, vp=0)) or "–" for each in (account.cost, account.returned)
    )
    return h(
        "tr",
        h("th", h("bdi", piece_name(words, account.definition)), copies, scope="row"),
        h("td", UNKNOWN if account.was_placed else cost),
        h("td", returned),
        h("td", account.points),
    )


def accounts_panel(words: Words, report: Report) -> Node | None:
    if not report.tallies.pieces:
        return None
    heads = [
        words("report.piece"),
        words("report.cost"),
        words("report.returned"),
        words("report.axis.points"),
    ]
    tables = []
    for seat, player in enumerate(report.tallies.setup.players):
        own = [
            account
            for account in report.tallies.accounts
            if account.seat == seat and (account.move or account.cost or account.returned or account.points)
        ]
        table = h(
            "table.accounts",
            h("thead", h("tr", (h("th", head, scope="col") for head in heads))),
            h("tbody", (_account_row(words, each) for each in sorted(own, key=lambda each: -each.points))),
        )
        summary = h("summary", player_name(player), data_id=f"accounts.{seat}")
        tables.append(h("details", summary, table if own else hint(words("report.no_accounts"))))
    note = f"{words('report.accounts_note')} {describe_limit(words, report.tallies)}".strip()
    return h("section.panel", h("h3", words("report.accounts")), hint(note), tables)


def corrections_panel(ui: Frame, report: Report) -> Node | None:
    if report.tallies.tracking != "moves" and not report.tallies.corrections:
        return None
    words, steps, lines = ui.words, report.tallies.steps, []
    for row in report.tallies.corrections:
        step = steps[row.move]
        details = [*describe_events(words, step.position, step.events), row.note]
        content: Content = [
            h("span.number", row.move),
            h(
                "span",
                describe_step(words, steps, row.move),
                h("span.badge", words("log.forced" if row.kind == "forced" else "log.fix")),
                h("small", " · ".join(filter(None, details))),
            ),
        ]
        jump = partial(report.jump_to, row.move)
        lines.append(h("li", ui.button(f"jump.{row.move}.{row.kind}", content, jump, "line")))
    listed = h("ol.corrections", lines) if lines else hint(words("report.no_corrections"))
    return h("section.panel", h("h3", words("report.corrections")), listed, data_id="report.corrections")
