"""A whole game against a bot, with a tip for each step of it."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import msgspec
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.game.made_up import PRACTICE_PREFIX
from companion.lessons.pages import Guided
from companion.lessons.situation import Situation
from companion.lessons.texts import told
from companion.practice.game import Opening, PracticeGame, new_opening
from companion.practice.moves import PracticeMove
from companion.rules.setup import PLAYER_COLOURS
from dashboards.pages.learn.activity import Solved, Surround
from dashboards.pages.learn.stage import laid_table
from dashboards.pages.learn.task import helps, verdict_box
from dashboards.pages.practice.advice import review_button
from dashboards.pages.practice.hand import hand_view
from dashboards.pages.practice.pad import practice_pad
from dashboards.pages.practice.session import PracticeSession
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.screen import Screen
from dashboards.ui.tasks import Tasks

_LONGEST_GAME = 100_000  # bytes of moves
MOST_GAMES = 4  # that an address holds


def _resumed(opening: Opening, bookmark: str) -> PracticeGame:
    """From the start, if the bookmark is empty or damaged."""
    try:
        moves = zlib.decompressobj().decompress(urlsafe_b64decode(bookmark), _LONGEST_GAME)
        return PracticeGame(opening, msgspec.json.decode(moves, type=list[PracticeMove]))
    except (ValueError, zlib.error, msgspec.DecodeError, CompanionError):
        return PracticeGame(opening)


def _bookmark(game: PracticeGame) -> str:
    moves = game.match.moves
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(moves))).decode() if moves else ""


class Guiding:
    """`bookmarks` has the moves of the game on the table, and then of those that were left to try again.

    It belongs to the learner, who keeps it in the address: nothing of a lesson is stored.
    """

    def __init__(
        self, page: Guided, screen: Screen, tasks: Tasks, on_solved: Solved, bookmarks: list[str]
    ) -> None:
        self._page, self._screen, self._tasks = page, screen, tasks
        self._on_solved, self._bookmarks = on_solved, bookmarks
        opening = new_opening(("Ada", "Ben"), page.bot, page.rules, page.seed, screen.preferences.language)
        # Ada and Ben keep the colours that they have had all through the course.
        seats = zip(opening.setup.players, PLAYER_COLOURS, strict=False)
        players = tuple(replace(player, colour=colour) for player, colour in seats)
        self._opening = replace(
            opening, setup=replace(opening.setup, id=PRACTICE_PREFIX + page.id, players=players)
        )
        self._show(_resumed(self._opening, bookmarks[0]))

    def _show(self, game: PracticeGame) -> None:
        self._practice = PracticeSession(game, self._screen, self._tasks, self._try_again, self._on_solved)
        self.table = Table(self._screen, self._practice)
        self._practice.wake_bots()

    def _try_again(self, game: PracticeGame) -> None:
        self._bookmarks[:] = ["", *self._bookmarks][:MOST_GAMES]
        self._show(game)

    def _other_game(self) -> None:
        self._bookmarks.append(self._bookmarks.pop(0))
        self._show(_resumed(self._opening, self._bookmarks[0]))

    def _tip(self, ui: Frame) -> Node | None:
        tips, position, due = self._page.tips, self.table.position, self._practice.due
        if due is not None:
            text = tips.discard if due.cards else tips.swap
        elif position.phase == "actions":
            text = tips.rounds[min(position.round, len(tips.rounds)) - 1]
        else:
            text = tips.start if position.phase == "start" else tips.end
        return h("p.judged.tip.note", told(ui.words, text), data_id="tip") if self._practice.is_mine else None

    def draw(self, ui: Frame, around: Surround) -> Node:
        table, practice = self.table, self._practice
        self._bookmarks[0] = _bookmark(practice.game)
        if len(self._bookmarks) > 1:
            other = ui.button(
                "guided.other", ui.words("guided.other_game"), self._other_game, "quiet", commits=True
            )
            around = around._replace(text=[around.text, h(".ways-out.other-game", other)])
        situation = Situation(table.position, ((), ()))  # the stage would lay the hands face up
        if table.position.phase != "over":
            pad, hand = practice_pad(ui, table, practice, self._tip(ui)), hand_view(ui, table, practice)
            return laid_table(ui, table, situation, around, pad, hand)
        ways = [*helps(ui, reset=lambda: practice.try_again(0)), around.onward]
        pad = h(
            "section.pad.task",
            verdict_box("yes", ui.words("learn.played"), ui.words("learn.ready")),
            review_button(ui, table, practice),
            h(".ways-out", ways),
        )
        return laid_table(ui, table, situation, around, pad, None)
