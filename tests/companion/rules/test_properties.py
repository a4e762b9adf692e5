from collections import Counter
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from msgspec import to_builtins
from msgspec.structs import replace

from companion import Amounts, Game, Refused
from companion.api.game import game_of, ledger_of
from companion.formats.record import read_record, write_record
from companion.game.ledger import Ledger
from companion.game.round_start import all_resolutions
from companion.rules import choices, referee
from companion.rules.events import Changed, Triggered
from companion.rules.layout import laid_out
from companion.rules.moves import Action, Set, Track
from companion.rules.readings import working_pieces
from companion.rules.transition import Transition
from tests.companion.rules.wild_games import every_move, positions_of, wild_games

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


@seeded
@given(wild_games)
def test_a_statement_or_a_switch_made_twice_counts_once(game):
    for step in ledger_of(game).steps:
        if isinstance(step.move, Set | Track):
            assert referee.play(step.position, step.move) == referee.Outcome(step.position, ())


@seeded
@given(wild_games)
def test_what_is_stated_is_what_was_set_since_the_round_began_and_the_last_switch(game):
    named = {}
    for before, step in zip(positions_of(game), ledger_of(game).steps[1:], strict=False):
        move, after = step.move, step.position
        if (before.round, before.by_rounds) != (after.round, after.by_rounds):
            named = {}
        if isinstance(move, Set) and after.by_rounds:
            named.setdefault(move.player, set()).update(move.holds, ["card_vp"] * (move.card_vp is not None))
        for board in after.boards:
            assert board.stated == named.get(board.name, set())
            assert not board.pending if after.by_rounds else board.card_vp is None


def plain_phase_and_turn(position):
    if position.ended_by:
        return "over", None
    if position.by_rounds:
        return "untracked", None
    if any(board.pending for board in position.boards):
        return "start", None
    clockwise = [*range(position.cursor, len(position.boards)), *range(position.cursor)]
    with_cubes = [seat for seat in clockwise if position.boards[seat].holds.actions]
    return ("actions", with_cubes[0]) if with_cubes else ("end", None)


def numbers_in(written, path=()):
    """Modifiers as a record writes them, as one number for each path."""
    if not isinstance(written, dict):
        return [(path, written)]
    return [pair for key, value in written.items() for pair in numbers_in(value, (*path, key))]


def plain_modifiers(pieces):
    sums = Counter()
    for piece in pieces:
        for path, number in numbers_in(to_builtins(piece.modifiers)):
            sums[path] = True if number is True else sums[path] + number
    return {path: number for path, number in sums.items() if number}


@seeded
@given(wild_games)
def test_what_is_stored_for_speed_equals_its_plain_definition(game):
    for position in positions_of(game):
        setup = position.setup
        assert position == laid_out(position, position.boards)
        assert (position.phase, position.turn) == plain_phase_and_turn(position)
        for board in position.boards:
            pieces = {source: setup.of(kind)[key] for source, (kind, key) in board.sources.items()}
            assert list(working_pieces(setup, board).items()) == list(pieces.items())
            assert dict(numbers_in(to_builtins(board.modifiers))) == plain_modifiers(pieces.values())
            assert list(board.triggers) == [
                (ref, trigger) for source, ref in board.sources.items() for trigger in pieces[source].triggers
            ]


@seeded
@given(wild_games)
def test_spending_a_cube_is_a_loss_of_one_action(game):
    for position, seat in product(positions_of(game), range(len(game.now.players))):
        quick, plain = Transition(position), Transition(position)
        quick.spend_cube(seat)
        plain.gain(seat, Amounts(actions=-1), "cube")
        assert (quick.result(), quick.events) == (plain.result(), plain.events)
