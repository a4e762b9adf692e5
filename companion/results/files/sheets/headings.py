"""What a column's heading says that it holds, in English or Czech."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from companion.formats.spreadsheets import folded
from companion.formats.spreadsheets.headers import spellings_of
from companion.results.files.choices import SEAT_ROLES, Role

_SPELLINGS: dict[Role, str] = {
    "date": "day, when, played, played on, played at, play date, date played, game date, date time, "
    "datum, datum hry, datum a čas, den, kdy",
    "time": "timestamp, start, start time, started, started at, end time, čas, časová značka, začátek",
    "game": "game id, game no, game nr, game num, game number, play, play id, play no, match, match id, "
    "match no, hra, číslo hry, partie",
    "title": "game title, game name, game played, board game, název, název hry, desková hra, deskovka",
    "player": "name, player name, who, hráč, hráčka, jméno, jméno hráče, kdo",
    "total": "score, scores, points, pts, total score, total points, final score, final points, total vp, "
    "celkem, body, body celkem, skóre, součet",
    "vp": "victory points, vps, vb, vítězné body",
    "loyalty": "morale, loajalita, věrnost, morálka",
    "card_vp": "card points, cards, structure points, body za karty, vb za karty, karty",
    "resources": "suroviny, zdroje",
    "civilization": "civilisation, civ, race, faction, civilizace, rasa, frakce",
    "winner": "win, won, winners, is winner, who won, winner name, victory, vítěz, vítězka, výhra, vyhrál, "
    "kdo vyhrál",
    "place": "rank, placement, position, finish, umístění, pořadí",
}
COLUMNS: dict[str, list[str]] = {role: spellings.split(", ") for role, spellings in _SPELLINGS.items()}
_ROLES: dict[str, Role] = {name: role for role in _SPELLINGS for name in spellings_of({role: COLUMNS[role]})}


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These number games in some sheets, and rows or people in others.
NUMBERINGS = word_set("id no nr num number n c cislo table stul session")
SUMMARIES = word_set(
    "total totals sum subtotal grand average averages avg mean median max min best worst wins count "
    "leaderboard standings summary stats statistics overall celkem celkove soucet suma prumer vyhry pocet "
    "zebricek"
)
ALSO_NAMES = word_set("max min best")
# Where one of these changes from row to row, another game may begin.
OCCASIONS = word_set("round table session location venue where group kolo stul misto kde skupina")
PLAYER_COUNTS = word_set("players playercount numberofplayers noofplayers hracu pocethracu")
OUTCOMES = word_set("result outcome wl winloss vysledek")
# A heading with one of these is nobody's name.
_NOT_NAMES = (
    SUMMARIES - {"max"}
    | NUMBERINGS - {"n", "c"}
    | word_set(
        "note notes comment comments location where venue host duration length minutes mins hours time round "
        "rounds turn turns players year month week season rating margin diff difference spread high highest "
        "low lowest top winning losing loser winner first second third last game games index unnamed column "
        "expansion cost price result results final poznamka poznamky komentar misto kde delka doba minuty "
        "minut kolo kola kol hracu hraci rok mesic tyden sezona rozdil hodnoceni viteze vysledek sloupec "
        "maximum minimum fun zabava rekord"
    )
)
_FILLERS = word_set("s st nd rd th the of for was is what which did no number your vase tvoje tve")
_PLAYER_WORDS = word_set("player p seat who hrac hrace hracka h")
_NUMBER_WORDS = {
    word: str(number)
    for number, words in enumerate(
        ("one first a prvni", "two second b druhy", "three third c treti", "four fourth d ctvrty"), 1
    )
    for word in words.split()
}
_PLACES = {
    heading: place
    for place, headings in enumerate(
        (
            "winner 1st first 1 vitez prvni",
            "loser runnerup 2nd second 2 porazeny druhy druhe",
            "3rd third 3 treti",
            "4th fourth 4 ctvrty ctvrte",
        ),
        1,
    )
    for heading in headings.split()
}
_SCALE = re.compile(r"\d ?[-–/] ?\d|%")  # "Mood (1-10)"
_PART = re.compile(r"(?:['’]s\b)?[\s_:()\[\]/]+(?:[-–] )?|[-–](?=\w+$)")


class Heading(NamedTuple):
    role: Role | None = None
    number: str = ""  # as in "Score 2"
    name: str = ""  # as in "Ada's score"


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text[:200]).casefold()
    return re.findall(r"\d+|[^\W\d_]+", "".join(each for each in letters if not unicodedata.combining(each)))


def may_be_name(text: str) -> bool:
    words = words_of(text)
    is_best_score = words[:1] == ["max"] and "".join(words[1:]) in _ROLES
    if folded(text) in _ROLES or _SCALE.search(text) or is_best_score:
        return False
    return any(word.isalpha() for word in words) and _NOT_NAMES.isdisjoint(words)


def may_head_scores(text: str) -> bool:
    """Whether it is empty or has a word for a score, as "Loser's points" has."""
    return not text or any(_ROLES.get(word) in ("total", "vp") for word in words_of(text))


def place_named(text: str) -> int | None:
    """The place that a heading such as "2nd place" or "Loser" stands for."""
    return _PLACES.get(folded(text).removesuffix("place").removesuffix("misto"))


def seat_lettered(name: str) -> str:
    """The number of the seat that "Score B" belongs to, if players are lettered too."""
    return _NUMBER_WORDS.get(folded(name), "")


def is_numbering(text: str) -> bool:
    return text.strip() == "#" or folded(text) in NUMBERINGS


@lru_cache(maxsize=4096)
def heading_of(text: str) -> Heading:
    if text.rstrip().endswith("#") and folded(text) in ("game", "play", "match", "hra"):
        return Heading("game")
    if role := _ROLES.get(folded(text)):
        return Heading(role)
    words = [word for word in words_of(text) if word not in _FILLERS]
    role = _ROLES.get("".join(words)) or _ROLES.get("".join(reversed(words)))  # "Date of the game"
    return Heading(role) if role else _numbered(words) or _named(text) or Heading()


def _numbered(words: list[str]) -> Heading | None:
    numbers = [word for word in words if (word.isdecimal() and len(word) < 3) or word in _NUMBER_WORDS]
    rest = [word for word in words if word not in numbers]
    if len(numbers) != 1 or not rest or not (numbers[0].isdecimal() or _PLAYER_WORDS.intersection(rest)):
        return None
    role = _ROLES.get("".join(word for word in rest if word not in _PLAYER_WORDS) or "player")
    return Heading(role, _NUMBER_WORDS.get(numbers[0], numbers[0])) if role in SEAT_ROLES else None


def _named(text: str) -> Heading | None:
    text = text[:200].rstrip(" )]:?")
    for part in _PART.finditer(text):
        before, after = text[: part.start()], text[part.end() :]
        for name, what in ((before, after), (after, before)):
            role = _ROLES.get(folded(what))
            if role in SEAT_ROLES and role != "player" and may_be_name(name):
                return Heading(role, name=name)
    return None
