"""One game's report: who won and why, the review, the replay, and the charts."""

from functools import partial

from companion.analytics.tallies import TABLES
from companion.game.made_up import uses_practice_box
from dashboards.addresses import game_path, history_path, report_path
from dashboards.pages.report.panels import (
    accounts_panel,
    chart_frame,
    corrections_panel,
    findings_panel,
    ladder_panel,
    result_panel,
)
from dashboards.pages.report.replay import replay_boards, replay_dock
from dashboards.pages.report.review_panel import review_section
from dashboards.pages.report.screen import HostedReport, Report
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.share import share_buttons
from dashboards.site import Site, Visitor, opens
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def report_view(
    report: Report, ui: Frame, *, bar: Node, banner: Content = None, saving: Content = None
) -> Node:
    words, chart = ui.words, partial(chart_frame, ui.words, report)

    near = (
        None if report.wants_all_charts else ui.listen("report.further", lambda _: report.want_all_charts())
    )

    def section(name: str, *columns: list[Node | None]) -> Node | None:
        heading = h("h2", words(f"report.section.{name}"))
        filled = [h(".column", column) for column in columns if any(column)]
        return h("section.chapter", heading, h(".pair", filled), data_near=near) if filled else None

    return h(
        ".report",
        bar,
        h(
            "main",
            h(".banners", banner),
            h(".pair.opening", result_panel(words, report), findings_panel(ui, report)),
            review_section(ui, report),
            h(
                "section.chapter",
                h("h2", words("report.replay")),
                h(
                    ".stage",
                    chart("score_by_move"),
                    replay_boards(ui, report),
                    chart("chances"),
                    data_reveal=report.jumps,
                ),
            ),
            section(
                "points",
                [chart("sources"), chart("score_by_round"), ladder_panel(words, report)],
                [chart("best_pieces"), accounts_panel(words, report)],
            ),
            section("economy", [chart("income"), chart("waste")], [chart("stock"), chart("mobilisation")]),
            section(
                "play",
                [chart("actions"), chart("loyalty")],
                [chart("attacks"), chart("time"), corrections_panel(ui, report)],
            ),
            saving,
            replay_dock(ui, report),
        ),
    )


def replay_view(report: Report, ui: Frame) -> Node:
    """Of the report, only the boards, the score's chart and the slider."""
    label = hint(ui.words("practice.label")) if uses_practice_box(report.tallies.setup) else None
    stage = h(".stage", chart_frame(ui.words, report, "score_by_move"), replay_boards(ui, report))
    return h(".report.alone", h("main", replay_dock(ui, report), stage, label))


def _saving(ui: Frame, report: HostedReport) -> Node:
    words, game, visitor = ui.words, report.stored, report.visitor

    def link(selector: str, file: str, *content: Content) -> Node:
        address = report.site.host.downloads.report(game.id, visitor.key, file)
        return h(selector, content, href=address, download="", data_id=f"save.{file}")

    files, tables = [], None
    if opens(visitor, game) == "play":
        for kind in (each for each in ("html", "xlsx") if report.site.host.offers(f"report.{each}")):
            name, note = words(f"report.save_{kind}"), words(f"report.save_{kind}_note")
            files.append(link("a.button.option", f"report.{kind}", h("strong", name), h("small", note)))
        tables = h(
            "details",
            h("summary", words("report.save_csv"), data_id="save.csv"),
            h(
                ".chips",
                (link("a.button.chip", f"{name}.csv", words(f"report.table.{name}")) for name in TABLES),
            ),
        )
    sharing = share_buttons(ui, report, report.site, visitor, game, report.tallies.steps)
    return h("section.chapter", h("h2", words("report.save")), h(".ways-on", sharing, files), tables)


def _hosted_view(report: HostedReport, ui: Frame) -> Node:
    words, game, key = ui.words, report.stored, report.visitor.key
    if opens(report.visitor, game) is None:
        report.close()
        return h(
            "main.page", h("h1", report.title), h("p.warning", words("access.needs_link"), data_id="shut-out")
        )
    label, origin = words("report.back"), game_path(game.id, key)
    if report.visitor.is_host and report.visitor.arguments.get("back") == "history":
        label, origin = words("history.title"), history_path(report.visitor.arguments.get("filters", ""))
    back = h(
        "a.button.plain",
        icon("back"),
        href=origin,
        aria_label=label,
        title=label,
        data_id="report.back",
    )
    update = h("a.button", words("report.update"), href=report_path(game.id, key), data_id="report.update")
    lead = [home_link(ui) if report.visitor.is_host else None, back]
    return report_view(
        report,
        ui,
        bar=page_bar(ui, report, words("report.title"), lead, game.setup.rules),
        banner=h(".banner", h("span", words("report.moved_on")), update) if report.is_outdated else None,
        saving=_saving(ui, report),
    )


def report_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    report = HostedReport(site, visitor, site.store.open(visitor.arguments["id"]), preferences)
    site.note_guest(report, visitor, report.stored, visitor.last_seat(report.stored.id))
    return Painter(report, partial(_hosted_view, report))
