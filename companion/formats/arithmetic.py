"""Scores as people type them into a calculator field: "117+98", "21,7", "86+84+"."""

import re
from fractions import Fraction

from companion.formats.spreadsheets.grid import plain_digits

LARGEST = 999_999
_LONGEST = 200  # characters, which also bounds the depth of brackets
_TOKEN = re.compile(r"\d+(?:[.,]\d*)?|[.,]\d+|\S")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_OPERATORS = str.maketrans("×x÷", "**/")


def parse_score(text: str) -> int | float | None:
    """`None` for an empty score, for words, and for anything else that has no one value."""
    if len(text) > _LONGEST:
        return None
    typed = plain_digits(text).translate(_OPERATORS).removeprefix("=").rstrip("+-*/ ")
    tokens = _TOKEN.findall(typed)[::-1]  # taken from the end
    try:
        value = _sum(tokens)
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    if tokens or abs(value) > LARGEST:
        return None
    return int(value) if value.denominator == 1 else float(value)


def _sum(tokens: list[str]) -> Fraction:
    value = _product(tokens)
    while tokens and tokens[-1] in "+-":
        value += _product(tokens)  # the sign is read with the factor
    return value


def _product(tokens: list[str]) -> Fraction:
    value = _factor(tokens)
    while tokens and tokens[-1] in "*/":
        value = value * _factor(tokens) if tokens.pop() == "*" else value / _factor(tokens)
    return value


def _factor(tokens: list[str]) -> Fraction:
    token = tokens.pop()
    if token in "+-":
        return _factor(tokens) * (-1 if token == "-" else 1)
    if token == "(":
        value = _sum(tokens)
        if tokens.pop() != ")":
            raise ValueError(token)
        return value
    if _MAYBE_THOUSANDS.fullmatch(token):
        raise ValueError(token)
    return Fraction(token.replace(",", "."))
