import pytest

from companion import Refused
from companion.rules.referee import objections
from companion.wording.words import phrases_of
from tests.companion.rules.refused_moves import CASES


@pytest.mark.parametrize("name", CASES)
def test_a_refusal_is_a_sentence_with_its_numbers(name):
    case = CASES[name]
    assert str(Refused(objections(case.table.position, case.move))) == case.sentence


def test_every_refusal_phrase_has_a_case():
    refusals = (objections(case.table.position, case.move)[0] for case in CASES.values())
    used = {f"refusal.{refusal.code}.{refusal.case}".rstrip(".") for refusal in refusals}
    assert used == {key for key in phrases_of("en") if key.startswith("refusal.")}
