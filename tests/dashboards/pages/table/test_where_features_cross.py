"""The stateful test of `crossing.py`, and proof that it can fail. ORION_COMPANION_EVENINGS plays more."""

import os
from contextlib import closing

import pytest

from companion.box import edits
from companion.game.entries import Amend, Play, Redo, Undo
from companion.rules.moves import Redefine
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.copies import ChangeSession
from dashboards.parts.editor import piece_form
from tests.dashboards.pages.table.crossing import Evening

STEPS = 600


def play(folder, seed):
    with closing(Evening(folder / str(seed), seed)) as evening:
        for _ in range(3):  # it goes on until every kind of entry has been made
            evening.play(STEPS)
            if {type(row.entry) for row in evening.game.journal} >= {Play, Amend, Undo}:
                break
        return evening.game


@pytest.mark.parametrize("seed", range(int(os.environ.get("ORION_COMPANION_EVENINGS", 6))))
def test_nothing_entered_is_lost_doubled_or_misplaced(tmp_path, caplog, seed):
    game = play(tmp_path, seed)
    assert caplog.records == []
    assert game.revision >= 10 and {type(row.entry) for row in game.journal} - {Redo} >= {Play, Amend, Undo}


def an_old_form_saves_its_whole_card(monkeypatch):
    def save(form, screen, newest, store):
        store(newest(), form.piece())

    monkeypatch.setattr(piece_form.PieceForm, "follow", lambda form, newest: None)
    monkeypatch.setattr(piece_form.PieceForm, "save", save)


def an_older_game_overwrites_the_box(monkeypatch):
    monkeypatch.setattr(edits, "with_edit", lambda piece, before, after: after)


def undo_leaves_the_box_as_it_is(monkeypatch):
    monkeypatch.setattr(edits.BoxEdit, "reverse", edits.NO_EDIT)


def describing_a_card_drops_the_change(monkeypatch):
    monkeypatch.setattr(ChangeSession, "_only_describes", lambda session, play: False)
    real = TableScreen.change_after

    def change_after(screen, kept, removed):
        real(screen, kept, removed)
        show = screen.copy._preview
        screen.copy._preview = lambda amendment, extras: (
            screen.look_at(None) if isinstance(amendment.inserted[0], Redefine) else show(amendment, extras)
        )

    monkeypatch.setattr(TableScreen, "change_after", change_after)


@pytest.mark.parametrize(
    ("put_back", "found_by"),
    [
        (an_old_form_saves_its_whole_card, "a field that nobody edited"),
        (an_older_game_overwrites_the_box, "a field that nobody edited"),
        (undo_leaves_the_box_as_it_is, "undo restores the game and the box"),
        (describing_a_card_drops_the_change, "its own session"),
    ],
)
def test_it_catches_a_fault_that_is_put_back(tmp_path, monkeypatch, put_back, found_by):
    put_back(monkeypatch)
    with pytest.raises(AssertionError, match=found_by):
        for seed in (3, 2, 4, 5, 0, 1):  # the first finds all four
            play(tmp_path, seed)
