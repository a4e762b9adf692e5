"""Reads a saved reply of BoardGameGeek's /xmlapi2/plays."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from companion.formats.arithmetic import parse_score
from companion.formats.spreadsheets import UnusableFile, folded
from companion.formats.spreadsheets.decoding import decoded
from companion.results.files.dates import certain_day
from companion.results.files.fields import count_of, flag_of, name_of, text_of
from companion.results.files.identity import ContentKeys, bgg_key, is_our_game
from companion.results.files.imported import (
    Imported,
    Skipped,
    gathered,
    reason,
    require_few_parts,
    require_few_plays,
    seating_faults,
)
from companion.results.plays import PlayResult, SeatResult, decided, placed, stable_id

_WEB_PAGE = re.compile(r"<(?:!doctype\s+)?html", re.IGNORECASE)
# The site's `color` holds a faction or a colour, and a colour is no civilization.
_COLOURS = frozenset(
    {"yellow", "blue", "red", "green", "black", "white", "grey", "gray", "orange", "purple", "pink", "brown"}
    | {"zluta", "modra", "cervena", "zelena"}
)


def read_bgg(data: bytes) -> Imported:
    require_few_parts(data, b"<", b"=")
    root = _parsed(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag in ("error", "errors", "message") or "error" in root.get("class", ""):
        raise UnusableFile("plays.bgg_error")
    if root.tag != "plays":
        raise UnusableFile("plays.other_xml")
    if not (plays := root.findall("play")):
        raise UnusableFile("plays.no_plays")
    require_few_plays(len(plays))
    keys = ContentKeys()
    return gathered(_play(number, play, keys) for number, play in enumerate(plays, 1))


def _parsed(data: bytes) -> Element:
    try:
        with suppress(ParseError, LookupError, ValueError):
            return fromstring(data)
        # Saved again by an editor, the text may not be in the encoding that it declares.
        text = decoded(data)
        if _WEB_PAGE.search(text, 0, 1024):
            raise UnusableFile("plays.other_xml")
        return fromstring(text[max(text.find("<"), 0) :])
    except DefusedXmlException:
        raise UnusableFile("spreadsheet.entities") from None
    except ParseError as error:
        raise UnusableFile(
            "plays.xml", {"line": error.position[0], "column": error.position[1] + 1}
        ) from None


def _play(number: int, play: Element, keys: ContentKeys) -> PlayResult | Skipped | None:
    day = certain_day(play.get("date", ""))
    if (item := play.find("item")) is None:
        return Skipped(number, day, (reason("unknown_game"),))
    if not is_our_game(count_of(item.get("objectid")), item.get("name", "")):
        return None
    players = play.findall("players/player")
    if faults := seating_faults(len(players)):
        return Skipped(number, day, faults)
    if all(count_of(player.get("startposition")) for player in players):
        players.sort(key=lambda player: count_of(player.get("startposition")) or 0)
    seats = [_seat(player) for player in players]
    incomplete = flag_of(play.get("incomplete"))
    # Here win="0" is only a box left unticked, and scores that are all 0 were never entered.
    by_scores = (
        not incomplete and any(seat.total for seat in seats) and not any(seat.winner for seat in seats)
    )
    play_id = count_of(play.get("id"))
    return PlayResult(
        bgg_key(play_id) if play_id else keys.next_for(day, seats),
        decided(seats) if by_scores else placed(seats),
        date=day,
        ignored=incomplete or flag_of(play.get("nowinstats")),
        minutes=count_of(play.get("length")),
    )


def _seat(player: Element) -> SeatResult:
    name = name_of(player.get("name")) or name_of(player.get("username"))
    user, colour = count_of(player.get("userid")), text_of(player.get("color"))
    return SeatResult(
        name or "?",
        source_id=stable_id(f"bgg-user:{user}") if user else None,
        anonymous=not name or folded(name) == "anonymousplayer",
        total=parse_score(player.get("score", "")),
        winner=flag_of(player.get("win")),
        civilization=colour if colour and folded(colour) not in _COLOURS else None,
        started=count_of(player.get("startposition")) == 1,
    )
