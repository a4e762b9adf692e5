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


def verdicts(table: pd.DataFrame, usual: "pd.Series[float]", games: "pd.Series[int]") -> "pd.Series[str]":
    """Where each row's interval, from `low` to `high`, lies against what is usual."""
    return (
        pd.Series("unclear", index=table.index, dtype="str")
        .mask(table["low"] > usual, "above")
        .mask(table["high"] < usual, "below")
        .mask(games < FEWEST_GAMES, "too_few")
    )


def win_rates(seats: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """From rows with `game`, `win` and `chance`: one row for each group, the most played first."""
    table = (
        seats.dropna(subset=["win", *by])
        .groupby(by)
        .agg(n=("win", "size"), wins=("win", "sum"), chance=("chance", "mean"), games=("game", "nunique"))
        .reset_index()
    )
    table = with_interval(table, "wins", "win_rate")
    table["verdict"] = verdicts(table, table["chance"], table["games"])  # four seats are one game's evidence
    columns = [*by, "n", "wins", "win_rate", "low", "high", "chance", "verdict"]
    return table.sort_values("n", ascending=False, kind="stable", ignore_index=True)[columns]
