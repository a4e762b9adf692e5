from contextlib import closing

import pytest
from msgspec.structs import replace

from companion import Game, Library
from companion.box.inventory import merged
from companion.errors import CompanionError
from companion.formats.box_exchange import FILE_TYPES, read_delivery, write_as
from companion.formats.box_file import BoxContents
from companion.library.box_import import plan_import
from companion.library.deck_run import DeckRun
from companion.library.exporting import export_library
from companion.library.past import Selection, read_past
from companion.library.store import Store
from companion.rules.amounts import Amounts
from companion.rules.definitions import Activation
from companion.rules.setup import NO_PIECES, Pieces
from dashboards.hosts.plots.history_figures import history_figures
from dashboards.ui.screen import Preferences
from tests.learnt_box import BOX, FACE, PER_BLUE, shown
from tests.past_games import import_file
from tests.tabletop import record

every_file_type = pytest.mark.parametrize("file_type", FILE_TYPES)
ENTERED = replace(FACE, activation=Activation(gain=Amounts(vp=1)), undescribed=False)


def exported(file_type, *cards):
    return read_delivery(write_as(file_type, BoxContents(cards=cards)))


@every_file_type
def test_an_export_comes_back_whole_and_adds_no_twins(file_type):
    cards = list(BOX.cards.values())
    assert [each.new for each in plan_import(NO_PIECES, exported(file_type, *cards))] == cards
    assert {each.outcome for each in plan_import(BOX, exported(file_type, *cards[::-1]))} == {"unchanged"}


@every_file_type
@pytest.mark.parametrize(
    ("known", "arriving", "result"),
    [
        (PER_BLUE, shown(1), PER_BLUE),
        (shown(1), PER_BLUE, PER_BLUE),
        (PER_BLUE, FACE, PER_BLUE),
        (replace(ENTERED, name="Mill"), FACE, replace(ENTERED, name="Mill")),
        (PER_BLUE, replace(PER_BLUE, name="Mill"), replace(PER_BLUE, name="Mill")),
    ],
)
def test_of_two_versions_of_an_unnamed_card_the_fuller_stays(file_type, known, arriving, result):
    (arrival,) = plan_import(Pieces(cards={"one": known}), exported(file_type, arriving))
    assert (arrival.piece_id, arrival.new) == ("one", result)


@pytest.mark.parametrize("other", [shown(4), ENTERED, replace(PER_BLUE, vp=3)])
def test_another_ability_or_face_is_another_card(other):
    (arrival,) = plan_import(Pieces(cards={"one": PER_BLUE}), exported("csv", other))
    assert arrival.outcome == "added"


def test_a_sheet_has_the_learnt_column_only_if_something_was_learnt():
    assert ["learnt" in exported("csv", card).fields for card in (FACE, PER_BLUE)] == [False, True]


@pytest.mark.parametrize(("ability", "is_guess"), [("activate: 1 food", True), ("activate: 1 vp", False)])
def test_a_sheet_without_that_column_leaves_a_guess_that_it_repeats(ability, is_guess):
    known = Pieces(cards={"one": replace(shown(1), name="Mill")})
    (arrival,) = plan_import(known, read_delivery(f"name,ability\nMill,{ability}".encode()))
    assert bool(arrival.new.learnt_of("activation")) is is_guess


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name,colour,vp\nMill,red,1\n,,7", "Give it a name or a colour"),
        ("name,ability,learnt\nMill,?,yes", "What was learnt can't be read"),
        ('name,ability,learnt\nMill,?,"[{""moment"": ""activate""}]"', 'Did you mean "activation"'),
        ("name,learnt\nMill,[]", "ability"),
        ('[{"name": "", "learnt": [{"moment": "income"}, {"moment": "income"}]}]', "learnt twice"),
        ('[{"name": "", "learnt": [{"moment": "mobilisation"}]}]', "no such field"),
        ('{"format": 1, "civilizations": [{"name": "", "start": {}}]}', "name"),
    ],
)
def test_a_slip_is_named(text, complaint):
    with pytest.raises(CompanionError) as caught:
        read_delivery(text.encode())
    assert complaint in str(caught.value)


def test_a_merge_keeps_a_guess_a_guess():
    assert merged(FACE, PER_BLUE, add_copies=False) == PER_BLUE
    assert merged(shown(1), PER_BLUE, add_copies=False) == PER_BLUE


def test_a_merge_prefers_what_was_entered_in_full():
    assert merged(PER_BLUE, ENTERED, add_copies=False) == ENTERED
    assert merged(ENTERED, PER_BLUE, add_copies=False) == ENTERED


def test_merged_guesses_that_disagree_vary():
    learnt = merged(shown(1), shown(4), add_copies=False).learnt_of("activation")
    assert (learnt.varies, [each.gain.food for each in learnt.seen]) == (True, [1, 4])


def test_rapid_entry_knows_an_unnamed_card_by_its_face_and_ability(store):
    run = DeckRun(store.catalogue)
    lines = [",b2t,1f,2;start:1f", ",b2t,1f,2;start:1f", ",b2t,1f,2;start:1vp", ",b1t,1f,2"]
    assert [run.enter(line).outcome for line in lines] == ["new", "copy", "new", "new"]


def test_rapid_entry_names_a_learnt_card_and_leaves_its_guess(store):
    store.catalogue.remember(Pieces(cards={"one": PER_BLUE}))
    reading = DeckRun(store.catalogue).enter("Mill,b2t,1f,2")
    assert (reading.card_id, reading.card.name, reading.card.learnt) == ("one", "Mill", PER_BLUE.learnt)


def test_the_librarys_export_carries_unnamed_and_learnt_pieces(store, tmp_path):
    store.catalogue.remember(BOX)
    with closing((other := Store(tmp_path / "other")).database):
        for _ in range(2):
            import_file(other, export_library(store).data)
        assert other.catalogue.pieces() == BOX


def test_the_history_counts_each_box_card_once_whatever_it_was_called(tmp_path, open_store):
    blue = {"name": "", "colour": "blue"}
    with Library(tmp_path) as library:
        for day, first in enumerate((blue | {"vp": 1}, blue | {"name": "Mill"}), 1):
            cards = {"aaaaa1": first, "aaaaa2": blue, "aaaaa3": blue}
            moves = [
                {"do": "set", "player": "Ada", "systems": [list(cards)]},
                *[{"do": "research", "player": name} for _ in range(3) for name in ("Ada", "Ben")],
                {"do": "end_round"},
            ]
            data = record(
                cards=cards, moves=moves, rules={"rounds": 1}, played_at=f"2026-01-0{day}T19:00:00+00:00"
            )
            library.add(Game(data))
        cards = library.frames.cards
    assert dict(zip(cards["card"], cards["n"], strict=True)) == {"Mill": 2, "Blue card": 2, "Blue card #2": 2}
    games = read_past(open_store(tmp_path).database).games
    czech = history_figures(games, Selection())("cards", "", Preferences("cs"))
    assert {row["label"] for row in czech.rows} == {"Mill", "Modrá", "Modrá #2"}
