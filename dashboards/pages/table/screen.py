"""One device at one game, and which of its sessions it shows: the present, the past or a copy."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Literal

import msgspec

from companion.errors import CompanionError
from companion.game.amendment import Amendment
from companion.game.entries import Play, Redo, Undo
from dashboards.pages.table.dialogs.amend import Preview
from dashboards.pages.table.session import Extras, Session
from dashboards.pages.table.sessions.copies import ChangeSession, CopySession, WhatIfSession
from dashboards.pages.table.sessions.past import PastSession
from dashboards.pages.table.table import Table
from dashboards.ui.screen import Charts, Preferences, Screen


class Place(msgspec.Struct):
    """A session other than the present, as a device keeps it for a reload."""

    session: Literal["past", "what_if", "insert", "change"]
    move: int
    fingerprint: int = 0  # of the moves that a copy was made from
    entries: tuple[Play | Undo | Redo, ...] = ()  # a what-if's


class TableScreen(Screen):
    charts: Charts | None = "live"
    stays_awake = True

    def __init__(self, game: Session, preferences: Preferences, *, has_present: bool = True) -> None:
        """Unless it `has_present`, the game is only ever looked back on."""
        super().__init__(preferences)
        self.game, self.has_present = game, has_present
        self.playing = False  # the past is being played back
        self.look_at(None if has_present else 0)

    def _show(self, session: Session, past: int | None = None, copy: CopySession | None = None) -> None:
        self.table = Table(self, session, partial(self.look_at, None))
        self.past, self.copy = past, copy
        self._fingerprint = 0 if copy is None else self._fingerprint_of(copy.name, copy.start)
        self.playing &= past is not None and past < len(self.game.steps) - 1

    def look_at(self, move: int | None) -> None:
        """An earlier position, or with None the game as it stands."""
        if move is None:
            self._show(self.game)
        else:
            move = max(0, min(move, len(self.game.steps) - 1))
            self._show(PastSession(self.game, move), past=move)

    def try_from(self, move: int) -> None:
        what_if = WhatIfSession(self.game, move)
        self._show(what_if, copy=what_if)

    def change_after(self, kept: int, removed: int) -> None:
        """Has a move entered after move `kept`, in place of so many."""

        def preview(amendment: Amendment, extras: Extras) -> None:
            cancel = partial(self.look_at, kept + removed)
            table.push(Preview(table, change.original, amendment, extras, cancel))

        change = ChangeSession(self.game, kept, removed, preview)
        self._show(change, copy=change)
        table = self.table

    def open_drafts(self) -> None:
        self.table.page_drafts.clear()

    def leave_copy(self) -> None:
        self.look_at(None if self.has_present or self.copy is None else self.copy.start)

    @property
    def may_look(self) -> bool:
        return True

    @property
    def revision(self) -> int:
        return self.table.session.revision

    @property
    def title(self) -> str:
        words, position, seat = self.words, self.table.steps[-1].position, self.table.role.seat
        name = words("table.round", round=position.round, rounds=position.setup.rules.rounds)
        if position.phase == "over":
            name = words("phase.over")
        elif seat is not None and seat == position.turn:
            name = words("table.your_turn")
        return f"{name} · {super().title}"

    @property
    def depth(self) -> int:
        return super().depth + (self.copy is not None or (self.has_present and self.past is not None))

    def step_back(self) -> None:
        if self.dialogs:
            self.back()
        elif self.depth:
            self.leave_copy()

    def _fingerprint_of(self, session: str, start: int) -> int:
        steps = self.game.steps[: start + 1 + (session == "change")]
        return zlib.crc32(msgspec.json.encode([step.move for step in steps]))

    @property
    def place(self) -> object:
        copy = self.copy
        if copy is None:
            return None if self.past is None else {"session": "past", "move": self.past}
        # What a change has had described so far is in its drafts.
        entries = [row.entry for row in copy.ledger.journal] if copy.name == "what_if" else []
        return {
            "session": copy.name,
            "move": copy.start,
            "fingerprint": self._fingerprint,
            "entries": entries,
        }

    def return_to(self, place: object) -> None:
        try:
            self._return_to(msgspec.convert(place, Place))
        except (msgspec.ValidationError, CompanionError):
            self.look_at(None if self.has_present else 0)
            self.tell(self.words("past.not_restored"))

    def _return_to(self, place: Place) -> None:
        if place.session == "past":
            return self.look_at(place.move)
        allows, removed = self.game.allows, int(place.session == "change")
        may = allows.what_if if place.session == "what_if" else allows.amendments and allows.role.keeps_score
        is_there = 0 <= place.move < len(self.game.steps) - removed
        if not (may and is_there and place.fingerprint == self._fingerprint_of(place.session, place.move)):
            raise CompanionError("gone")
        if place.session != "what_if":
            return self.change_after(place.move, removed)
        self.try_from(place.move)
        assert self.copy is not None
        for entry in place.entries:
            self.copy.ledger.submit(entry, author=allows.game_role.author)
        return None

    def refresh(self) -> None:
        if self.game.ledger is not None:
            self.game.ledger.refresh()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return super().watch(changed) if self.game.ledger is None else self.game.ledger.subscribe(changed)
