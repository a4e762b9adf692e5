"""Rates with their uncertainty, and what may honestly be said of them."""

from math import nan

import pandas as pd

from companion.analytics.intervals import wilson

FEWEST_GAMES = 10  # below this nothing is claimed, however lopsided the results


def with_interval(table: pd.DataFrame, successes: str, rate: str) -> pd.DataFrame:
    """Adds `successes / n`, and its 95% Wilson interval as `low` and `high`. With no `n` they are NaN."""
    n = table["n"].astype(float).where(table["n"] > 0)
    pairs = zip(table[successes], n, strict=True)
    ends = pd.DataFrame(
        [wilson(*pair) if pair[1] > 0 else (nan, nan) for pair in pairs], table.index, ["low", "high"], float
    )
    return table.assign(**{rate: table[successes].astype(float) / n}, low=ends["low"], high=ends["high"])


def win_rates(seats: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """From rows with `game`, `win` and `chance`: one row for each group, the most played first."""
    table = (
        seats.dropna(subset=["win", *by])
        .groupby(by)
        .agg(n=("win", "size"), wins=("win", "sum"), chance=("chance", "mean"), games=("game", "nunique"))
        .reset_index()
    )
    table = with_interval(table, "wins", "win_rate")
    table["verdict"] = (
        pd.Series("unclear", index=table.index, dtype="str")
        .mask(table["low"] > table["chance"], "above")
        .mask(table["high"] < table["chance"], "below")
        .mask(table["games"] < FEWEST_GAMES, "too_few")  # four seats of one game are one game's evidence
    )
    columns = [*by, "n", "wins", "win_rate", "low", "high", "chance", "verdict"]
    return table.sort_values("n", ascending=False, kind="stable", ignore_index=True)[columns]
