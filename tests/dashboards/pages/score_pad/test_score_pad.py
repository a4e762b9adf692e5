import pytest

from companion.library.past import read_past
from tests.dashboards.page_driver import PageDriver


@pytest.fixture
def filled(site):
    def fill(*seats):
        pad = PageDriver(site, "/pad")
        pad.tap(*["pad.add"] * (len(seats) - 2))
        for number, values in enumerate(seats):
            for part, value in zip(("name", "vp", "loyalty", "card_vp"), values, strict=True):
                pad.type(f"pad.{number}.{part}", value)
        return pad

    return fill


def test_loyalty_breaks_a_tie_without_asking_for_resources(filled):
    pad = filled(("Ada", 10, 5, 5), ("Ben", 10, 7, 3))
    assert (pad.text("result.headline"), pad.has("pad.0.resources")) == ("Ben wins on loyalty", False)
    assert "decides" in pad.text("ladder.loyalty")


def test_resources_are_asked_only_of_those_level_and_must_be_given(filled, site):
    pad = filled(("Ada", 10, 5, 5), ("Ben", 1, 1, 1), ("Cleo", 5, 5, 10))
    assert [pad.has(f"pad.{seat}.resources") for seat in range(3)] == [True, False, True]
    pad.type("pad.0.resources", 0)
    pad.tap("pad.save")
    assert ("resources" in pad.text("notice"), site.store.results.all()) == (True, [])
    pad.type("pad.2.resources", 4)
    assert pad.text("result.headline") == "Cleo wins on resources"


def test_the_minus_button_gives_negative_numbers(filled):
    pad = filled(("Ada", 1, 0, 0), ("Ben", 0, 0, 0))
    pad.tap(*["pad.0.loyalty.less"] * 3)
    assert (pad.text("pad.0.total"), pad.text("result.headline")) == ("-2", "Ben wins on points")


@pytest.mark.parametrize(
    "seats",
    [[("Ada", 1, 0, 0), (name, 0, 0, 0)] for name in ("", "ADA")] + [[("Ada", 0, 0, 0), ("Ben", 0, 0, 0)]],
)
def test_a_pad_without_distinct_names_or_any_number_is_not_saved(filled, site, seats):
    pad = filled(*seats)
    pad.tap("pad.save")
    assert (pad.has("notice"), site.store.results.all()) == (True, [])


def test_a_saved_result_counts_once_and_can_be_deleted_and_restored(filled, site):
    pad, counts = filled(("Ada", 10, 5, 5), ("Ben", 1, 1, 1)), []
    for key in ("pad.save", "pad.save", "pad.delete", "pad.restore"):
        pad.send(key)
        counts.append(len(read_past(site.store.database).games))
    assert counts == [1, 1, 0, 1]


def test_the_next_game_keeps_the_names_and_is_a_result_of_its_own(filled, site):
    pad = filled(("Ada", 10, 5, 5), ("Ben", 1, 1, 1))
    pad.tap("pad.save", "pad.again", "pad.1.vp.more")
    pad.type("pad.0.vp", 0)
    pad.tap("pad.save")
    totals = [[(seat.name, seat.total) for seat in each.play.seats] for each in site.store.results.all()]
    assert totals == [[("Ada", 20), ("Ben", 3)], [("Ada", 0), ("Ben", 1)]]
