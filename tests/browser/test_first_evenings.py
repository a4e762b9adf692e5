"""A first and a second evening by moves on one phone, touch for touch as the taps benchmark counts them."""

import re

from companion import Game
from dashboards.addresses import game_path
from tests.benchmarks import taps
from tests.browser.device import PHONE
from tests.samples import sample

PIECE_ID = re.compile(r"\b[0-9a-f]{6}\b")
IS_IN_VIEW = """card => {
    const face = card.getBoundingClientRect(), list = card.closest('.body').getBoundingClientRect();
    return face.top + face.height / 2 < list.bottom;
}"""


def ids(store, kind):
    return list(store.catalogue.pieces().of(kind))


def test_two_evenings_end_on_the_records_totals_with_no_name_typed(own_server, device):
    record, phone, scrolled = sample("first-evening"), device(PHONE), 0
    right, theirs = Game(record), {}

    def ours(found):
        kind, place = theirs[found[0]]
        return ids(own_server.store, kind)[place]

    for planned, _ in taps.evenings([record] * 2):
        # Ids are random, but both boxes meet their pieces in the same order.
        for kind in ("card", "advisor"):
            theirs |= {piece: (kind, place) for place, piece in enumerate(ids(planned.site.store, kind))}

        game = own_server.store.add(taps.with_only_boards(record))
        phone.open(own_server.url(game_path(game.id)))
        for key, text in planned.used:
            control = PIECE_ID.sub(ours, key)
            if key.startswith("card."):
                scrolled += not phone[control].evaluate(IS_IN_VIEW)
            phone.tap(control) if text is None else phone.type(control, text)
        phone.shows("result.headline", right.standings().headline)
        for seat, player in enumerate(right.now.players.values()):
            phone.shows(f"result.{seat}.total", player.total)
    assert scrolled == 0, "the benchmark counts no scrolling, so a face that it taps must be in view"
