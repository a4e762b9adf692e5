from datetime import datetime

import pytest

from companion import (
    Adjust,
    Amounts,
    Attack,
    Build,
    CardPoints,
    EndRound,
    Mulligan,
    Redefine,
    Refused,
    Research,
    Resolve,
    Stale,
)
from companion.box.edits import BoxEdit
from companion.formats.record import record_from
from companion.game.entries import Amend, Play, Redo, Undo
from companion.rules.definitions import Card
from companion.rules.setup import one_piece
from tests.command_line import run_python
from tests.tabletop import record

RESEARCH = Play((Research("Ada"),))
FARM = one_piece("farm", Card(name="Farm", vp=1))
DUE = {"start_of_round": {"gain": {"vp": 1}}}
POINT = Adjust("Ada", Amounts(vp=1))


def test_a_move_is_committed_before_anyone_is_told(ledger, open_store):
    seen = []
    ledger.subscribe(lambda: seen.append(len(open_store().open(ledger.id).moves)))
    ledger.submit(RESEARCH)
    assert seen == [1]


def test_a_move_outlives_a_process_that_ends_without_closing(ledger, store, open_store, home):
    store.database.close()
    code = f"game = Library().open({ledger.id!r}); game.play(Research('Ada')); os._exit(9)"
    assert run_python("-c", f"import os; from companion import *; {code}", home=home).status == 9
    assert len(open_store().open(ledger.id).moves) == 1


def test_a_stored_move_is_timed_by_this_machine(ledger):
    ledger.submit(RESEARCH)
    assert datetime.fromisoformat(ledger.moves[0].at).tzinfo is not None


def test_an_entry_with_a_refused_move_stores_nothing(ledger, open_store):
    with pytest.raises(Refused):
        ledger.submit(Play((Research("Ada"), Research("Ada")), FARM), box_edits=[BoxEdit(after=FARM)])
    other = open_store()
    assert (ledger.revision, other.open(ledger.id).revision, other.catalogue.pieces().cards) == (0, 0, {})


def test_of_two_moves_against_one_position_the_second_is_stale(ledger, open_store):
    other = open_store().open(ledger.id)
    ledger.submit(RESEARCH, against=0)
    with pytest.raises(Stale):
        other.submit(Play((Research("Ben"),)), against=0)
    assert other.record == ledger.record


def test_the_database_refuses_a_write_that_loses_the_race(ledger, open_store, monkeypatch):
    other = open_store().open(ledger.id)
    with monkeypatch.context() as patch:
        patch.setattr(other, "refresh", lambda: ledger.submit(RESEARCH))  # lands just after the check
        with pytest.raises(Stale):
            other.submit(Play((Attack("Ada", "Ben"),)), against=0)
    assert other.moves == ()
    other.refresh()
    assert other.record == ledger.record


def test_listeners_hear_once_of_what_another_program_wrote(ledger, store, open_store):
    heard = []
    ledger.subscribe(lambda: heard.append(ledger.revision))
    open_store().open(ledger.id).submit(RESEARCH)
    store.refresh_open_games()
    store.refresh_open_games()
    assert heard == [1]


def test_a_submission_lands_once_even_after_an_undo_and_a_restart(ledger, open_store):
    for _ in range(2):
        ledger.submit(RESEARCH, against=0, submission="tap")
    assert len(ledger.moves) == 1
    ledger.submit(Undo())
    again = open_store().open(ledger.id)
    again.submit(RESEARCH, submission="tap")
    assert (again.moves, again.revision) == ((), 2)


@pytest.mark.parametrize(
    ("keys", "first", "second"),
    [
        ({}, Mulligan("Ada", 1), Mulligan("Ben", 1)),
        (
            {"boards": {"settlers": DUE, "plain": DUE}},
            Resolve("Ben", "civilization"),
            Resolve("Ada", "civilization"),
        ),
        ({}, Research("Ada"), POINT),
        ({}, Adjust("Ben", Amounts(vp=1)), POINT),
        ({}, Adjust("Ada", Amounts(food=1)), POINT),
        (
            {"rules": {"rounds": 1}, "moves": [EndRound(force=True)]},
            CardPoints("Ada", 1),
            CardPoints("Ben", 2),
        ),
    ],
)
def test_moves_made_side_by_side_both_land(store, keys, first, second):
    ledger = store.add(record_from(record(**keys)))
    ledger.submit(Play((first,)), against=0)
    ledger.submit(Play((second,)), against=0)
    assert ledger.revision == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Play((POINT,)), Play((POINT,))),
        (Play((Redefine("card", "hut", "villa"),)), Play((Redefine("card", "hut", "manor"),))),
        (Play((POINT,)), RESEARCH),
        (Play((POINT,)), Undo()),
        (Amend(0), Play((POINT,))),
    ],
)
def test_any_other_change_against_an_old_position_is_stale(store, first, second):
    ledger = store.add(record_from(record(cards={"villa": {}, "manor": {}})))
    ledger.submit(first, against=0)
    with pytest.raises(Stale):
        ledger.submit(second, against=0)
    assert ledger.revision == 1


def test_a_side_by_side_move_is_checked_on_the_newest_position(ledger):
    ledger.submit(RESEARCH, against=0)
    with pytest.raises(Refused, match="too late"):
        ledger.submit(Play((Mulligan("Ben", 1),)), against=0)


def test_undo_and_redo_survive_reopening(ledger, open_store):
    start = ledger.record
    ledger.submit(Play((Build("Ada", "farm", 1), Research("Ben")), FARM), author="Ada")
    played = ledger.record
    open_store().open(ledger.id).submit(Undo())
    assert open_store().open(ledger.id).record == start
    open_store().open(ledger.id).submit(Redo())
    again = open_store().open(ledger.id)
    assert (again.record, again.steps[-1].author) == (played, "Ada")


def test_an_amendment_survives_reopening_and_is_undone_in_one_step(ledger, open_store):
    ledger.submit(Play((Research("Ada"), Research("Ben"), Research("Ada"))))
    before = ledger.record
    ledger.submit(Amend(1, (Attack("Ben", "Ada"), before.moves[2])))
    again = open_store().open(ledger.id)
    assert again.moves == (before.moves[0], Attack("Ben", "Ada"), before.moves[2])
    again.submit(Undo())
    assert again.record == before


def test_an_amendment_may_correct_a_card_from_the_start_if_the_game_stays_legal(ledger, open_store):
    ledger.submit(Play((Build("Ada", "hut", 1),)))
    ledger.submit(Amend(1, pieces=one_piece("hut", Card(name="Hut", cost=Amounts(food=2)))))
    with pytest.raises(Refused):
        ledger.submit(Amend(1, pieces=one_piece("hut", Card(name="Hut", cost=Amounts(food=4)))))
    assert open_store().open(ledger.id).position.boards[0].holds.food == 1


def test_a_move_cannot_change_a_definition_that_the_game_has(ledger):
    with pytest.raises(Stale):
        ledger.submit(Play((Build("Ada", "hut", 1),), one_piece("hut", Card(name="Hut", vp=9))))
