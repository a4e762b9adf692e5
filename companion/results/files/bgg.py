"""Reads a saved reply of BoardGameGeek's /xmlapi2/plays."""

import codecs
import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec.structs import replace

from companion.formats.arithmetic import parse_score
from companion.formats.spreadsheets import Slip, UnusableFile, folded
from companion.formats.spreadsheets.decoding import assumed_code_page, decoded
from companion.results.files.dates import certain_day
from companion.results.files.fields import count_of, flag_of, name_of, text_of
from companion.results.files.identity import ContentKeys, bgg_account, bgg_key, is_our_game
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
_DECLARATION = re.compile(r"\ufeff|<\?xml [^<>]{0,200}\?>")
_ERRORS = ("error", "errors", "message")
# The site's `color` holds a faction or a colour, and a colour is no civilization.
_COLOURS = frozenset(
    {"yellow", "blue", "red", "green", "black", "white", "grey", "gray", "orange", "purple", "pink", "brown"}
    | {"zluta", "modra", "cervena", "zelena"}
)


def read_bgg(data: bytes) -> Imported:
    """One page of plays, or several that were joined."""
    require_few_parts(data, b"<", b"=")
    pages, code_page = _pages(data)
    for element in (each for page in pages for each in page.iter()):
        element.tag = element.tag.rpartition("}")[2]
    lists = [found for page in pages for found in page.iter("plays")]
    failed = [page for page in pages if page.tag in _ERRORS or "error" in page.get("class", "")]
    if not lists:
        raise UnusableFile("plays.bgg_error" if failed else "plays.other_xml")
    if not (plays := [play for each in lists for play in each.findall("play")]):
        return Imported(is_page=True, problem=UnusableFile("plays.no_plays"))
    require_few_plays(len(plays))
    keys, notes = ContentKeys(), [Slip(None, None, "", "plays.error_page")] * bool(failed)
    found = gathered((_play(number, play, keys) for number, play in enumerate(plays, 1)), notes)
    return replace(found, code_page=code_page, is_page=True)


def _pages(data: bytes) -> tuple[list[Element], str | None]:
    """With the code page, if one had to be assumed."""
    try:
        with suppress(ParseError, LookupError, ValueError):
            if not data.startswith(codecs.BOM_UTF8):  # which outranks the encoding that it declares
                return [fromstring(data)], None
        # Saved again by an editor, the text may not be in the encoding that it declares.
        text = decoded(data)
        if _WEB_PAGE.search(text, 0, 1024):
            raise UnusableFile("plays.other_xml")
        text = _DECLARATION.sub("", text[max(text.find("<"), 0) :])
        try:
            return [fromstring(text)], assumed_code_page(data)
        except ParseError:
            if text.count("<plays") + text.count("<error") < 2:
                raise
            return list(fromstring(f"<pages>{text}</pages>")), assumed_code_page(data)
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
        order=play_id,
        source="bgg",
        is_marked=any(seat.winner for seat in seats),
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
        other_ids=bgg_account(text_of(player.get("username"))),
    )
