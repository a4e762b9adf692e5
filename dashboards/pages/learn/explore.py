"""A table to play with: drag a dial, and the engine says what follows."""

import re

from companion.game.round_start import briefing
from companion.lessons.pages import LEARNER, Dial, Explore
from companion.lessons.scenes import staged
from companion.rules import referee
from companion.rules.definitions import SECTORS
from companion.rules.moves import EndRound, Move
from companion.rules.position import Position
from companion.wording.log import describe_aimed, describe_ending, describe_events
from companion.wording.refusals import explain
from companion.wording.results import headline
from companion.wording.words import Words
from dashboards.pages.learn.activity import Surround, still
from dashboards.pages.learn.stage import stage
from dashboards.parts.scores import ladder
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon
from dashboards.ui.screen import Screen


def _line(name: str, value: Content, key: str | None = None) -> Node:
    return h("div", h("dt", name), h("dd", value, data_id=key))


def _next_round(words: Words, position: Position) -> Content:
    outcome = referee.play(position, EndRound(force=True))
    if isinstance(outcome, tuple):
        return h("p", explain(words, outcome[0]))
    if outcome.position.ended_by:
        return h("p", describe_ending(words, outcome.position))
    start = briefing(outcome.events)[LEARNER]
    return h(
        "dl.parts",
        _line(words("board.income"), words.signed(start.income)),
        _line(words("learn.wasted"), words.amounts(start.waste), "readout.waste"),
        _line(words(f"sector.{SECTORS[start.sector]}"), words.signed(start.sector_gain)),
        _line(
            words("quantity.actions"),
            h("b", [icon("actions")] * start.cubes, " ", start.cubes),
            "readout.cubes",
        ),
    )


def _tried(words: Words, position: Position, move: Move) -> Node:
    outcome = referee.play(position, move)
    if isinstance(outcome, tuple):
        style, mark, said = "no", icon("close", words("learn.refused")), explain(words, outcome[0])
    else:
        style, mark = "yes", icon("check", words("learn.legal"))
        said = " · ".join(describe_events(words, outcome.position, outcome.events))
        if isinstance(move, EndRound) and not outcome.position.ended_by:
            said = f"{words('learn.plays_on')} {said}"
    return h(f"li.{style}", mark, h("span", describe_aimed(words, position, move), h("small", said)))


class Exploring:
    def __init__(self, page: Explore, screen: Screen) -> None:
        self._page, self._screen = page, screen
        self._dialled: dict[Dial, int] = {}
        self._lay_out()

    def _lay_out(self) -> None:
        self._situation = staged(self._page, self._dialled, self._screen.preferences.language)
        self.table = still(self._screen, self._situation)

    def _drag(self, dial: Dial, value: object) -> None:
        if re.fullmatch(r"-?\d{1,4}", str(value)):
            self._dialled[dial] = max(dial.least, min(dial.most, int(str(value))))
            self._lay_out()

    def _dial(self, ui: Frame, dial: Dial) -> Node:
        seat = self.table.position.seat_of(dial.player)
        value, name = self.table.position.boards[seat].holds[dial.of], ui.words(f"quantity.{dial.of}")
        if any(other.player != dial.player for other in self._page.dials):
            name = f"{dial.player}: {name}"
        key = ui.listen(f"dial.{seat}.{dial.of}", lambda dragged: self._drag(dial, dragged))
        slider = h("input", type="range", min=dial.least, max=dial.most, value=str(value), data_id=key)
        return h("label", h("span", icon(dial.of), name, h("b", value)), slider)

    def _readout(self, words: Words) -> Content:
        position, ranking = self.table.position, self.table.steps[-1].ranking
        match self._page.shows:
            case "total":
                score = ranking.scores[LEARNER]
                return h(
                    "dl.parts",
                    _line(words("quantity.vp"), score.vp),
                    _line(words("quantity.loyalty"), score.loyalty),
                    _line(words("learn.on_cards"), score.card_vp, "readout.cards"),
                    _line(words("result.total"), h("b", score.total), "readout.total"),
                )
            case "next_round":
                return _next_round(words, position)
            case "ladder":
                return [h("h2", headline(words, ranking, over=True)), ladder(words, ranking, whole=True)]
        return None

    def draw(self, ui: Frame, around: Surround) -> Node:
        words, page = ui.words, self._page
        tries = [_tried(words, self.table.position, move) for move in page.tries]
        readout = [self._readout(words), h("ul.tries", tries) if tries else None]
        dials = h(".dials", (self._dial(ui, dial) for dial in page.dials))
        dock = [h(".readout", readout, data_id="readout"), dials] if any([*readout, page.dials]) else None
        return stage(ui, self.table, self._situation, around, dock, around.onward)
