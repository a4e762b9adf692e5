"""Entering a card, an advisor or a board: which fields are asked for, and the piece that they make."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from companion.box.edits import changed_fields, with_edit
from companion.box.faces import UNSAID_SCORING, known_by_face
from companion.box.guesses import as_entered, entered_over, has_guesses
from companion.box.inventory import has_ability
from companion.formats.record import plain
from companion.formats.validation import convert, without_blanks
from companion.rules.definitions import (
    COLOURS,
    PIECE_TYPES,
    Activation,
    Card,
    Civilization,
    Colour,
    Effect,
    Kind,
    Piece,
)
from companion.wording.words import Words
from dashboards.parts.editor.ability_form import MOMENTS, ability_form, add_ability
from dashboards.parts.editor.amounts_form import Data, setter
from dashboards.parts.editor.board_form import board_numbers, fill_in_cubes, prefill_sectors
from dashboards.parts.editor.card_form import brief_numbers, card_numbers, cost_and_points, face_numbers
from dashboards.parts.marks import colour_mark
from dashboards.parts.tile import difference, tile
from dashboards.ui.controls import chips, text_field, toggle
from dashboards.ui.dialogs import clash_dialog
from dashboards.ui.drafts import Draft, differ
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h
from dashboards.ui.screen import Screen


@dataclass
class PieceDraft:
    opened_on: Data  # the version of the piece that the fields are an edit of
    fields: Data
    is_expanded: bool = False  # a brief form was asked for the rest

    @classmethod
    def of(cls, piece: Piece, asking: str | None = None) -> "PieceDraft":
        """`asking` names an ability that the form opens with."""
        fields = plain(piece)
        if UNSAID_SCORING in piece.learnt:  # nobody has said so, so it isn't shown as said
            fields.pop("counted_by_hand", None)
        if asking is not None:
            add_ability(fields, asking)
        if isinstance(piece, Civilization):
            prefill_sectors(fields)
        return cls(plain(piece), fields)


class PieceForm:
    """`brief` asks only for what a build needs now. `ability_first` puts the abilities on top.

    `in_box` adds what only the box page asks: a card's copies, and a board's name. A brief form that
    isn't `priced` asks only for a card's face.
    """

    def __init__(
        self,
        kind: Kind,
        draft: Draft[PieceDraft],
        *,
        brief: bool = False,
        ability_first: bool = False,
        in_box: bool = False,
        priced: bool = True,
    ) -> None:
        self._kind, self.draft, self._in_box = kind, draft, in_box
        self._priced = priced
        self._starts_brief, self._ability_first = brief, brief or ability_first

    @property
    def _data(self) -> Data:
        return self.draft.values.fields

    @property
    def _brief(self) -> bool:
        return self._starts_brief and not self.draft.values.is_expanded

    @property
    def _opened_on(self) -> Piece:
        return convert(self.draft.values.opened_on, PIECE_TYPES[self._kind])

    @property
    def _first_name(self) -> str:
        return str(self.draft.values.opened_on["name"])

    @property
    def _opened_blank(self) -> bool:
        return not self._first_name and self.draft.values.opened_on.keys() <= {"name", "start", "undescribed"}

    def _read(self, fields: Data) -> Piece:
        """A row or an ability that was shown, but in which nothing was entered, says nothing."""
        piece = without_blanks(convert(fields, PIECE_TYPES[self._kind]))
        empty = [moment for moment in MOMENTS if getattr(piece, moment, None) in (Effect(), Activation())]
        if isinstance(piece, Card) and not fields.get("transform"):
            empty.append("transform")
        piece = replace(piece, **dict.fromkeys(empty), name=piece.name.strip(), text=piece.text.strip())
        is_guessed = has_guesses(piece)
        unknown = (
            piece.undescribed and (is_guessed or not has_ability(piece)) and self._kind != "civilization"
        )
        return replace(piece, undescribed=unknown)

    def piece(self) -> Piece:
        """The version that it opened on, with the fields that were changed."""
        piece, opened_on = self._read(self._data), self._opened_on
        if not (isinstance(opened_on, Civilization) and opened_on.undescribed):  # there, all is new
            piece = with_edit(opened_on, self._read(self.draft.base.fields), piece)
        piece = self._with_what_stays_a_guess(opened_on, piece)
        return replace(piece, name=piece.name or self._first_name) if self._kind == "civilization" else piece

    def _with_what_stays_a_guess(self, before: Piece, piece: Piece) -> Piece:
        """A field that was edited is entered in full, and so is all of a piece that is now described."""
        if self._brief and self._priced and not isinstance(piece, Civilization):
            return known_by_face(piece) if piece.undescribed else piece
        is_whole, by_hand = (
            before.undescribed and not piece.undescribed,
            bool(self._data.get("counted_by_hand")),
        )
        piece = replace(piece, learnt=()) if is_whole else entered_over(before, piece)
        if UNSAID_SCORING in before.learnt and (by_hand or UNSAID_SCORING not in piece.learnt):
            piece = replace(as_entered(piece, ["end_of_game"]), counted_by_hand=by_hand)
        return piece

    def lacking(self, words: Words, *, is_new: bool) -> str | None:
        """What to ask for, if the form would store as fact the zeros that nobody entered."""
        if self._kind == "civilization" and self._data.get("start") and not self.piece().name:
            return words("piece.needs_name")
        if self._kind == "civilization":
            return (
                words("piece.needs_start")
                if self._opened_on.undescribed and not self._data.get("start")
                else None
            )
        begun = {key: self._data.get(key) for key in ("name", "colour", "cost")}
        if not is_new or differ(self._data, self.draft.base.fields) or differ(begun, {"name": ""}):
            return None
        return words("build.blank" if self._kind == "card" else "piece.needs_cost")

    def follow(self, newest: Piece) -> None:
        """Shows what others have changed meanwhile, in the fields that this person hasn't touched."""
        draft, opened_on = self.draft, self._opened_on
        if newest == opened_on:
            return
        touched, theirs = changed_fields(self._read(draft.base.fields), self._read(self._data)), plain(newest)
        for field in changed_fields(opened_on, newest):
            if field in touched and getattr(self._read(self._data), field) != getattr(newest, field):
                continue
            for data in (draft.base.fields, draft.base.opened_on, self._data, draft.values.opened_on):
                data.pop(field, None)
                data.update({field: deepcopy(theirs[field])} if field in theirs else {})
        if self._kind == "civilization":
            fill_in_cubes(draft.base.fields)
            fill_in_cubes(self._data)

    def save(
        self, screen: Screen, newest: Callable[[], Piece], store: Callable[[Piece, Piece], None]
    ) -> None:
        """Has `store` replace the newest version with the edited one. It asks first if two edits clash."""
        current = newest()
        self.follow(current)
        opened_on, mine = self._opened_on, self.piece()
        if lacking := self.lacking(screen.words, is_new=self._opened_blank):
            return screen.tell(lacking)
        with_mine, with_theirs = with_edit(current, opened_on, mine), with_edit(mine, opened_on, current)
        if with_mine == with_theirs:
            return store(current, with_mine)

        def choose(use_mine: bool) -> None:
            self.draft.base = PieceDraft.of(current)
            self.draft.values = PieceDraft(
                plain(current), PieceDraft.of(with_mine if use_mine else with_theirs).fields
            )
            screen.back()
            self.save(screen, newest, store)

        about = difference(screen.words, with_theirs, with_mine)
        return screen.push(
            clash_dialog(
                lambda ui: tile(ui.words, with_theirs), lambda ui: tile(ui.words, with_mine), choose, about
            )
        )

    def draw(self, ui: Frame) -> Content:
        if self._brief and self._kind != "civilization":
            return self.draw_face(ui)
        numbers, abilities = self._numbers(ui), self._abilities(ui)
        return [abilities, numbers] if self._ability_first else [numbers, abilities]

    def _name(self, ui: Frame, *, is_search: bool = False) -> Node:
        words, data = ui.words, self._data
        label = words(
            "piece.name_search" if is_search else "piece.name_later" if self._brief else "piece.name"
        )
        return text_field(
            ui,
            "piece.name",
            label,
            data["name"],
            setter(data, "name"),
            longest=80,
            focus=is_search or (self._in_box and self._opened_blank),
        )

    def _colour(self, ui: Frame) -> Node | None:
        if self._kind != "card":
            return None
        colours: dict[Colour, Content] = {
            colour: [colour_mark(colour), ui.words(f"colour.{colour}")] for colour in COLOURS
        }
        picker = chips(ui, "piece.colour", colours, self._data.get("colour"), setter(self._data, "colour"))
        return h(".colours", picker, role="group", aria_label=ui.words("piece.colour"))

    def _flag(self, ui: Frame, field: str, phrase: str) -> Node:
        return toggle(
            ui, f"piece.{field}", ui.words(phrase), self._data.get(field, False), setter(self._data, field)
        )

    def draw_face(self, ui: Frame, matches: Content = None, *, name_first: bool = False) -> Content:
        """`matches` go below the numbers, where their coming and going moves no button."""
        if not self._priced:
            return [self._colour(ui), face_numbers(ui, self._data, self._data.get("vp"))]
        expand = partial(setattr, self.draft.values, "is_expanded", True)
        return [
            self._name(ui, is_search=True) if name_first else None,
            h(".face-form", self._colour(ui), brief_numbers(ui, self._data, is_card=self._kind == "card")),
            matches,
            None if name_first else self._name(ui),
            ui.button("piece.more", ui.words("piece.describe_now"), expand, "quiet"),
        ]

    def _numbers(self, ui: Frame) -> Content:
        data, is_card = self._data, self._kind == "card"
        if self._kind == "civilization":
            return [
                None if self._first_name and not self._in_box else self._name(ui),
                board_numbers(ui, data),
            ]
        return [
            self._name(ui),
            self._colour(ui),
            cost_and_points(ui, data, is_card=is_card),
            card_numbers(ui, data, with_copies=self._in_box) if is_card else None,
        ]

    def _abilities(self, ui: Frame) -> Content:
        words, data = ui.words, self._data
        piece = convert(data, PIECE_TYPES[self._kind])
        is_guessed = has_guesses(piece)
        may_be_unknown = self._kind != "civilization" and (is_guessed or not has_ability(piece))
        return [
            ability_form(ui, data, is_card=self._kind == "card"),
            toggle(
                ui,
                "piece.described",
                words("piece.all_entered" if is_guessed else "piece.no_ability"),
                not data.get("undescribed"),
                lambda on: data.update(undescribed=not on),
            )
            if may_be_unknown
            else None,
            self._flag(ui, "counted_by_hand", "piece.scores_by_hand"),
            text_field(
                ui, "piece.text", words("piece.text"), data.get("text", ""), setter(data, "text"), longest=500
            ),
        ]
