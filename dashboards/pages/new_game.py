"""Set-up: the players, their boards, the rules, and what to lay out on the table."""

from functools import partial

from msgspec.structs import asdict

from companion.errors import InvalidRecord
from companion.formats.consistency import check_name
from companion.formats.record import plain
from companion.formats.shapes import convert
from companion.library.boxes import box_title
from companion.library.store import Invitation
from companion.line_up import LineUp, Seat, board_named
from companion.rules.setup import (
    FEWEST_PLAYERS,
    LONGEST_NAME,
    MOST_PLAYERS,
    PLAYER_COLOURS,
    Pieces,
    name_key,
    one_piece,
)
from companion.rules.values import CIVILIZATION_NAMES, Rules
from dashboards.components.bar import home_link, page_bar
from dashboards.components.marks import amount_marks, colour_mark
from dashboards.forms.house_rules import house_rules_form
from dashboards.forms.piece_form import PieceForm
from dashboards.server.site import Site, game_path
from dashboards.surface.controls import chips, dropdown, text_field, toggle
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Content, Node, h, hint, icon
from dashboards.surface.screen import Preferences, Screen, SheetView

_ANOTHER = "\n"  # no name can be this
_RECENT_NAMES = 8
_CHECKLIST = ("boards", "cubes", "round", "advisors", "first", "deal", "mulligan")


class NewGame(Screen):
    def __init__(self, site: Site, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._site, self._store = site, site.store
        self._line_up = LineUp()
        self._catalogue = self._store.boxes.last_played()
        self._values = asdict(Rules())
        self._ticked: dict[str, bool] = {}
        self._put_off: set[str] = set()  # boards that will be entered at the table
        self._tried = False

    def draw(self, ui: Frame) -> Node:
        words, line_up, catalogue = ui.words, self._line_up, self._catalogue.pieces()
        seats = line_up.seats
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
        names = {
            number: [colour_mark(seat.colour), h("bdi", self._label(number))]
            for number, seat in enumerate(seats)
        }
        first = [
            chips(
                ui,
                "first",
                names,
                seats.index(line_up.first),
                lambda number: setattr(line_up, "first", seats[number]),
            ),
            ui.button("draw.first", [icon("dice"), words("setup.draw_first")], self._draw_first),
        ]
        return h(
            "div",
            page_bar(ui, self, words("home.new"), home_link(ui)),
            h(
                "main.page.set-up",
                h(
                    "section.panel.line-up",
                    self._box_picker(ui),
                    h("h2", words("setup.players")),
                    hint(words("setup.clockwise")),
                    self._recent(ui),
                    h(
                        ".seats",
                        (self._seat(ui, number, catalogue) for number in range(len(seats))),
                        data_key="seats",
                    ),
                    h(".chips", tools, data_key="tools"),
                    h("h2", words("board.first_player"), data_key="first-title"),
                    h(".chips", first, data_key="first"),
                ),
                h("section.panel", h("h2", words("rules.title")), house_rules_form(ui, self._values)),
                h(
                    "section.panel",
                    h("h2", words("setup.checklist")),
                    hint(words("setup.checklist_hint")),
                    self._checklist(ui),
                ),
                h(".start", ui.button("start", words("setup.start"), self._start, "primary.large")),
            ),
        )

    def _box_picker(self, ui: Frame) -> Node | None:
        boxes = {str(box): box_title(ui.words, name) for box, name in self._store.boxes.names().items()}
        if len(boxes) == 1:
            return None
        return dropdown(ui, "box", ui.words("box.to_play"), boxes, str(self._catalogue.box), self._pick_box)

    def _pick_box(self, box: str) -> None:
        self._catalogue = self._store.boxes.open(int(box))
        self._put_off.clear()

    def _label(self, number: int) -> str:
        return self._line_up.seats[number].name.strip() or self.words("setup.player", number=number + 1)

    def _draw_first(self) -> None:
        self._line_up.draw_first()
        self.tell(
            self.words("briefing.first", player=self._label(self._line_up.seats.index(self._line_up.first)))
        )

    def _recent(self, ui: Frame) -> Node | None:
        seats = self._line_up.seats
        seated = {name_key(seat.name) for seat in seats}
        names = [name for name in self._store.players.names().values() if name_key(name) not in seated]
        if not names or (len(seats) == MOST_PLAYERS and "" not in seated):
            return None
        buttons = (
            ui.button(
                f"recent.{index}",
                [icon("plus"), h("bdi", name)],
                partial(self._seat_known_player, name),
                "chip",
            )
            for index, name in enumerate(names[:_RECENT_NAMES])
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
                error.sentence(self.words) if seats[number].name.strip() else self.words("setup.needs_name")
            )
        return None

    def _seat(self, ui: Frame, number: int, catalogue: Pieces) -> Node:
        words, line_up, key = ui.words, self._line_up, f"seat.{number}"
        seat = line_up.seats[number]
        known = (board.name for board in catalogue.civilizations.values())
        options = {name: name for name in (*CIVILIZATION_NAMES, *known, seat.civilization)} | {
            _ANOTHER: words("setup.another")
        }
        colours = {colour: colour_mark(colour, words(f"colour.{colour}")) for colour in PLAYER_COLOURS}
        board = board_named(catalogue, seat.civilization)[1]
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
                seat.civilization,
                partial(self._pick_civilization, seat),
            ),
            h(
                ".board-row",
                ui.button(
                    f"{key}.board", numbers, lambda: self._ask_for_board(seat, seat.civilization), "quiet"
                ),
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

    def _ask_for_board(self, seat: Seat, name: str, *, starting: bool = False) -> None:
        catalogue = self._catalogue
        known = catalogue.pieces()
        taken = [board.name for board in known.civilizations.values()]
        form = PieceForm("civilization", plain(board_named(known, name)[1]), taken=taken)

        def carry_on() -> None:
            self.close()
            if starting:
                self._start()

        def save() -> None:
            board = form.piece(self.words)
            board_id, old = board_named(catalogue.pieces(), board.name)
            if not name and not old.undescribed:
                self.tell(self.words("setup.board_exists", name=old.name))
                return
            catalogue.remember(one_piece(board_id, board))
            seat.civilization = board.name
            carry_on()

        def put_off() -> None:
            self._put_off.add(name)
            carry_on()

        def draw(ui: Frame) -> SheetView:
            footer = [
                ui.button("board.later", ui.words("setup.later"), put_off, commits=True)
                if starting
                else None,
                ui.button("board.save", ui.words("control.save"), save, "primary", commits=True),
            ]
            title = ui.words("setup.board_title", name=name) if name else ui.words("setup.civilization")
            return SheetView(title, [hint(ui.words("setup.board_hint")), form.draw(ui)], footer, tall=True)

        self.open(draw)

    def _checklist(self, ui: Frame) -> Content:
        return (
            toggle(
                ui,
                f"check.{step}",
                ui.words(f"checklist.{step}", **self._values),
                self._ticked.get(step, False),
                partial(self._ticked.__setitem__, step),
            )
            for step in _CHECKLIST
        )

    def _start(self) -> None:
        self._tried = True
        site, seats, catalogue = self._site, self._line_up.seats, self._catalogue.pieces()
        for number in range(len(seats)):
            if problem := self._name_problem(number):
                self.tell(f"{self.words('setup.player', number=number + 1)}: {problem}")
                return
        for seat in seats:
            if (
                board_named(catalogue, seat.civilization)[1].undescribed
                and seat.civilization not in self._put_off
            ):
                self._ask_for_board(seat, seat.civilization, starting=True)
                return
        game = self._store.add(
            self._line_up.record(convert(self._values, Rules), catalogue),
            invitation=site.invitation,
            box=self._catalogue.box,
        )
        site.invitation = Invitation()
        self.destination = game_path(game.id, **({} if site.lan_origins is None else {"invite": "1"}))
