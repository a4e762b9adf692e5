"""Whether a column called "Game" labels our games, or says which game was played."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.formats.spreadsheets import Row, folded
from companion.results.files.identity import is_our_game
from companion.results.files.sheets.headings import word_set, words_of

# Enough to know a list of titles that lacks ours. Less known ones are asked about once they recur.
_WELL_KNOWN = word_set(
    "agricola arknova azul bang carcassonne cascadia catan chess codenames dixit dominion duneimperium "
    "eclipse everdell gloomhaven krycijmena monopoly osadnicizkatanu pandemic patchwork powergrid "
    "puertorico raceforthegalaxy risk root scrabble scythe settlersofcatan 7wonders 7wondersduel "
    "spiritisland splendor terraformingmars tickettoride twilightimperium uno wingspan"
)
_LABEL_WORDS = word_set(
    "game play match table round first second third fourth last final rematch decider morning afternoon "
    "evening night early late one two three four ii iii iv hra partie stul prvni druha treti ctvrta "
    "finale odveta rano dopoledne odpoledne vecer"
)


def is_ours(text: str) -> bool:
    return is_our_game(None, text) or folded(text).rstrip("0123456789") in ("moo", "orion", "masterorion")


def are_titles(days_and_texts: Iterable[tuple[str, str]]) -> bool | None:
    """None if it can't be told: words that come back on other days may be either."""
    days = Counter(text for _, text in set(days_and_texts) if text)
    if any(is_ours(text) or folded(text) in _WELL_KNOWN for text in days):
        return True
    return None if any(count > 1 and not is_label(text) for text, count in days.items()) else False


def sections_of(rows: Sequence[Row]) -> dict[int, str]:
    """The titles that stand alone on a row, by its number, in a sheet that keeps several games in turn."""
    alone = {row.number: row.cells[0].text for row in rows if len(row.cells) == 1}
    ours = {number: text for number, text in alone.items() if is_ours(text)}
    others = {number: text for number, text in alone.items() if folded(text) in _WELL_KNOWN}
    return dict(sorted((ours | others).items())) if ours and others else {}


def is_label(text: str) -> bool:
    words = words_of(text)
    return len(folded(text)) < 3 or any(word.isdecimal() or word in _LABEL_WORDS for word in words)
