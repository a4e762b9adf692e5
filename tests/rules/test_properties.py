from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from msgspec.structs import replace

from companion import Amounts, Game, Refused
from companion.formats.record import read_record, write_record
from companion.game import game_of, ledger_of
from companion.ledger import Ledger
from companion.round_start import all_resolutions
from companion.rules import choices, referee
from companion.rules.events import Changed, Triggered
from companion.rules.moves import Action
from tests.rules.wild_games import every_move, positions_of, wild_games

seeded = settings(
    max_examples=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@seeded
@given(wild_games)
def test_quantities_stay_in_range(game):
    for position in positions_of(game):
        rules = position.setup.rules
        for holds in (board.holds for board in position.boards):
            assert min(holds.food, holds.ships, holds.tools, holds.vp, holds.hand, holds.actions) >= 0
            assert max(holds.food, holds.ships, holds.tools) <= rules.resource_max
            assert rules.loyalty_max is None or holds.loyalty <= rules.loyalty_max


@seeded
@given(wild_games)
def test_a_refusal_changes_nothing(game):
    game = game.branch(len(game.moves) // 2)
    before = (game.to_dict(), repr(positions_of(game)))
    for move in list(every_move(positions_of(game)[-1]))[::7]:
        if game.now.why_not(move):
            with pytest.raises(Refused):
                game.play(move)
    assert (game.to_dict(), repr(positions_of(game))) == before


@seeded
@given(wild_games)
def test_exactly_the_listed_moves_are_accepted(game):
    for position in positions_of(game)[::4]:
        outcomes = {move: referee.play(position, move) for move in every_move(position)}
        accepted = {move for move, outcome in outcomes.items() if isinstance(outcome, referee.Outcome)}
        listed = choices.legal(position)
        assert len(set(listed)) == len(listed)
        assert set(listed) <= accepted
        for move in accepted - set(listed):  # only a listed move with a target or choice that nothing needs
            barer = {
                replace(move, target=None),
                replace(move, choice=None),
                replace(move, target=None, choice=None),
            }
            assert [outcomes[bare] for bare in barer & set(listed)] == [outcomes[move]]


@seeded
@given(wild_games)
def test_a_table_is_never_stuck(game):
    for position in positions_of(game):
        assert bool(choices.legal(position)) == (position.phase != "over")


@seeded
@given(wild_games)
def test_only_an_action_fires_triggers_and_each_at_most_once(game):
    for before, step in zip(positions_of(game), ledger_of(game).steps[1:], strict=False):
        fired = Counter((e.seat, e.piece, e.when) for e in step.events if isinstance(e, Triggered))
        printed = Counter(
            (seat, ref, trigger.when)
            for seat, board in enumerate(before.boards)
            for ref in board.sources.values()
            for trigger in before.setup.of(ref[0])[ref[1]].triggers
        )
        assert fired <= (printed if isinstance(step.move, Action) else Counter())


@seeded
@given(wild_games)
def test_resolving_all_never_makes_a_real_choice(game):
    for position in positions_of(game):
        for move in all_resolutions(position, list(range(len(position.boards)))):
            ways = choices.resolutions(position, position.seat_of(move.player), move.source)
            assert move.choice is None or [way for way in ways if not referee.objections(position, way)] == [
                move
            ]
            position = referee.play(position, move).position


@seeded
@given(wild_games)
def test_saving_and_loading_gives_an_equal_game(game):
    loaded = game_of(Ledger(read_record(write_record(ledger_of(game).record))))
    assert loaded == game == Game(game.to_dict())
    assert positions_of(loaded) == positions_of(game)


@seeded
@given(wild_games)
def test_undo_gives_each_earlier_position_and_redo_each_later_one(game):
    history = [game.at(number) for number in range(len(game.moves) + 1)]
    for earlier in reversed(history[:-1]):
        game.undo()
        assert game.now == earlier
    for later in history[1:]:
        game.redo()
        assert game.now == later


@seeded
@given(wild_games)
def test_the_reported_changes_sum_to_what_each_player_holds(game):
    sums = [Amounts()] * len(game.now.players)
    for step in ledger_of(game).steps:
        for event in step.events:
            if isinstance(event, Changed):
                sums[event.seat] += event.change
        assert sums == [board.holds for board in step.position.boards]
