"""The engine and the dealer, beside two libraries that play other games and so are only yardsticks."""

import time
from random import Random
from statistics import median

import catanatron
import chess

from companion.formats.record import record_from
from companion.practice import RandomBot
from companion.practice.box import practice_box
from companion.practice.match import Match, drawn_setup
from companion.practice.simulation import play_out
from companion.rules import referee
from companion.rules.values import Rules
from tests.samples import sample
from tests.tabletop import SEATS

ROUNDS = 15


def chess_games():
    chance, games = Random(0), []
    for _ in range(40):
        board = chess.Board()
        while not board.is_game_over() and len(board.move_stack) < 80:
            board.push(chance.choice(list(board.legal_moves)))
        games.append(board.move_stack)
    return games


def replay_chess(games):
    for moves in games:
        board = chess.Board()
        for move in moves:
            if not board.is_legal(move):
                raise ValueError(move)
            board.push(move)
    return sum(map(len, games))


def replay_ours(records):
    for record in records:
        position = referee.opening(record.setup).position
        for move in record.moves:
            position = referee.play(position, move).position
    return sum(len(record.moves) for record in records)


def play_catan():
    games = [
        catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
        for seed in (1, 2)
    ]
    for game in games:
        game.play()
    return sum(len(game.state.actions) for game in games)


def play_ours():
    matches = [Match(drawn_setup(practice_box(), list(SEATS), Rules(), seed), seed) for seed in "0123456789"]
    for match in matches:
        play_out(match, [RandomBot()] * len(SEATS))
    return sum(len(match.moves) for match in matches)


def moves_a_second(*jobs):
    """The jobs take turns, so that all meet the same machine."""

    def timed(job):
        start = time.process_time()
        return job() / (time.process_time() - start)

    return map(median, zip(*([timed(job) for job in jobs] for _ in range(ROUNDS)), strict=True))


def rows():
    """Each is what was measured, our figure, the yardstick's, the ratio and its target."""
    games = chess_games()
    records = [record_from(sample(name)) for name in ("evening", "first-evening")] * 10
    ours, theirs = moves_a_second(lambda: replay_ours(records), lambda: replay_chess(games))
    yield (
        "validated replay, moves a second",
        f"{ours:,.0f}",
        f"python-chess: {theirs:,.0f}",
        f"{ours / theirs:.2f}×",
        "1× or more",
    )
    ours, theirs = moves_a_second(play_ours, play_catan)
    yield (
        "random playout with the dealer, moves a second",
        f"{ours:,.0f}",
        f"catanatron: {theirs:,.0f}",
        f"{ours / theirs:.2f}×",
        "1× or more",
    )
