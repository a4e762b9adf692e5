"""A stored game opens as it was left, with one replay."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from companion import Adjust, Amounts, CompanionError
from companion.formats.record import record_from
from companion.game.entries import Amend, Play, Redo, Undo
from companion.library.stored_ledger import StoredLedger
from companion.rules import referee
from companion.rules.setup import Pieces
from tests.past_games import real_evening


def points(count, vp=1):
    return tuple(Adjust("Ada", Amounts(vp=vp)) for _ in range(count))


def state(game):
    splices = [
        each and (each.start, each.author, [s.move for s in each.steps])
        for each in (game.next_undo, game.next_redo)
    ]
    return (
        game.record,
        [(step.author, step.totals) for step in game.steps],
        game.position,
        game.journal,
        splices,
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_reopened_game_is_the_same_and_undoes_and_redoes_alike(store, seed):
    store.database.stop_sharing()
    dice, live = random.Random(seed), store.add(record_from(real_evening(12)))
    reopened = StoredLedger(store.database, live.id)
    for number in range(40):
        kept, (key, card) = dice.randint(0, len(live.moves)), dice.choice(list(live.setup.cards.items()))
        entries = [
            Play(points(dice.randint(1, 2))),
            Amend(kept, (*points(1, 3), *live.moves[kept:]), ("keeper",)),
            Amend(
                kept, (*points(1, 2), *live.moves[kept:]), (None, *(s.author for s in live.steps[kept + 1 :]))
            ),
            Amend(kept, live.moves[kept:], pieces=Pieces(cards={key: replace(card, vp=number)})),
            Amend(0, points(1), first_seat=dice.randrange(3)),
            *[Undo()] * 3,
            *[Redo()] * 2,
        ]
        entry, author = dice.choice(entries), dice.choice(["1", "2", None])
        with suppress(CompanionError):
            reopened.submit(entry, author=author)
        live.refresh()
        assert state(reopened) == state(live)
        if dice.random() < 0.3:
            reopened = StoredLedger(store.database, live.id)
        assert state(reopened) == state(live)


def test_opening_plays_each_move_once_however_often_the_game_was_amended(store, monkeypatch):
    game = store.add(record_from(real_evening(0)))
    game.submit(Play(points(100)))
    for _ in range(10):
        game.submit(Amend(1, game.moves[1:]))
    played, play = [], referee.play
    monkeypatch.setattr(referee, "play", lambda *both: played.append(both) or play(*both))
    assert (StoredLedger(store.database, game.id).record, len(played)) == (game.record, 100)
