"""The history's dialogs: its filters, and what can be done with one game."""

from functools import partial

from companion.game.summary import RULES
from companion.library.past import ASIDES, Aside, PastGame, Selection
from companion.library.results import ResultStatus
from companion.library.summaries import GAME_KINDS, GameKind, mark
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS
from dashboards.addresses import game_path, new_game_path
from dashboards.pages.history.rows import game_facts
from dashboards.pages.history.screen import History
from dashboards.parts.date_field import date_field
from dashboards.ui.controls import chips, dropdown, group, toggle
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint


def filters_dialog(history: History, ui: Frame) -> DialogView:
    words, chosen, select = ui.words, history.request.selection, history.select
    anything = words("history.any")
    everyone = sorted(history.answer.everyone if history.answer else (), key=str.casefold)
    counts = {0: anything} | {count: str(count) for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
    rules = {"any": anything} | {name: words(f"history.rules.{name}") for name in RULES}

    def include(aside: Aside, wanted: bool) -> None:
        select(include=chosen.include | {aside} if wanted else chosen.include - {aside})

    unread = ui.unread

    def clear() -> None:
        unread.clear()
        history.ask(selection=Selection())

    body = [
        h(
            ".options.two",
            date_field(
                ui, "filter.since", words("history.since"), chosen.since, lambda day: select(since=day)
            ),
            date_field(
                ui, "filter.until", words("history.until"), chosen.until, lambda day: select(until=day)
            ),
        ),
        dropdown(
            ui,
            "filter.player",
            words("history.with_player"),
            {"": words("history.anyone")} | {name: name for name in everyone},
            chosen.player or "",
            lambda name: select(player=name or None),
        ),
        group(
            words("history.player_count"),
            chips(
                ui, "filter.count", counts, chosen.player_count or 0, lambda n: select(player_count=n or None)
            ),
        ),
        group(
            words("history.by_rules"),
            chips(
                ui,
                "filter.rules",
                rules,
                chosen.rules or "any",
                lambda name: select(rules=name if name in RULES else None),
            ),
        ),
        group(
            words("history.also"),
            (
                toggle(
                    ui,
                    f"filter.{aside}",
                    words(f"history.include.{aside}"),
                    aside in chosen.include,
                    partial(include, aside),
                )
                for aside in ASIDES
            ),
        ),
    ]
    footer = [
        ui.button("filter.clear", words("history.clear"), clear),
        ui.button(
            "filter.done", words("control.done"), history.close, "primary", commits=True, guarded=False
        ),
    ]
    return DialogView(words("history.filters"), body, footer)


def set_result_status(history: History, game: PastGame, status: ResultStatus) -> None:
    history.store.results.set_status(game.id, status)
    history.close()
    history.read_again()


def game_dialog(history: History, game: PastGame, ui: Frame) -> DialogView:
    words, facts = ui.words, h(".past-game", game_facts(ui.words, game))
    if not game.has_moves:
        delete = partial(set_result_status, history, game, "deleted")
        body = [facts, hint(words("history.result_hint"))]
        return DialogView(
            words("history.result"), body, ui.button("result.delete", words("history.delete"), delete)
        )

    def pick(kind: GameKind) -> None:
        mark(history.store.database, game.id, kind)
        history.close()
        history.read_again()

    kinds = {kind: words(f"history.kind.{kind}") for kind in GAME_KINDS}
    present = next((kind for kind in GAME_KINDS if kind == game.aside), GAME_KINDS[0])
    choice = group(
        words("history.mark"), chips(ui, "kind", kinds, present, pick), hint(words("history.kind_hint"))
    )
    footer = [
        h("a.button", words("history.table"), href=game_path(game.id), data_id="game.table"),
        h("a.button", words("setup.again"), href=new_game_path(game.id), data_id="game.again"),
    ]
    return DialogView(words("menu.title"), [facts, choice], footer)
