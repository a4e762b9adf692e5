"""Starting a practice game, or going back to one."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec.structs import asdict

from companion.errors import CompanionError
from companion.formats.validation import convert
from companion.library.practice import PracticeRows
from companion.practice.bots import BOTS
from companion.practice.game import PERSON, Opening, PracticeGame, new_opening
from companion.rules.setup import LONGEST_NAME, MOST_PLAYERS
from companion.rules.values import Rules
from companion.wording.words import languages, words_in
from dashboards.addresses import practice_path
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.game_line import game_line
from dashboards.parts.house_rules import house_rules_form
from dashboards.ui.controls import chips, group, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint
from dashboards.ui.screen import Preferences, Screen

_PAGE = 6


@dataclass
class StartDraft:
    name: str = ""
    opponents: int = 1
    bot: str = "greedy"
    rules: dict[str, Any] = field(default_factory=lambda: asdict(Rules()))


def _as_last_time(opening: Opening) -> StartDraft:
    names = opening.setup.names
    is_named = all(names[PERSON] != words_in(language)("practice.player") for language in languages())
    return StartDraft(names[PERSON] if is_named else "", len(names) - 1, opening.bot)


class PracticeStart(Screen):
    def __init__(self, rows: PracticeRows, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._rows, self._shown = rows, _PAGE
        self._games: dict[str, PracticeGame] = {}  # held, so that each is replayed once
        self.open_drafts()

    def open_drafts(self) -> None:
        fresh = StartDraft()
        if ids := self._rows.ids():
            with suppress(CompanionError):  # its row reports a damaged game
                fresh = _as_last_time(self._game(ids[0]).opening)
        self._draft = self.drafts.open("start", fresh)

    def _game(self, game_id: str) -> PracticeGame:
        if game_id not in self._games:
            self._games[game_id] = PracticeGame.resume(self._rows, game_id)
        return self._games[game_id]

    @property
    def title(self) -> str:
        return f"{self.words('practice.title')} · {super().title}"

    def _start(self) -> None:
        chosen = self._draft.values
        bots = [self.words("practice.bot", letter=letter) for letter in "ABC"[: chosen.opponents]]
        names = [chosen.name.strip() or self.words("practice.player"), *bots]
        opening = new_opening(names, chosen.bot, convert(chosen.rules, Rules), language=self.words.language)
        self.destination = practice_path(PracticeGame.start(opening, self._rows).id)
        self._draft.mark_saved()

    def _form(self, ui: Frame) -> Node:
        words, chosen = ui.words, self._draft.values
        counts: dict[int, Content] = {count: count for count in range(1, MOST_PLAYERS)}
        levels = {bot: words(f"practice.level.{bot}") for bot in BOTS}
        return h(
            "section.panel",
            h("p", words("practice.intro")),
            text_field(
                ui,
                "practice.name",
                words("practice.name"),
                chosen.name,
                partial(setattr, chosen, "name"),
                placeholder=words("practice.player"),
                longest=LONGEST_NAME,
            ),
            group(
                words("practice.opponents"),
                chips(
                    ui, "practice.opponents", counts, chosen.opponents, partial(setattr, chosen, "opponents")
                ),
            ),
            group(
                words("practice.strength"),
                chips(ui, "practice.bot", levels, chosen.bot, partial(setattr, chosen, "bot")),
                hint(words(f"practice.about.{chosen.bot}")),
            ),
            h(
                "details",
                h("summary", words("rules.title"), data_id="practice.rules"),
                house_rules_form(ui, chosen.rules),
            ),
            ui.button("practice.start", words("practice.start"), self._start, "primary.large", commits=True),
            hint(words("practice.label")),
        )

    def _row(self, ui: Frame, game_id: str) -> Node:
        try:
            game = self._game(game_id)
        except CompanionError as error:
            return h("li", h("p.warning", error.sentence(ui.words)))
        level = ui.words(f"practice.level.{game.opening.bot}")
        return h("li", game_line(ui.words, game.steps, practice_path(game_id), f"game.{game_id}", level))

    def _show_more(self) -> None:
        self._shown += _PAGE

    def draw(self, ui: Frame) -> Node:
        words, ids = ui.words, self._rows.ids()
        games = h("ul.games", (self._row(ui, game_id) for game_id in ids[: self._shown]))
        return h(
            "div",
            page_bar(ui, self, words("practice.title"), home_link(ui)),
            h(
                "main.page",
                self._form(ui),
                h("section", h("h2", words("practice.earlier")), games) if ids else None,
                ui.button("practice.more", words("control.show_more"), self._show_more)
                if len(ids) > self._shown
                else None,
            ),
        )
