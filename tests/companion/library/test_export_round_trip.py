"""Whatever was done to a library, its export gives the same one elsewhere."""

import random
from contextlib import suppress

import pytest

from companion import Adjust, Amounts, CompanionError
from companion.formats.record import record_from
from companion.game.entries import Amend, Play, Undo
from companion.library.exporting import export_library
from companion.library.imports.undo import undo_import
from companion.library.past import read_past
from companion.library.practice import PracticeRows
from companion.library.summaries import GAME_KINDS, mark
from companion.practice.game import PracticeGame, new_opening
from companion.rules.values import Rules
from tests.past_games import CASES, import_file, real_evening, result
from tests.samples import pieces_of
from tests.stored import contents_of

NAMES = ("Ada", "Ben", "Běla", "Cyril", "=1+1", "Dana")
FILES = sorted(CASES.iterdir())


def do_something(store, dice):
    games = [*store.game_ids(), *store.game_ids(deleted=True)]
    boxes, people = list(store.boxes.names()), list(store.players.names(made_up=True))

    def add_game():
        evening = real_evening(dice.randrange(30)) | {"id": str(dice.random())}
        store.add(record_from(evening), pieces_of(evening), box=dice.choice(boxes))

    def change_game():
        game = store.open(dice.choice(games))
        point = (Adjust(game.setup.names[0], Amounts(vp=1)),)
        game.submit(dice.choice([Play(point), Undo(), Amend(len(game.moves) // 2, point)]))

    def practise():
        opening = new_opening(NAMES[:2], "random", Rules(), str(dice.random()))
        PracticeGame.start(opening, PracticeRows(store.database))

    steps = [
        add_game,
        change_game,
        practise,
        lambda: import_file(store, (file := dice.choice(FILES)).read_bytes(), file.name),
        lambda: store.results.add(result(dice.randint(1, 3), **dict.fromkeys(dice.sample(NAMES, 2), 7))),
        lambda: store.results.set_status(
            dice.choice(store.results.all()).id, dice.choice(["kept", "deleted"])
        ),
        lambda: store.set_status(dice.choice(games), dice.choice(["kept", "abandoned", "deleted"])),
        lambda: mark(store.database, dice.choice(games), dice.choice(GAME_KINDS)),
        lambda: store.players.rename(dice.choice(people), dice.choice(NAMES)),
        lambda: store.players.merge(dice.choice(people), dice.choice(people)),
        lambda: store.boxes.create(dice.choice(NAMES)),
        lambda: store.boxes.rename(dice.choice(boxes), dice.choice(NAMES)),
        lambda: store.boxes.delete(dice.choice(boxes)),
        lambda: store.boxes.open(dice.choice(boxes)).remember_reward(Amounts(food=dice.randint(1, 3))),
        lambda: store.remember_choice("tracking", dice.choice(["rounds", "moves"])),
    ]
    with suppress(CompanionError, IndexError):  # refused, or there is nothing to choose from yet
        dice.choice(steps)()


def history_of(store):
    return [(game.names, game.players, game.aside, game.summary) for game in read_past(store.database).games]


@pytest.mark.parametrize("seed", range(25))
def test_an_export_gives_the_same_library_and_then_changes_nothing(store, open_store, tmp_path, seed):
    dice, other = random.Random(seed), open_store(tmp_path / "other")
    for each in (store, other):
        each.database.stop_sharing()
    empty = contents_of(other)
    for _ in range(40):
        do_something(store, dice)
    data = export_library(store).data
    assert import_file(other, data).failures == []
    assert (contents_of(other), history_of(other)) == (contents_of(store), history_of(store))
    assert not import_file(store, export_library(other).data).changes_library
    assert contents_of(store) == contents_of(other)
    assert (undo_import(other.database)[1], contents_of(other)) == (0, empty)


def test_a_practice_game_and_a_deleted_first_box_come_through(store, open_store, tmp_path):
    game = PracticeGame.start(new_opening(NAMES[:2], "random", Rules()), PracticeRows(store.database))
    store.boxes.create("Second")
    store.boxes.delete(store.catalogue.box)
    import_file(other := open_store(tmp_path / "other"), export_library(store).data)
    assert list(other.boxes.names().values()) == ["Second"]
    assert PracticeGame.resume(PracticeRows(other.database), game.id).position == game.position


def test_a_game_that_went_on_elsewhere_catches_up_unless_it_was_changed_here_too(store, open_store, tmp_path):
    ours, other = store.add(record_from(real_evening(5))), open_store(tmp_path / "other")
    import_file(other, export_library(store).data)
    theirs = other.open(ours.id)
    for points, fate in ((1, "corrected"), (2, "kept")):
        theirs.submit(Play((Adjust("Ada", Amounts(vp=points)),)))
        assert [game.fate for game in import_file(store, export_library(other).data).games] == [fate]
        ours.submit(Play((Adjust("Ada", Amounts(vp=9)),)))
    assert [move.change.vp for move in ours.moves[5:]] == [1, 9, 9]
