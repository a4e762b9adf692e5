"""The links that exist before any game does."""

from contextlib import closing

from companion.formats.record import record_from
from companion.library.store import Store
from tests.tabletop import record


def links_in(folder):
    store = Store(folder)
    with closing(store.database):
        return store.invitation, store.learn_key


def test_a_library_keeps_its_own_invitation_and_learn_key(tmp_path):
    (invitation, learn_key), (other, other_key) = links_in(tmp_path / "a"), links_in(tmp_path / "b")
    assert links_in(tmp_path / "a") == (invitation, learn_key)
    assert len({invitation.play_key, learn_key, other.play_key, other_key}) == 4


def test_an_invitation_stands_until_a_game_takes_it(store):
    invitation = store.invitation
    store.add(record_from(record(3)))
    assert store.invitation == invitation
    game = store.add(record_from(record()), invitation=invitation)
    assert (game.id, game.label.play_key) == (invitation.game_id, invitation.play_key)
    assert store.invitation.game_id != game.id and store.invitation.play_key != invitation.play_key
