import pytest
from msgspec.structs import replace

from companion.rules.setup import Pieces
from tests.dashboards.page_driver import PageDriver
from tests.learnt_box import BOX, FACE, UNSAID


@pytest.fixture
def box(site):
    site.store.catalogue.remember(BOX)
    return PageDriver(site, "/box")


def stored(site):
    return site.store.catalogue.pieces().cards


def test_an_entry_says_what_was_seen_inferred_and_entered(box):
    box.tap("entry.id.aaaaa1")
    said = box.text("learnt.activation")
    assert "Seen 2 times: gain 2 food." in said
    assert "Seen once: gain 1 food." in said
    assert "Inferred: gain 1 food for each blue card." in said
    assert box.text("learnt.entered") == "Income: +1 food. Transform reward: +3 food."


def test_one_guess_can_be_forgotten_and_brought_back(site, box):
    box.tap("entry.id.aaaaa2", "learnt.forget.activation", "entry.save")
    assert stored(site)["aaaaa2"] == replace(FACE, counted_by_hand=True, learnt=(UNSAID,))
    box.tap("entry.id.aaaaa4", "learnt.forget.income")
    assert not stored(site)["aaaaa4"].income
    box.tap("dialog.back", "box.undo")
    assert stored(site)["aaaaa4"] == BOX.cards["aaaaa4"]


def test_naming_a_card_leaves_its_guesses(site, box):
    box.tap("entry.id.aaaaa1")
    box.type("piece.name", "Mill")
    box.tap("entry.save")
    assert stored(site)["aaaaa1"] == replace(BOX.cards["aaaaa1"], name="Mill")


def test_a_guess_that_is_typed_over_is_entered_in_full(site, box):
    box.tap("entry.id.aaaaa1", "activation.gain.food.more", "entry.save")
    card = stored(site)["aaaaa1"]
    assert (card.activation.gain.food, card.learnt) == (2, (UNSAID,))  # its scoring is still a guess


def test_a_name_can_be_taken_away(site, box):
    box.tap("entry.id.farm")
    box.type("piece.name", "")
    box.tap("entry.save")
    assert stored(site)["farm"].name == ""


def test_unnamed_cards_are_flagged_only_if_nothing_tells_them_apart(site, box):
    assert not box.has("flag.namesake")
    assert not box.has("flag.lookalike")
    site.store.catalogue.remember(Pieces(cards={"twin": BOX.cards["aaaaa5"]}))
    assert PageDriver(site, "/box").text("flag.lookalike") == "Shares its face · 2"
