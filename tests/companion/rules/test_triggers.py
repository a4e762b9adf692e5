import pytest

from companion import (
    Activate,
    Amounts,
    Attack,
    Build,
    Hire,
    InvalidRecord,
    Propaganda,
    Research,
    Trade,
    Transform,
)
from companion.rules.definitions import OCCASIONS
from companion.rules.events import Changed, Covered, ManualEffect, Triggered
from tests.tabletop import Table

SETTLERS = ("civilization", "settlers")
ACTIONS = {
    "build": Build("Ada", "hut", 1),
    "attack": Attack("Ada", "Ben"),
    "attacked": Attack("Ben", "Ada", force=True),
    "trade": Trade("Ada", "food", "tools"),
    "transform": Transform("Ada", "hut"),
    "research": Research("Ada"),
    "activate": Activate("Ada", "civilization"),
    "propaganda": Propaganda("Ada"),
    "hire": Hire("Ada", "sage"),
}


def whenever(when, **trigger):
    return {"triggers": [{"when": when, "gain": {"vp": 1}, **trigger}]}


@pytest.mark.parametrize("when", OCCASIONS)
def test_a_trigger_fires_on_its_own_occasion_only(when):
    board = {"activation": {}, "triggers": [{"when": each, "gain": {"vp": 1}} for each in OCCASIONS]}
    table = Table(board=board, advisors={"sage": {}}).play(ACTIONS[when])
    assert table.events(Triggered) == [Triggered(0, SETTLERS, when)]
    assert table.events(Changed)[-1] == Changed(0, "trigger", Amounts(vp=1), piece=SETTLERS)


def test_an_opponents_action_fires_nothing():
    assert Table(board=whenever("research")).play(Research("Ben", force=True)).ada.vp == 0


@pytest.mark.parametrize(("colour", "vp"), [("blue", 1), ("red", 0), (None, 0)])
def test_a_trigger_with_a_colour_answers_only_that_colour(colour, vp):
    table = Table(board=whenever("build", colour="blue"), cards={"farm": {"colour": colour}})
    assert table.play(Build("Ada", "farm", 1)).ada.vp == vp


def test_a_card_does_not_answer_its_own_building():
    assert Table(cards={"yard": whenever("build")}).play(Build("Ada", "yard", 1)).ada.vp == 0


def test_a_card_answers_the_build_that_covers_it_and_no_later_one():
    table = Table(cards={"yard": whenever("build")}).built("Ada", "yard").play(Build("Ada", "hut", 1))
    assert (table.ada.vp, table.events(Covered)) == (1, [Covered(0, "yard", True)])
    assert table.play(Build("Ada", "hut", 1, force=True)).ada.vp == 1


def test_a_triggers_target_is_the_other_party_of_the_attack():
    boards = {"plain": whenever("attacked", target={"tools": -1})}
    table = Table(3, board=whenever("attack", target={"food": -2}), boards=boards).play(Attack("Ada", "Cleo"))
    assert [(board.holds.food, board.holds.tools) for board in table.position.boards] == [
        (3, 1),
        (3, 2),
        (1, 2),
    ]


def test_a_trigger_reads_its_condition_after_the_action():
    table = Table(board=whenever("research", only_if={"counter": "hand", "at_least": 9}))
    assert table.play(Research("Ada")).events(Triggered) == []
    assert table.play(Research("Ada", force=True)).ada.vp == 1


def test_what_a_trigger_does_fires_no_trigger():
    assert Table(board=whenever("research", draw=2)).change(Research("Ada")) == {"vp": 1, "hand": 4}


def test_a_trigger_can_be_left_to_the_table():
    table = Table(board=whenever("research", manual="peek")).play(Research("Ada"))
    assert table.events(ManualEffect) == [ManualEffect(0, SETTLERS, "peek")]


def test_a_piece_has_twelve_triggers_at_most():
    def table_with(count):
        return Table(board={"triggers": [{"when": "research", "gain": {"vp": 1}}] * count})

    assert table_with(12).change(Research("Ada"))["vp"] == 12
    with pytest.raises(InvalidRecord, match=r"settlers\.triggers.*12"):
        table_with(13)


def test_the_triggers_of_all_sources_fire_systems_first_and_the_attacked_players_last():
    piece = whenever("attack")
    table = Table(
        cards={"gun": piece}, advisors={"sage": piece}, board=piece, boards={"plain": whenever("attacked")}
    )
    table.built("Ada", "gun").place("Ada", advisor="sage").play(Attack("Ada", "Ben"))
    assert [event.piece[1] for event in table.events(Triggered)] == ["gun", "sage", "settlers", "plain"]
