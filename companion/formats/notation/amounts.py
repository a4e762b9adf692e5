"""Amounts as people type them: `3 food + 1 ship`, `3f 1s`, `potraviny: 3`."""

from collections import Counter

from companion.formats.notation.scanner import Scanner, within
from companion.formats.notation.vocabulary import AND_WORDS, NONE_WORDS, QUANTITY_WORDS, TIMES_WORDS
from companion.rules.amounts import NOTHING, Amounts

_WRITTEN = {
    "ships": ("ship", "ships"),
    "tools": ("tool", "tools"),
    "hand": ("card", "cards"),
    "actions": ("cube", "cubes"),
}


def _times(scanner: Scanner) -> None:
    if not scanner.sign("*"):
        scanner.word(TIMES_WORDS)


def _summed(counts: Counter[str]) -> Amounts:
    return Amounts(**{quantity: within(count) for quantity, count in counts.items()})


def scan_amounts(scanner: Scanner, *joiners: str) -> Amounts:
    """One or more amounts, each with its number first. It stops before whatever else follows."""
    counts: Counter[str] = Counter()
    count: int | None = scanner.need_number()
    end = scanner.place
    while count is not None:
        _times(scanner)
        counts[scanner.need_word(QUANTITY_WORDS, "quantity")] += count
        end = scanner.place
        scanner.sign("+", "&", *joiners)
        scanner.word(AND_WORDS)
        count = scanner.number()
    scanner.place = end
    return _summed(counts)


def _words_first(scanner: Scanner) -> Amounts:
    """`food 3, ships 1`, or `food + food`."""
    counts: Counter[str] = Counter()
    while not scanner.done:
        quantity = scanner.need_word(QUANTITY_WORDS, "quantity")
        if scanner.sign(":", "="):
            counts[quantity] += scanner.need_number()
        else:
            _times(scanner)
            # In "food + 2 ships" the plus joins, so the number isn't the food's.
            count = None if scanner.sees("+") else scanner.number()
            counts[quantity] += 1 if count is None else count
        scanner.sign("+", "&", ",", ";")
        scanner.word(AND_WORDS)
        if scanner.next.kind == "number":
            counts.update(dict(scan_amounts(scanner, ",", ";").items()))
    return _summed(counts)


def read_amounts(text: str) -> Amounts:
    scanner = Scanner(text)
    if text.strip() in ("", "0") or scanner.word(NONE_WORDS):
        scanner.number(0)
        amounts = NOTHING
    elif scanner.next.kind == "word":
        amounts = _words_first(scanner)
    else:
        amounts = scan_amounts(scanner, ",", ";")
        if scanner.sign("+", "&", ",", ";") or scanner.word(AND_WORDS):
            rest = _words_first(scanner)
            amounts = _summed(Counter(dict((amounts + rest).items())))
    scanner.need_end("amount")
    return amounts


def write_amounts(amounts: Amounts) -> str:
    terms = (
        f"{count} {_WRITTEN.get(quantity, (quantity, quantity))[abs(count) != 1]}"
        for quantity, count in amounts.items()
    )
    return " + ".join(terms).replace("+ -", "-") or "nothing"
