"""Rapid mode: the deck, a line for each card, without leaving the keyboard."""

from dataclasses import dataclass, field
from functools import partial

from companion.box.inventory import IN_THE_PRINTED_BOX, entered
from companion.errors import CompanionError
from companion.library.deck_run import DeckRun
from companion.wording.names import piece_name
from dashboards.pages.box.notation_help import notation_help, with_code
from dashboards.pages.box.screen import BoxScreen
from dashboards.parts.tile import tile, tile_style
from dashboards.ui.controls import group, text_field, toggle
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h, hint, icon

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


@dataclass
class Lines:
    typed: str = ""
    refused: list[str] = field(
        default_factory=list
    )  # they wait apart, so that the next line can follow at once


def start_rapid(screen: BoxScreen) -> None:
    screen.show_kind("card")
    screen.last_change = None
    screen.open(_RapidDialog(screen))


class _RapidDialog:
    def __init__(self, screen: BoxScreen) -> None:
        self._screen, self._run = screen, DeckRun(screen.catalogue)
        self._draft = screen.drafts.open(f"rapid.{screen.catalogue.box}", Lines())

    def __call__(self, ui: Frame) -> DialogView:
        words, run, lines = ui.words, self._run, self._draft.values
        done = entered(self._screen.catalogue.pieces(), "card")
        last = words("rapid.last", name=piece_name(words, run.entered[-1][0].card)) if run.entered else None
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
                "rapid.line",
                words("rapid.line"),
                lines.typed,
                partial(setattr, lines, "typed"),
                longest=1000,
                placeholder=_EXAMPLE,
                focus=True,
                takes_lines=True,
            ),
            h(".reading", self._reading(ui, lines.typed), data_id="rapid.reading"),
            self._refused(ui),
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
            ui.button("rapid.undo", [icon("undo"), words("rapid.undo")], run.take_back)
            if run.entered
            else None,
            ui.button("rapid.save", words("rapid.save"), self._enter, "primary", shortcut="Enter"),
        ]
        return DialogView(words("rapid.title"), body, footer, tall=True, draft=self._draft)

    def _reading(self, ui: Frame, line: str) -> Content:
        if not line.strip():
            return hint(ui.words("rapid.mend_hint" if self._draft.values.refused else "rapid.hint"))
        if line.strip() == _TAKE_BACK:
            return hint(ui.words("rapid.key.undo"))
        try:
            reading = self._run.read(line)
        except CompanionError as error:
            return h("p.warning", with_code(error.sentence(ui.words)))
        outcome = None if reading.outcome == "new" else ui.words(f"rapid.{reading.outcome}")
        return h(f".{tile_style(reading.card)}", tile(ui.words, reading.card, outcome))

    def _refused(self, ui: Frame) -> Content:
        rows = [
            ui.button(
                f"rapid.refused.{index}",
                [h("code", line), self._reading(ui, line)],
                partial(self._mend, index),
                "option",
            )
            for index, line in enumerate(self._draft.values.refused)
        ]
        return group(ui.words("rapid.refused"), h(".options", rows)) if rows else None

    def _mend(self, index: int) -> None:
        """Swaps a refused line with whatever is in the field."""
        lines = self._draft.values
        line = lines.refused.pop(index)
        lines.refused += [lines.typed] if lines.typed.strip() else []
        lines.typed = line

    def _enter(self) -> None:
        lines = self._draft.values
        line, lines.typed = lines.typed, ""
        self._draft.is_resumed = False
        if line.strip() == _TAKE_BACK:
            self._run.take_back()
        elif line.strip():
            lines.refused.append(line)
            try:
                self._run.read(line)
            except CompanionError:
                return  # the list says why
            self._run.enter(line)
            lines.refused.pop()
        elif lines.refused:
            self._mend(0)
