"""The report as one HTML file that needs no server and no internet."""

import json
from html import escape
from pathlib import Path

from bokeh.settings import settings
from msgspec import to_builtins

from dashboards.charts.looks import Look
from dashboards.hosts.plots.report_figures import item_of
from dashboards.hosts.stylesheet import stylesheet
from dashboards.pages.report.page import report_view
from dashboards.pages.report.replay import replay_boards, replay_caption
from dashboards.pages.report.screen import Report
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.scripts import script

_HERE = Path(__file__).parent
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:"
)


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), default=to_builtins)


def _still(node: Node) -> Node:
    """A board's buttons open dialogs, which need the server."""
    children = [child if isinstance(child, str) else _still(child) for child in node.children]
    if node.tag != "button":
        return Node(node.tag, node.attributes, children)
    return Node("div", {"class": f"button still {node.attributes.get('class', '')}"}, children)


def _replay(report: Report) -> dict[str, object]:
    """Every position. A board is stored once for as long as it stays the same."""
    boards: dict[str, int] = {}
    positions = []
    for step in report.tallies.steps:
        report.look_at(step.number)
        ui = Frame(report.words)
        drawn = (_json(board) for board in _still(replay_boards(ui, report)).children)
        shown = [boards.setdefault(board, len(boards)) for board in drawn]
        positions.append(
            {
                "caption": replay_caption(ui, report),
                "boards": shown,
                "round": step.position.round,
                "place": report.tallies.places[step.number],
            }
        )
    return {"boards": list(boards), "positions": positions}


def saved_report(report: Report) -> bytes:
    words, theme = report.words, report.preferences.theme
    look = Look(report.preferences.language, theme)
    data = _replay(report) | {
        "page": report_view(report, Frame(words), bar=h("header.bar", h("h1", report.title))),
        "charts": [json.loads(item_of(name, report.tallies.steps, look)) for name in report.chart_names],
    }
    # With no "<" in it, no name can end the script element.
    payload = _json(data).replace("<", "\\u003c")
    scripts = (
        (settings.bokehjs_path() / "js/bokeh.min.js").read_text(encoding="utf-8"),
        script(),
        (_HERE / "saved_report.js").read_text(encoding="utf-8"),
    )
    return "".join(
        [
            f'<!doctype html><html lang="{words.locale.language}"><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<link rel="icon" href="data:,"><title>{escape(report.title)}</title>',
            f"<style>body{{margin:0}}{stylesheet()}</style>",
            f'<body><div class="orion served" data-theme="{theme}" data-connection="live"><div></div></div>',
            f'<script type="application/json" id="report">{payload}</script>',
            *(f"<script>{each}</script>" for each in scripts),
        ]
    ).encode()
