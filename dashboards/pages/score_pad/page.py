"""The score pad: final numbers in, the winner and the ladder out."""

from functools import partial

from companion.errors import CompanionError
from companion.library.results import ResultStatus
from companion.library.store import Store
from companion.results.score_pad import PadSeat, ScorePad
from companion.rules.setup import FEWEST_PLAYERS, LONGEST_NAME, MOST_PLAYERS, name_key
from companion.rules.values import CIVILIZATION_NAMES
from companion.wording.names import civilization_name
from companion.wording.results import headline
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.date_field import date_field
from dashboards.parts.marks import RECENT_NAMES
from dashboards.parts.scores import ladder
from dashboards.site import Site, Visitor
from dashboards.ui.controls import chips, dropdown, number_field, stepper, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences, Screen

_PARTS = {
    "vp": ("quantity.vp", "vp"),
    "loyalty": ("quantity.loyalty", "loyalty"),
    "card_vp": ("score_pad.card_vp", "hand"),
}


def score_pad_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    seats = next((n for n in range(MOST_PLAYERS + 1) if str(n) == visitor.arguments.get("players")), 0)
    names = [
        visitor.arguments.get(f"player{n + 1}", "")[:LONGEST_NAME] for n in range(max(seats, FEWEST_PLAYERS))
    ]
    screen = PadScreen(site.store, preferences, names)
    return Painter(screen, screen.draw)


class PadScreen(Screen):
    def __init__(self, store: Store, preferences: Preferences, names: list[str]) -> None:
        super().__init__(preferences)
        self._store, self._names = store, names
        self._regulars = list(store.players.names().values())
        self._saved: str | None = None
        self._deleted = False
        self.open_drafts()

    def open_drafts(self) -> None:
        self._draft = self.drafts.open(
            "pad" + "".join(self._names), ScorePad([PadSeat(name) for name in self._names])
        )

    @property
    def _pad(self) -> ScorePad:
        return self._draft.values

    @property
    def title(self) -> str:
        return f"{self.words('home.pad')} · {super().title}"

    def draw(self, ui: Frame) -> Node:
        content = self._form(ui) if self._saved is None else self._receipt(ui, self._saved)
        return h(
            "div",
            page_bar(ui, self, ui.words("home.pad"), home_link(ui)),
            h("main.page.score-pad", content, data_top=str(self._saved)),
        )

    def _form(self, ui: Frame) -> Content:
        words, pad = ui.words, self._pad
        add = None
        if len(pad.seats) < MOST_PLAYERS:
            add = ui.button(
                "pad.add", [icon("plus"), words("setup.add_player")], lambda: pad.seats.append(PadSeat())
            )
        day = date_field(ui, "pad.date", words("history.date"), pad.date, partial(setattr, pad, "date"))
        return [
            hint(words("score_pad.hint")),
            h(".pad-seats", (self._seat(ui, number, seat) for number, seat in enumerate(pad.seats))),
            h(".pad-more", day, add),
            self._tiebreak(ui) if pad.tied else None,
            self._result(ui),
            h(
                ".start",
                ui.button("pad.save", words("score_pad.save"), self._save, "primary.large", commits=True),
            ),
        ]

    def _seat(self, ui: Frame, number: int, seat: PadSeat) -> Node:
        words, key, seats = ui.words, f"pad.{number}", self._pad.seats
        rename, label = partial(setattr, seat, "name"), words("score_pad.player", number=number + 1)
        seated = {name_key(each.name) for each in seats}
        is_next = seat is next((each for each in seats if not each.name), None)
        recent = [name for name in self._regulars if is_next and name_key(name) not in seated]
        offered = {index: h("bdi", name) for index, name in enumerate(recent[:RECENT_NAMES])}
        remove = None
        if len(seats) > FEWEST_PLAYERS:
            why = words("score_pad.remove", number=number + 1)
            remove = ui.button(
                f"{key}.remove", icon("close"), partial(self._remove, seat), "plain", label=why
            )
        civilizations = {"": words("score_pad.unnamed")} | {
            name: civilization_name(words, name) for name in CIVILIZATION_NAMES
        }
        return h(
            "section.panel",
            h(
                "header",
                text_field(ui, f"{key}.name", label, seat.name, rename, longest=LONGEST_NAME),
                remove,
            ),
            chips(ui, f"{key}.recent", offered, None, lambda index: rename(recent[index])),
            (
                stepper(
                    ui,
                    f"{key}.{part}",
                    words(phrase),
                    getattr(seat, part),
                    partial(setattr, seat, part),
                    symbol=symbol,
                    cleared=partial(setattr, seat, part, None),
                )
                for part, (phrase, symbol) in _PARTS.items()
            ),
            h(
                "footer",
                dropdown(
                    ui,
                    f"{key}.civilization",
                    words("history.axis.civilizations"),
                    civilizations,
                    seat.civilization,
                    partial(setattr, seat, "civilization"),
                ),
                h(
                    "p",
                    h("small", words("result.total")),
                    h("b", "–" if seat.total is None else seat.total, data_id=f"{key}.total"),
                ),
            ),
            aria_label=label,
        )

    def _remove(self, seat: PadSeat) -> None:
        self._pad.seats.remove(seat)
        self.unread.clear()  # the fields go by the seats' numbers, which have shifted

    def _tiebreak(self, ui: Frame) -> Node:
        fields = []
        for number in self._pad.tied:
            seat = self._pad.seats[number]
            name, change = (
                seat.name or ui.words("score_pad.player", number=number + 1),
                partial(setattr, seat, "resources"),
            )
            entry = number_field(
                ui,
                f"pad.{number}.resources",
                name,
                seat.resources,
                change,
                least=0,
                cleared=partial(change, None),
            )
            fields.append(h("label.field", h("span", h("bdi", name)), entry))
        return h(
            "section.panel", h("p", ui.words("score_pad.tied")), h(".options.two", fields), data_key="tie"
        )

    def _result(self, ui: Frame) -> Node:
        if ui.problems:
            return h("section.panel", hint(ui.problems[0]), data_id="pad.result")
        try:
            ranking, seats = self._pad.ranking(), self._pad.play().seats
        except CompanionError as error:
            return h("section.panel", hint(error.sentence(ui.words)), data_id="pad.result")
        places = sorted(seats, key=lambda seat: seat.rank or 0)
        return h(
            "section.panel",
            h("h2", headline(ui.words, ranking, over=True), data_id="result.headline"),
            ladder(ui.words, ranking),
            h(
                "ol.places",
                (
                    h("li", h("span", f"{seat.rank}."), h("bdi", seat.name), h("b", str(seat.total)))
                    for seat in places
                ),
            ),
            data_id="pad.result",
        )

    def _receipt(self, ui: Frame, result: str) -> Content:
        words = ui.words
        if self._deleted:
            change = ui.button(
                "pad.restore", words("home.restore"), partial(self._set_status, result, "kept")
            )
        else:
            change = ui.button(
                "pad.delete", words("history.delete"), partial(self._set_status, result, "deleted")
            )
        told = words("score_pad.deleted" if self._deleted else "score_pad.saved")
        return [
            h(".banner", h("span", told, role="status", data_id="pad.status"), change),
            self._result(ui),
            h(
                ".options.two",
                ui.button("pad.again", words("score_pad.again"), self._again),
                h("a.button.primary", words("history.title"), href="/history", data_id="pad.history"),
            ),
        ]

    def _save(self) -> None:
        self._saved, _ = self._store.results.add(self._pad.play())
        self._draft.mark_saved()

    def _set_status(self, result: str, status: ResultStatus) -> None:
        self._store.results.set_status(result, status)
        self._deleted = status == "deleted"

    def _again(self) -> None:
        """After a deletion the numbers stay, since one of them was probably wrong."""
        seats = self._pad.seats if self._deleted else [PadSeat(seat.name) for seat in self._pad.seats]
        self._draft.values, self._saved, self._deleted = ScorePad(seats, self._pad.date), None, False
