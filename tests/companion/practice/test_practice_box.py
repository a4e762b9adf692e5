import json

import pytest

from companion.box.inventory import entered
from companion.bundled import PRACTICE
from companion.errors import CompanionError
from companion.formats.box_exchange import read_delivery
from companion.practice.box import practice_box
from companion.rules import definitions
from companion.rules.values import CIVILIZATION_NAMES

FILE = (PRACTICE / "box.json").read_bytes()


def keys_in(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys_in, data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def test_it_has_the_real_games_shape_under_names_of_its_own():
    box = practice_box()
    assert [entered(box, kind) for kind in definitions.KINDS] == [90, 10, 6]
    assert {card.colour for card in box.cards.values()} == {"blue", "red", "yellow", "grey"}
    assert any(advisor.modifiers.max_systems == 1 for advisor in box.advisors.values())
    for board in box.civilizations.values():
        low, _, high = board.mobilisation
        assert low.gain.hand > 0 and high.gain.loyalty < 0 and board.name not in CIVILIZATION_NAMES


def test_it_uses_every_kind_of_ability_and_nothing_that_needs_a_table():
    shapes = ("Card", "Activation", "Trigger", "Scoring", "Modifiers", "Sector", "Condition")
    vocabulary = {field for shape in shapes for field in getattr(definitions, shape).__struct_fields__}
    unused = vocabulary - keys_in(json.loads(FILE))
    assert unused == {"manual", "counted_by_hand", "undescribed", "learnt", "text", "copies"}


def test_its_file_is_not_taken_for_a_users_box():
    with pytest.raises(CompanionError):
        read_delivery(FILE)
