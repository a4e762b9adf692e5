"""Games between search bots in which one move is replaced by a bad one. Nothing here uses the review."""

from random import Random
from statistics import mean

import msgspec
from msgspec import Struct

from companion.formats.record import Record
from companion.practice import SearchBot, dealer
from companion.practice.box import practice_box
from companion.practice.match import Match, drawn_setup
from companion.practice.moves import PracticeMove
from companion.practice.simulation import play_out
from companion.practice.view import View, sight_of
from companion.rules.moves import Action
from companion.rules.scoring import ranking_of
from companion.rules.values import Rules
from tests.benchmarks.bot_games import FOLDER

TUNING_SEEDS, TESTING_SEEDS = range(20), range(1000, 1200)
LEAST_LOSS = 3
PLAYERS = (2, 2, 3, 2, 2, 2, 3, 2, 2, 4)  # by the seed's last digit; a larger table costs far more to label
SCREENING, CONFIRMING = 8, 48  # pairs of playouts
HOPELESS = 7  # playouts stop once their mean is this far short, over the root of their number


class Case(Struct):
    untouched: Record
    record: Record
    player: str
    move: int
    replaced: PracticeMove
    loss: float


def lead_at_the_end(deal, seat, move, bot, chance):
    deal = dealer.played(deal, move)
    while (mover := deal.mover) is not None:
        deal = dealer.played(deal, bot.choose(View(sight_of(deal, mover), chance)))
    totals = [score.total for score in ranking_of(deal.position).scores]
    return totals.pop(seat) - mean(totals)


def loss_by_playouts(deal, good, bad, pairs, chance):
    """Both moves are played to the game's end on the same shuffles of all that the mover can't see."""
    seat, bot, losses = deal.mover, SearchBot(0), []
    while len(losses) < pairs:
        world = sight_of(deal, seat).imagined(chance)
        losses.append(
            lead_at_the_end(world, seat, good, bot, chance) - lead_at_the_end(world, seat, bad, bot, chance)
        )
        if sum(losses) < LEAST_LOSS * len(losses) - HOPELESS * len(losses) ** 0.5:
            break
    return mean(losses)


def planted(seed):
    """The bad move is any legal one at any action, drawn until fresh playouts confirm its loss."""
    names, chance = [f"Bot {letter}" for letter in "ABCD"[: PLAYERS[seed % 10]]], Random(f"mistake {seed}")
    match = Match(drawn_setup(practice_box(), names, Rules(), f"review {seed}"), f"review {seed}")
    play_out(match, [SearchBot() for _ in names])
    actions = [number for number, move in enumerate(match.moves) if isinstance(move, Action)]
    while True:
        number = chance.choice(actions)
        deal, good, bad = match.deals[number], match.moves[number], chance.choice(match.view(number).moves)
        if bad == good or loss_by_playouts(deal, good, bad, SCREENING, chance) < LEAST_LOSS:
            continue
        if (loss := loss_by_playouts(deal, good, bad, CONFIRMING, chance)) >= LEAST_LOSS:
            break
    spoilt = match.copy(number)
    spoilt.play(bad)
    move = len(spoilt.record().moves)
    play_out(spoilt, [SearchBot() for _ in names])
    return Case(match.record(), spoilt.record(), bad.player, move, good, loss)


def case(seed):
    """Kept in a folder, since making one takes far longer than reviewing it."""
    path = FOLDER / f"mistake-{seed}.json"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(planted(seed)))
    return msgspec.json.decode(path.read_bytes(), type=Case)
