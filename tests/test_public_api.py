"""A program written against a release keeps working: lines are added to the promises, never taken out."""

from tests.public_api import offered, promised


def test_all_that_was_promised_is_still_offered():
    assert set(promised()) - set(offered()) == set()


def test_nothing_is_public_by_accident():
    assert set(offered()) - set(promised()) == set()
