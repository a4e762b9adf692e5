"""The sample records, as dictionaries."""

import json
import uuid

from companion.formats.record import record_from
from companion.rules.setup import Pieces
from tests.tabletop import GAMES


def sample(name, moves=None):
    """A copy with its own id, cut after that many moves."""
    record = json.loads((GAMES / f"{name}.game.json").read_text(encoding="utf-8"))
    return record | {"id": str(uuid.uuid4()), "moves": record["moves"][:moves]}


def pieces_of(record):
    setup = record_from(record).setup
    return Pieces(cards=setup.cards, advisors=setup.advisors, civilizations=setup.civilizations)
