"""The report's panels: the result, the findings, a chart's frame, the cards' accounts and the corrections."""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from companion.analytics.accounts import Account
from companion.analytics.finding_sentences import describe_finding, describe_step
from companion.analytics.findings import is_final
from companion.analytics.outputs import minutes_played
from companion.game.made_up import uses_practice_box
from companion.wording.log import describe_ending, describe_events
from companion.wording.results import headline
from companion.wording.words import Words
from dashboards.pages.report.chart_list import CHARTS
from dashboards.pages.report.screen import Report
from dashboards.parts.marks import amount_marks, dotted, player_name, total_text
from dashboards.parts.scores import ladder
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

_SYMBOLS = {"lead": "flag", "margin": "loyalty", "swing": "trade", "piece": "vp", "waste": "tools"}


def _facts(words: Words, report: Report) -> str:
    steps, setup = report.tallies.steps, report.tallies.setup
    minutes = minutes_played(steps)
    facts = (
        setup.played_at and words.date(datetime.fromisoformat(setup.played_at).date()),
        words("report.rounds", count=steps[-1].position.round),
        words("report.moves", count=steps[-1].number),
        minutes and words("report.minutes", count=minutes),
    )
    return " · ".join(fact for fact in facts if fact)


def result_panel(words: Words, report: Report) -> Node:
    last, setup = report.tallies.steps[-1], report.tallies.setup
    ranking, best = last.ranking, max(1, *last.totals)
    places = []
    for seat in sorted(range(len(setup.players)), key=ranking.ranks.__getitem__):
        player, score, rank = setup.players[seat], ranking.scores[seat], ranking.ranks[seat]
        parts = {"quantity.vp": score.vp, "quantity.loyalty": score.loyalty, "result.cards": score.card_vp}
        places.append(
            h(
                f"li.c-{player.colour}" + ".winner" * (rank == 1 and is_final(last)),
                h("span.rank", f"{rank}."),
                player_name(player),
                h("b", total_text(score.total, score.incomplete), data_id=f"report.{seat}.total"),
                h("small", dotted(f"{words(key)} {points}" for key, points in parts.items())),
                h("span.share", style=f"width:{max(0, score.total) * 100 // best}%"),
            )
        )
    over = last.position.phase == "over"
    return h(
        "section.panel.outcome",
        hint(words("practice.label"))
        if uses_practice_box(setup)
        else setup.title and h("p.hint", h("bdi", setup.title)),
        h("h2", headline(words, ranking, over=is_final(last)), data_id="report.headline"),
        hint(_facts(words, report)),
        h("ol.podium", places),
        hint(describe_ending(words, last.position) if over else words("report.so_far")),
        h("p.warning", words("result.incomplete")) if ranking.incomplete else None,
    )


def ladder_panel(words: Words, report: Report) -> Node | None:
    ranking = report.tallies.steps[-1].ranking
    if ranking.decided_by == "total":
        return None
    return h("section.panel", h("h3", words("result.ladder")), ladder(words, ranking))


def findings_panel(ui: Frame, report: Report) -> Node:
    words, items = ui.words, []
    for finding in report.findings:
        content = [
            icon(_SYMBOLS[finding.kind]),
            h("strong", words(f"finding.title.{finding.kind}")),
            h(
                "small",
                words("report.to_move", move=finding.move) if finding.move else words("report.to_start"),
                icon("next"),
            ),
            h("span", describe_finding(words, report.tallies.steps, finding)),
        ]
        jump = partial(report.jump_to, finding.move)
        items.append(h("li", ui.button(f"jump.{finding.move}.{finding.kind}", content, jump, "finding")))
    return h("section.panel.findings", h("h2", words("report.findings")), h("ul", items))


def chart_frame(words: Words, report: Report, name: str) -> Node:
    title = words(f"report.chart.{name}.title")
    if name not in report.chart_names:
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
        hint(words(f"report.chart.{name}.note")),
        h("ul.legend", legend) if CHARTS[name].legend else None,
        h(".figure", data_chart=place, data_key=place, role="img", aria_label=title),
        data_id=f"chart.{name}",
    )


def _account_row(words: Words, account: Account) -> Node:
    copies = f" ×{account.copies}" if account.copies > 1 else None
    return h(
        "tr",
        h("th", h("bdi", account.name), copies, scope="row"),
        (
            h("td", amount_marks(words, replace(amounts, vp=0)) or "–")
            for amounts in (account.cost, account.returned)
        ),
        h("td", account.points),
    )


def accounts_panel(words: Words, report: Report) -> Node:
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
    return h("section.panel", h("h3", words("report.accounts")), hint(words("report.accounts_note")), tables)


def corrections_panel(ui: Frame, report: Report) -> Node:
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
