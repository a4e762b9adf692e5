"""The practice box: our own cards, advisors and civilizations. None of it is the publisher's."""

from functools import cache

import msgspec

from companion.bundled import PRACTICE
from companion.rules.setup import Pieces


@cache
def practice_box() -> Pieces:
    return msgspec.json.decode((PRACTICE / "box.json").read_bytes(), type=Pieces)
