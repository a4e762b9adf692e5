"""Rapid mode: the deck, a line for each card, without leaving the keyboard."""

from functools import partial

from companion.box.inventory import IN_THE_PRINTED_BOX, entered
from companion.errors import CompanionError
from companion.library.deck_run import DeckRun
from dashboards.pages.box.notation_help import notation_help, with_code
from dashboards.pages.box.screen import BoxScreen
from dashboards.pages.box.tile import tile, tile_style
from dashboards.ui.controls import text_field, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h, hint, icon
from dashboards.ui.screen import DialogView

_EXAMPLE = "Example Farm,b2t,1f,2"
_TAKE_BACK = "-"
_KEYS = {
    ",b2t": "cost",
    ",1f": "income",
    ",2": "points",
    ",x3": "copies",
    ",min5 ,tr2s": "rest",
    ";end:2vp": "ability",
    _TAKE_BACK: "undo",
}


def start_rapid(screen: BoxScreen) -> None:
    screen.show_kind("card")
    screen.last_change = None
    screen.open(_NextCard(screen, DeckRun(screen.catalogue), 1))


class _NextCard:
    """Each card gets a dialog of its own, which is what empties the field and gives it the focus."""

    def __init__(self, screen: BoxScreen, run: DeckRun, number: int) -> None:
        self._screen, self._run, self._number = screen, run, number
        self._line = ""
        self._enters = 0

    def __call__(self, ui: Frame) -> DialogView:
        words, run = ui.words, self._run
        done = entered(self._screen.catalogue.pieces(), "card")
        # Numbered, so that a keystroke still on its way can't land in the next card's line.
        key, change = f"rapid.line.{self._number}", partial(setattr, self, "_line")
        last = words("rapid.last", name=run.entered[-1][0].card.name) if run.entered else None
        keys = (
            [h("dt", h("code", typed)), h("dd", with_code(words(f"rapid.key.{what}")))]
            for typed, what in _KEYS.items()
        )
        body = [
            h(
                "p",
                last and f"{last} · ",
                words("box.progress.card", done=done, total=IN_THE_PRINTED_BOX["card"]),
                role="status",
                data_id="rapid.progress",
            ),
            text_field(
                ui,
                key,
                words("rapid.line"),
                self._line,
                change,
                longest=1000,
                placeholder=_EXAMPLE,
                focus=True,
                entered=self._enters,
            ),
            h(".reading", self._reading(ui), data_id="rapid.reading"),
            h("dl.keys", keys),
            toggle(
                ui,
                "rapid.rewards",
                words("rapid.rewards"),
                run.usual_rewards,
                partial(setattr, run, "usual_rewards"),
            ),
            notation_help(ui),
        ]
        footer = [
            ui.button("rapid.undo", [icon("undo"), words("rapid.undo")], self._take_back)
            if run.entered
            else None,
            ui.button("rapid.save", words("rapid.save"), self._enter, "primary", shortcut="Enter"),
        ]
        return DialogView(words("rapid.title"), body, footer, tall=True)

    def _reading(self, ui: Frame) -> Content:
        if not self._line.strip():
            return hint(ui.words("rapid.hint"))
        if self._line.strip() == _TAKE_BACK:
            return hint(ui.words("rapid.key.undo"))
        try:
            reading = self._run.read(self._line)
        except CompanionError as error:
            return h("p.warning", with_code(error.sentence(ui.words)))
        outcome = None if reading.outcome == "new" else ui.words(f"rapid.{reading.outcome}")
        return h(f".{tile_style(reading.card)}", tile(ui.words, reading.card, outcome))

    def _next(self) -> None:
        self._screen.open(_NextCard(self._screen, self._run, self._number + 1))

    def _enter(self) -> None:
        self._enters += 1
        if self._line.strip() == _TAKE_BACK:
            self._take_back()
        elif self._line.strip():
            self._run.enter(self._line)
            self._next()

    def _take_back(self) -> None:
        self._run.take_back()
        self._next()
