"""Set-up: the players, their boards, the rules, and what to lay out on the table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, get_args

from msgspec.structs import asdict

from companion.errors import CompanionError
from companion.formats.record import Record
from companion.formats.validation import convert
from companion.game.line_up import LineUp, Seat, board_named
from companion.library.boxes import box_title
from companion.library.catalogue import Catalogue
from companion.library.summaries import kind_of
from companion.rules.setup import Setup
from companion.rules.values import CIVILIZATION_NAMES, Rules
from dashboards.addresses import game_path, score_pad_path
from dashboards.pages.setup.board_dialog import board_dialog
from dashboards.pages.setup.kept_seats import KeptSeats, keep_seats_dialog, seats_to_keep
from dashboards.pages.setup.line_up_form import LineUpForm
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.house_rules import house_rules_form
from dashboards.parts.invite import phones_panel, watch_phones
from dashboards.parts.storage_advice import storage_warning
from dashboards.site import Site, Visitor
from dashboards.ui.controls import dropdown, stepper, toggle
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences, Screen

_CHECKLIST = ("boards", "cubes", "round", "advisors", "first", "deal", "mulligan")


Tracking = Literal["moves", "rounds", "score", "join"]
_TRACKINGS: tuple[Tracking, ...] = get_args(Tracking)


@dataclass
class SetupDraft:
    box: int
    tracking: Tracking
    round: int = 1  # of a game in progress
    line_up: LineUp = field(default_factory=LineUp)
    rules: dict[str, Any] = field(default_factory=lambda: asdict(Rules()))
    ticked: dict[str, bool] = field(default_factory=dict)

    def copy(self, setup: Setup) -> None:
        self.line_up.copy(setup)
        self.rules.update(asdict(setup.rules))


def _suggested(box: Catalogue) -> Tracking:
    """Tracking moves asks for every card that the box doesn't know."""
    return "moves" if box.pieces().cards else "rounds"


class SetupScreen(Screen):
    def __init__(self, site: Site, visitor: Visitor, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._site, self._store, self._visitor = site, site.store, visitor
        self._like = like = visitor.arguments.get("like", "")
        self._changed: Callable[[], None] = lambda: None
        self._asking: KeptSeats | None = None
        self._connected: set[int] = set()  # the seats whose phones the host was last shown
        self._put_off = False  # the blank boards will be entered at the table
        self._last = self._setup_of(like or next(iter(self._store.game_ids()), ""))
        self.open_drafts()

    def open_drafts(self) -> None:
        box, last = self._store.boxes.last_played(), self._store.last_choice("tracking")
        fresh = SetupDraft(box.box, next((way for way in _TRACKINGS if way == last), _suggested(box)))
        if self._like and self._last is not None:
            fresh.copy(self._last)
        self._draft = self.drafts.open(f"set-up.{self._like}", fresh)
        self._form = LineUpForm(self, self._line_up, self._store.players, self._ask_for_board)

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        self._changed = changed
        return watch_phones(self._site, changed)

    def refresh(self) -> None:
        """While the host is asked about keeping seats, phones wake up and fall asleep."""
        if self._asking is None or not self.dialogs:
            return
        if (connected := set(self._asking.connected().values())) != self._connected:
            self._connected = connected
            self._changed()

    @property
    def _line_up(self) -> LineUp:
        return self._draft.values.line_up

    @property
    def _catalogue(self) -> Catalogue:
        return self._store.boxes.open(self._draft.values.box)

    def _setup_of(self, game_id: str) -> Setup | None:
        try:
            setup = self._store.open(game_id).setup
        except CompanionError:  # the home page reports a game that can't be read
            return None
        return setup if kind_of(setup) == "played" else None

    def _as_last_time(self, ui: Frame) -> Node | None:
        if self._last is None or any(seat.name for seat in self._line_up.seats):
            return None
        content = [h("strong", ui.words("setup.as_last_time")), h("small", ui.words.all_of(self._last.names))]
        return ui.button("as-last-time", content, partial(self._draft.values.copy, self._last), "option")

    @property
    def title(self) -> str:
        return f"{self.words('home.new')} · {super().title}"

    def draw(self, ui: Frame) -> Node:
        words, chosen = ui.words, self._draft.values
        way, is_new = chosen.tracking, chosen.tracking in ("moves", "rounds")
        line_up = self._form.draw(ui, self._catalogue.pieces(), with_boards=way == "moves")
        rules = h("section.panel", h("h2", words("rules.title")), house_rules_form(ui, chosen.rules))
        checklist = h(
            "section.panel",
            h("h2", words("setup.checklist")),
            hint(words("setup.checklist_hint")),
            self._checklist(ui),
        )
        start = ui.button(
            "start", words(f"tracking.start.{way}"), self._start, "primary.large", commits=True, guarded=False
        )
        return h(
            "div",
            page_bar(ui, self, words("home.new"), home_link(ui)),
            h(
                "main.page.set-up",
                storage_warning(ui, self._site, before_game=True),
                self._tracking(ui),
                h("section.panel.line-up", self._box_picker(ui), self._as_last_time(ui), line_up),
                None
                if way == "score"
                else h(
                    ".column",
                    h("section.panel", self._form.first_player(ui, is_new=is_new)),
                    rules,
                ),
                checklist if is_new else None,
                None if way == "score" else phones_panel(ui, self, self._site, self._visitor),
                h(".start", start),
            ),
        )

    def _tracking(self, ui: Frame) -> Node:
        words, chosen = ui.words, self._draft.values
        badge = (
            h("span.badge", words("tracking.suggested")) if _suggested(self._catalogue) == "rounds" else None
        )
        options = (
            ui.button(
                f"tracking.{way}",
                [
                    h("strong", words(f"tracking.{way}"), badge if way == "rounds" else None),
                    h("small", words(f"tracking.about.{way}")),
                ],
                partial(setattr, chosen, "tracking", way),
                "option",
                pressed=way == chosen.tracking,
            )
            for way in _TRACKINGS
        )
        return h(
            "section.panel.tracking",
            h("h2", words("tracking.title")),
            h(".options", options),
            self._round(ui),
        )

    @property
    def _round_joined(self) -> int:
        return max(1, min(self._draft.values.round, convert(self._draft.values.rules, Rules).rounds))

    def _round(self, ui: Frame) -> Node | None:
        chosen = self._draft.values
        if chosen.tracking != "join":
            return None
        label, last = ui.words("tracking.round_now"), chosen.rules["rounds"]
        return stepper(
            ui, "join.round", label, self._round_joined, partial(setattr, chosen, "round"), least=1, most=last
        )

    def _box_picker(self, ui: Frame) -> Node | None:
        boxes = {str(box): box_title(ui.words, name) for box, name in self._store.boxes.names().items()}
        if len(boxes) == 1:
            return None
        return dropdown(ui, "box", ui.words("box.to_play"), boxes, str(self._catalogue.box), self._pick_box)

    def _pick_box(self, box: str) -> None:
        self._draft.values.box = int(box)
        self._put_off = False

    def _ask_for_board(self, seat: Seat, name: str, *, starting: bool = False) -> None:
        def carry_on() -> None:
            self.close()
            if starting:
                self._start()

        def saved(board: str) -> None:
            seat.civilization = board
            carry_on()

        def put_off() -> None:
            self._put_off = True
            carry_on()

        self.open(board_dialog(self, self._catalogue, name, saved, put_off if starting else None))

    def _checklist(self, ui: Frame) -> Content:
        return (
            toggle(
                ui,
                f"check.{step}",
                ui.words(f"checklist.{step}", **self._draft.values.rules),
                self._draft.values.ticked.get(step, False),
                partial(self._draft.values.ticked.__setitem__, step),
            )
            for step in _CHECKLIST
        )

    def _start(self) -> None:
        site, seats, chosen, catalogue = (
            self._site,
            self._line_up.seats,
            self._draft.values,
            self._catalogue.pieces(),
        )
        way = chosen.tracking
        if way == "score":
            self._store.remember_choice("tracking", way)
            self._draft.mark_saved()
            self.destination = score_pad_path([seat.name.strip() for seat in seats])
            return
        if objection := self._form.objection():
            self.tell(objection)
            return
        for seat in seats if way == "moves" else ():
            seat.civilization = seat.civilization or CIVILIZATION_NAMES[0]
            if board_named(catalogue, seat.civilization)[1].undescribed and not self._put_off:
                self._ask_for_board(seat, seat.civilization, starting=True)
                return
        join_in = self._round_joined if way == "join" else None
        record = self._line_up.record(
            convert(chosen.rules, Rules), catalogue, by_rounds=way == "rounds", join_in=join_in
        )
        self._asking = seats_to_keep(site, record.setup.names, self._like)
        if self._asking is None:
            self._begin(record, None)
        else:
            self._connected = set(self._asking.connected().values())
            self.open(keep_seats_dialog(self._asking, partial(self._begin, record)))

    def _begin(self, record: Record, kept: KeptSeats | None) -> None:
        site, way = self._site, self._draft.values.tracking
        game = self._store.add(record, invitation=site.invitation, box=self._catalogue.box)
        if way != "join":  # which is no habit
            self._store.remember_choice("tracking", way)
        self._draft.mark_saved()
        self._asking = None
        self.close()
        seated = set() if kept is None else kept.move_to(game)
        needs_code = site.phones_are_on and len(seated) < len(game.setup.players)
        self.destination = game_path(game.id, **({"invite": "1"} if needs_code else {}))


def setup_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    screen = SetupScreen(site, visitor, preferences)
    return Painter(screen, screen.draw)
