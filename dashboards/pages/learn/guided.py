"""A whole game against a bot, with a tip for each step of it."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import msgspec
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.game.entries import Entry
from companion.lessons.pages import Guided
from companion.lessons.situation import Situation
from companion.lessons.texts import told
from companion.practice.game import Opening, PracticeGame, new_opening
from companion.practice.moves import PracticeMove
from companion.rules.setup import NO_PIECES, PLAYER_COLOURS, Pieces
from dashboards.pages.learn.activity import Solved, Surround
from dashboards.pages.learn.stage import laid_table
from dashboards.pages.learn.task import helps, verdict_box
from dashboards.pages.practice.advice import review_button
from dashboards.pages.practice.hand import hand_view
from dashboards.pages.practice.pad import practice_pad
from dashboards.pages.practice.table import PracticeTable
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks

_LONGEST_GAME = 100_000  # bytes of moves


def _resumed(opening: Opening, bookmark: str) -> PracticeGame:
    """From the start, if the bookmark is empty or damaged."""
    try:
        moves = zlib.decompressobj().decompress(urlsafe_b64decode(bookmark), _LONGEST_GAME)
        return PracticeGame(opening, msgspec.json.decode(moves, type=list[PracticeMove]))
    except (ValueError, zlib.error, msgspec.DecodeError, CompanionError):
        return PracticeGame(opening)


class Guiding(PracticeTable):
    def __init__(
        self, page: Guided, preferences: Preferences, tasks: Tasks, on_solved: Solved, bookmark: str
    ) -> None:
        self._page, self._on_solved = page, on_solved
        opening = new_opening(("Ada", "Ben"), page.bot, page.rules, page.seed, preferences.language)
        # Ada and Ben keep the colours that they have had all through the course.
        seats = zip(opening.setup.players, PLAYER_COLOURS, strict=False)
        players = tuple(replace(player, colour=colour) for player, colour in seats)
        opening = replace(opening, setup=replace(opening.setup, players=players))
        super().__init__(_resumed(opening, bookmark), preferences, tasks)

    @property
    def bookmark(self) -> str:
        """The moves so far, for the address. Nothing of a lesson is stored, and a phone may reload."""
        moves = self.game.match.moves
        return urlsafe_b64encode(zlib.compress(msgspec.json.encode(moves))).decode() if moves else ""

    def submit(self, entry: Entry, remember: Pieces = NO_PIECES) -> None:
        super().submit(entry, remember)
        if self.position.phase == "over":
            self._on_solved()

    def _tip(self, ui: Frame) -> Node | None:
        tips, position = self._page.tips, self.position
        if self.due is not None:
            text = tips.discard if self.due.cards else tips.swap
        elif position.phase == "actions":
            text = tips.rounds[min(position.round, len(tips.rounds)) - 1]
        else:
            text = tips.start if position.phase == "start" else tips.end
        return h("p.judged.tip.note", told(ui.words, text), data_id="tip") if self.is_mine else None

    def draw(self, ui: Frame, around: Surround) -> Node:
        situation = Situation(self.position, ((), ()))  # the stage would lay the hands face up
        if self.position.phase != "over":
            return laid_table(
                ui, self, situation, around, practice_pad(ui, self, self._tip(ui)), hand_view(ui, self)
            )
        ways = [*helps(ui, reset=lambda: self.try_again(0)), around.onward]
        pad = h(
            "section.pad.task",
            verdict_box("yes", ui.words("learn.played"), ui.words("learn.ready")),
            review_button(ui, self),
            h(".ways-out", ways),
        )
        return laid_table(ui, self, situation, around, pad, None)
