"""Ratings, worked out afresh from the games in the order in which they were played."""

from collections.abc import Sequence

import pandas as pd
from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from companion.analytics.intervals import Z
from companion.library.past import PastGame


def places_in(game: PastGame) -> list[int] | None:
    """Each seat's place, if anyone won. Where the losers' order is unknown, they are level."""
    seats = game.summary.seats
    if not any(seat.winner for seat in seats):
        return None
    if all(seat.winner or seat.rank for seat in seats):
        return [1 if seat.winner else max(2, seat.rank or 2) for seat in seats]
    return [1 if seat.winner else 2 for seat in seats]


def rating_history(games: Sequence[PastGame]) -> pd.DataFrame:
    # Not the default Plackett-Luce, which gives a third place as much as two joint winners.
    model = BradleyTerryFull()
    ratings: dict[str | None, BradleyTerryFullRating] = {}
    rows = []
    rated = ((game, places) for game in games if (places := places_in(game)))
    for number, (game, places) in enumerate(rated, 1):
        teams = [[ratings.get(player) or model.rating()] for player in game.players]
        after = model.rate(teams, ranks=[float(place) for place in places])
        for player, (rating,) in zip(game.players, after, strict=True):
            if player is not None:  # an anonymous seat is a newcomer every time
                ratings[player] = rating
                rows.append((number, game.id, game.summary.date, player, rating.mu, rating.sigma))
    table = pd.DataFrame(rows, columns=["number", "game", "date", "player", "rating", "sigma"])
    table = table.astype({"number": int, "date": "datetime64[s]", "rating": float, "sigma": float})
    return table.assign(
        n=table.groupby("player").cumcount() + 1,
        low=table["rating"] - Z * table["sigma"],
        high=table["rating"] + Z * table["sigma"],
    )
