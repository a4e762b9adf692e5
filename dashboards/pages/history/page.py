"""History: the group's games, and what they add up to."""

from functools import partial

from msgspec.structs import astuple

from companion.errors import StorageError
from companion.library.past import ASIDES, PastGame, Selection
from dashboards.addresses import report_path
from dashboards.pages.history.address import query_of, request_in
from dashboards.pages.history.dialogs import filters_dialog, game_dialog, set_result_status
from dashboards.pages.history.rows import figure_row, game_facts, verdict_of
from dashboards.pages.history.screen import History
from dashboards.pages.history.upload_panel import undo_button, upload_button, upload_panel
from dashboards.pages.history.views import OF_ONE_PLAYER, PAGE, SECTIONS, Answer, sections_of
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.export import export_link, export_losses
from dashboards.parts.players_dialog import players_dialog
from dashboards.parts.progress import progress_bar
from dashboards.site import Site, Visitor
from dashboards.ui.controls import chips, dropdown
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences

_SECTION_OF = {view: section for section, views in SECTIONS.items() for view in views}
_KEYS = {"ratings": "ratings", "style": "style", "leads": "leads", "endings": "shares", "tiebreaks": "shares"}


def history_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    history = History(site, preferences, request_in(visitor.arguments))
    if not site.host.offers(f"history.{history.request.view}"):
        history.ask(view="games")
    return Painter(history, partial(_draw, history))


def _draw(history: History, ui: Frame) -> Node:
    history.catch_up()
    words, answer = ui.words, history.answer
    has_games = answer is not None and bool(answer.past.games)
    is_previewing = bool(history.uploads.files) and not history.uploads.is_stored and not has_games
    unreadable = answer.past.unreadable if answer else 0
    return h(
        "div",
        page_bar(ui, history, words("history.title"), home_link(ui)),
        h(
            "main.page.history",
            h("p.warning", history.explain(history.failure)) if history.failure else None,
            h("p.warning", words("history.unreadable", count=unreadable)) if unreadable else None,
            history.rescue_link(StorageError("damaged") if unreadable else history.failure),
            _navigation(history, answer, ui) if answer and has_games else None,
            _tools(history, ui, has_games) if history.request.view == "games" or not has_games else None,
            export_losses(ui, history.site.exports[history.exports_before :]),
            upload_panel(ui, history),
            h(
                ".status",
                progress_bar(words("history.working"), *history.progress) if history.waiting else None,
                data_key="status",
            ),
            _chart(answer, ui),
            h(
                ".view",
                _view(history, answer, ui) if answer and not is_previewing else None,
                data_id="history.view",
            ),
            aria_busy=str(history.waiting or history.uploads.activity is not None).lower(),
            data_id="history",
        ),
    )


def figures_page(history: History, ui: Frame) -> Node:
    """For a notebook's cell: without the tools and the links, which need the server."""
    history.catch_up()
    answer = history.answer
    content: Content = None
    if answer and answer.games and answer.request.view == "games":
        latest = reversed(answer.games[-answer.request.shown :])
        more = partial(history.ask, shown=answer.request.shown + PAGE)
        content = [
            h("ul.games", (h("li", h(".option", game_facts(ui.words, game))) for game in latest)),
            ui.button("history.more", ui.words("control.show_more"), more) if answer.has_more else None,
        ]
    elif answer:
        content = _view(history, answer, ui)
    return h(
        "main.page.history",
        h("p.warning", history.failure.sentence(ui.words)) if history.failure else None,
        _navigation(history, answer, ui) if answer and answer.past.games else None,
        _chart(answer, ui),
        h(".view", content, data_id="history.view"),
    )


def _tools(history: History, ui: Frame, has_games: bool) -> Node:
    words = ui.words
    players = partial(history.open, players_dialog(history, history.store, history.players_changed))
    return h(
        ".tools",
        h("a.button", icon("plus"), words("home.pad"), href="/pad", data_id="history.pad"),
        upload_button(ui, history.uploads),
        export_link(ui, history.site),
        ui.button("history.players", words("history.rename"), players) if has_games else None,
        None if history.uploads.files else undo_button(ui, history, "history.undo"),
        data_key="tools",
    )


def _navigation(history: History, answer: Answer, ui: Frame) -> Node:
    words, request = ui.words, history.request
    section = _SECTION_OF[request.view]
    offered = sections_of(history.site.host)
    sections = {name: words(f"history.section.{name}") for name in offered}
    views = {name: words(f"history.view.{name}") for name in offered[section]}
    active = sum(map(bool, astuple(request.selection)))
    why_fewer = None
    counted = words("history.counted", some=len(answer.games), all=len(answer.past.games))
    if not active and len(answer.games) < len(answer.past.games):
        why_fewer = h("small", words("history.left_out"))
    filters = words("history.filters") + f" ({active})" * bool(active)
    focus = None
    if request.view in OF_ONE_PLAYER and answer.focus is not None:
        names, chosen = {name: name for name in answer.players}, request.focus
        focus = dropdown(
            ui,
            "history.focus",
            words("result.player"),
            names,
            chosen if chosen is not None and chosen in names else answer.focus,
            lambda name: history.ask(focus=name),
        )
    return h(
        "nav",
        h(
            ".selection",
            h("span", h("span", counted, data_id="history.count"), why_fewer),
            ui.button("history.filters", filters, partial(history.open, partial(filters_dialog, history))),
        ),
        h(".sections", chips(ui, "section", sections, section, lambda to: history.ask(view=offered[to][0]))),
        h(".views", chips(ui, "view", views, request.view, lambda to: history.ask(view=to)))
        if len(views) > 1
        else None,
        focus,
        aria_label=words("history.title"),
        data_key="navigation",
    )


def _chart(answer: Answer | None, ui: Frame) -> Node:
    title, key = answer.figures.title if answer else "", ""
    if answer and title:
        kind = _KEYS.get(answer.request.view, "rates")
        key = ui.words(f"history.key.{kind}", name=answer.focus)
        if kind == "rates" and not answer.figures.charts_every_row:
            key += " " + ui.words("history.key.most_played")
    return h(
        "section.panel.question" + ".absent" * (not title),
        h("h2", title, data_id="history.question") if title else None,
        h(
            "div",
            data_chart=0,
            data_key="plot",
            role="img",
            aria_label=title or None,
            aria_hidden=None if title else "true",
        ),
        hint(key) if key else None,
        data_key="chart",
    )


def _view(history: History, answer: Answer, ui: Frame) -> Content:
    words, view = ui.words, answer.request.view
    more = partial(history.ask, shown=answer.request.shown + PAGE)
    rows = answer.figures.rows[: answer.request.shown]
    content: Content
    if not answer.past.games:
        content = h("section.panel", h("h2", words("history.empty_title")), h("p", words("history.empty")))
    elif not answer.games:
        everything = partial(history.ask, selection=Selection(include=frozenset(ASIDES)))
        show_all = ui.button("history.all", words("history.show_all"), everything)
        content = h("section.panel", h("p", words("history.none_selected")), show_all)
    elif view == "games":
        latest = reversed(answer.games[-answer.request.shown :])
        content = h("ul.games", (_game_row(history, game, ui) for game in latest))
    elif not rows:
        content = h("section.panel", h("p", words(f"history.nothing.{view}")))
    else:
        too_few = all(verdict_of(row) == "too_few" for row in rows)
        some, every = sum(game.can_answer(view) for game in answer.games), len(answer.games)
        counted = h("p.hint", words("history.can_answer", some=some, all=every), data_id="history.answering")
        content = [
            counted if some < every else None,
            h("p.verdict", words("history.verdict.too_few")) if too_few else None,
            h("ul.figures", (figure_row(words, view, row, judged=not too_few) for row in rows)),
            hint(words("history.caution")) if _SECTION_OF[view] == "winning" else None,
        ]
    return [
        content,
        ui.button("history.more", words("control.show_more"), more) if answer.has_more else None,
        _deleted(history, answer, ui) if answer.past.deleted_results and view == "games" else None,
    ]


def _game_row(history: History, game: PastGame, ui: Frame) -> Node:
    facts, dialog = game_facts(ui.words, game), partial(history.open, partial(game_dialog, history, game))
    if not game.has_moves:
        return h("li", ui.button(f"game.{game.id}", facts, dialog, "option"), data_key=game.id)
    query = query_of(history.request)
    report = report_path(game.id, back="history", **({"filters": query} if query else {}))
    return h(
        "li",
        h("a.button.option", facts, href=report, data_id=f"game.{game.id}"),
        ui.button(f"mark.{game.id}", icon("menu"), dialog, "plain", label=ui.words("menu.title")),
        data_key=game.id,
    )


def _deleted(history: History, answer: Answer, ui: Frame) -> Node:
    words = ui.words
    rows = (
        h(
            "li.deleted",
            h(".option", game_facts(words, game)),
            ui.button(
                f"restore.{game.id}", words("home.restore"), partial(set_result_status, history, game, "kept")
            ),
        )
        for game in reversed(answer.past.deleted_results)
    )
    summary = h("summary", words("history.deleted"), data_id="history.deleted")
    return h("details", summary, h("ul.games", rows), data_key="deleted")
