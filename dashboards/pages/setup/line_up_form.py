"""Who plays, in which colour and with which board, and who starts."""

from collections.abc import Callable
from functools import partial

from companion.errors import InvalidRecord
from companion.formats.consistency import check_name
from companion.game.line_up import LineUp, Seat, board_named
from companion.library.players import Players
from companion.rules.setup import (
    FEWEST_PLAYERS,
    LONGEST_NAME,
    MOST_PLAYERS,
    PLAYER_COLOURS,
    Pieces,
    name_key,
)
from companion.rules.values import CIVILIZATION_NAMES
from companion.wording.names import civilization_name
from dashboards.parts.marks import RECENT_NAMES, amount_marks, colour_mark
from dashboards.ui.controls import chips, dropdown, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.screen import Screen

_ANOTHER = "\n"  # no name can be this


class LineUpForm:
    """`ask_for_board` gets a seat and the name of its board, which is empty for a new one."""

    def __init__(
        self, screen: Screen, line_up: LineUp, players: Players, ask_for_board: Callable[[Seat, str], None]
    ) -> None:
        self._screen, self._line_up, self._players = screen, line_up, players
        self._ask_for_board = ask_for_board
        self._tried = False

    def objection(self) -> str | None:
        """Why the game can't start. Once this is asked, empty names are marked too."""
        self._tried = True
        for number in range(len(self._line_up.seats)):
            if problem := self._name_problem(number):
                return f"{self._screen.words('setup.player', number=number + 1)}: {problem}"
        return None

    def draw(self, ui: Frame, catalogue: Pieces, *, with_boards: bool) -> Content:
        """Unless it is `with_boards`, a civilization is optional and its numbers aren't asked for."""
        words, line_up, seats = ui.words, self._line_up, self._line_up.seats
        tools = [
            ui.button("seat.add", [icon("plus"), words("setup.add_player")], line_up.add_seat)
            if len(seats) < MOST_PLAYERS
            else None,
            ui.button(
                "draw.civilizations",
                [icon("dice"), words("setup.draw_civilizations")],
                line_up.draw_civilizations,
            ),
        ]
        return [
            h("h2", words("setup.players")),
            hint(words("setup.clockwise")),
            self._recent(ui),
            h(
                ".seats",
                (self._seat(ui, number, catalogue, with_boards) for number in range(len(seats))),
                data_key="seats",
            ),
            h(".chips", tools, data_key="tools"),
        ]

    def first_player(self, ui: Frame, *, is_new: bool) -> Content:
        words, line_up, seats = ui.words, self._line_up, self._line_up.seats
        names = {
            number: [colour_mark(seat.colour), h("bdi", self._label(number))]
            for number, seat in enumerate(seats)
        }
        first = [
            chips(
                ui,
                "first",
                names,
                line_up.first,
                partial(setattr, line_up, "first"),
            ),
            ui.button("draw.first", [icon("dice"), words("setup.draw_first")], self._draw_first)
            if is_new
            else None,
        ]
        return [h("h2", words("board.first_player" if is_new else "tracking.first_now")), h(".chips", first)]

    def _label(self, number: int) -> str:
        return self._line_up.seats[number].name.strip() or self._screen.words(
            "setup.player", number=number + 1
        )

    def _draw_first(self) -> None:
        self._line_up.draw_first()
        self._screen.tell(self._screen.words("briefing.first", player=self._label(self._line_up.first)))

    def _recent(self, ui: Frame) -> Node | None:
        seats = self._line_up.seats
        seated = {name_key(seat.name) for seat in seats}
        names = [name for name in self._players.names().values() if name_key(name) not in seated]
        if not names or (len(seats) == MOST_PLAYERS and "" not in seated):
            return None
        buttons = (
            ui.button(
                f"recent.{index}",
                [icon("plus"), h("bdi", name)],
                partial(self._seat_known_player, name),
                "chip",
            )
            for index, name in enumerate(names[:RECENT_NAMES])
        )
        return h(".chips", buttons, data_key="recent")

    def _seat_known_player(self, name: str) -> None:
        if all(seat.name.strip() for seat in self._line_up.seats):
            self._line_up.add_seat()
        next(seat for seat in self._line_up.seats if not seat.name.strip()).name = name

    def _name_problem(self, number: int) -> str | None:
        seats = self._line_up.seats
        try:
            check_name(seats[number].name, (seat.name for seat in seats[:number]))
        except InvalidRecord as error:
            return (
                error.sentence(self._screen.words)
                if seats[number].name.strip()
                else self._screen.words("setup.needs_name")
            )
        return None

    def _seat(self, ui: Frame, number: int, catalogue: Pieces, with_boards: bool) -> Node:
        words, line_up, key = ui.words, self._line_up, f"seat.{number}"
        seat = line_up.seats[number]
        known = (board.name for board in catalogue.civilizations.values())
        chosen = seat.civilization or CIVILIZATION_NAMES[0] * with_boards
        options = {
            name: civilization_name(words, name) for name in (*CIVILIZATION_NAMES, *known, chosen) if name
        }
        options = (
            options | {_ANOTHER: words("setup.another")}
            if with_boards
            else {"": words("score_pad.unnamed")} | options
        )
        colours = {colour: colour_mark(colour, words(f"colour.{colour}")) for colour in PLAYER_COLOURS}
        board = board_named(catalogue, chosen)[1]
        numbers: Content = (
            words("setup.enter_board")
            if board.undescribed
            else [amount_marks(words, board.start), words("describe.edit")]
        )
        problem = self._name_problem(number) if self._tried or seat.name.strip() else None
        remove = (
            ui.button(
                f"{key}.remove",
                icon("close"),
                partial(line_up.remove_seat, seat),
                "plain",
                label=words("editor.remove", what=self._label(number)),
            )
            if len(line_up.seats) > FEWEST_PLAYERS
            else None
        )
        return h(
            f".seat.c-{seat.colour}",
            text_field(
                ui,
                f"{key}.name",
                words("setup.player", number=number + 1),
                seat.name,
                partial(setattr, seat, "name"),
                longest=LONGEST_NAME * 2,
                placeholder=words("players.name"),
            ),
            chips(ui, f"{key}.colour", colours, seat.colour, partial(line_up.pick_colour, seat)),
            dropdown(
                ui,
                f"{key}.civilization",
                words("setup.civilization"),
                options,
                chosen,
                partial(self._pick_civilization, seat),
            ),
            h(
                ".board-row",
                ui.button(f"{key}.board", numbers, partial(self._ask_for_board, seat, chosen), "quiet")
                if with_boards
                else None,
                remove,
            ),
            problem and h("p.problem", problem, role="alert", data_id=f"{key}.problem"),
            data_key=id(seat),
        )

    def _pick_civilization(self, seat: Seat, name: str) -> None:
        if name == _ANOTHER:
            self._ask_for_board(seat, "")
        else:
            seat.civilization = name
