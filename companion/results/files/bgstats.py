"""Reads a BG Stats export or a .bgsplay file."""

from typing import Any

from companion.formats.arithmetic import parse_score
from companion.formats.spreadsheets import UnusableFile
from companion.results.files.dates import certain_day, time_in
from companion.results.files.fields import count_of, flag_of, name_of, text_of
from companion.results.files.identity import ContentKeys, bgg_account, bgg_key, is_our_game
from companion.results.files.imported import (
    Imported,
    Skipped,
    gathered,
    reason,
    require_few_plays,
    seating_faults,
)
from companion.results.plays import PlayResult, SeatResult, decided, placed, stable_id

Object = dict[str, Any]


def read_bgstats(export: Object) -> Imported:
    if not isinstance(plays := export.get("plays"), list) or not plays:
        raise UnusableFile("plays.no_plays")
    require_few_plays(len(plays))
    games, players = _by_id(export.get("games")), _by_id(export.get("players"))
    keys = ContentKeys()
    return gathered(_play(number, play, games, players, keys) for number, play in enumerate(plays, 1))


def _by_id(items: object) -> dict[str, Object]:
    listed = items if isinstance(items, list) else []
    return {_id(item.get("id")): item for item in listed if isinstance(item, dict) and _id(item.get("id"))}


def _id(value: object) -> str:
    return text_of(value).removesuffix(".0")


def _play(
    number: int, play: object, games: dict[str, Object], players: dict[str, Object], keys: ContentKeys
) -> PlayResult | Skipped | None:
    if not isinstance(play, dict):
        return Skipped(number, None, (reason("malformed"),))
    when = text_of(play.get("playDate"))
    day = certain_day(when)
    if (game := games.get(_id(play.get("gameRefId")))) is None:
        return Skipped(number, day, (reason("unknown_game"),))
    if not is_our_game(count_of(game.get("bggId")), text_of(game.get("name")), text_of(game.get("bggName"))):
        return None
    scores = play.get("playerScores") or []
    if not isinstance(scores, list) or not all(isinstance(score, dict) for score in scores):
        return Skipped(number, day, (reason("malformed"),))
    if faults := seating_faults(len(scores)):
        return Skipped(number, day, faults)
    if any(_id(score.get("playerRefId")) not in players for score in scores):
        return Skipped(number, day, (reason("unknown_player"),))
    if day is None and when.strip("0-: "):
        return Skipped(number, None, (reason("date", when),))
    if all(count_of(score.get("seatOrder")) for score in scores):
        scores = sorted(scores, key=lambda score: count_of(score["seatOrder"]) or 0)
    seats = [_seat(score, players[_id(score["playerRefId"])]) for score in scores]
    uuid, posted = text_of(play.get("uuid")), count_of(play.get("bggId"))
    is_marked = any(score.get("winner") is not None for score in scores)
    entered = "".join(filter(str.isdecimal, text_of(play.get("entryDate"))))[:14]
    return PlayResult(
        stable_id(uuid.lower()) if uuid else keys.next_for((day, time_in(when)), seats),
        placed(seats) if is_marked else decided(seats),
        date=day,
        time=time_in(when) if day else None,
        ignored=flag_of(play.get("ignored")),
        minutes=count_of(play.get("durationMin")),
        rounds=count_of(play.get("rounds")),
        other_keys=(bgg_key(posted),) if posted else (),
        order=count_of(entered),  # plays that were logged afterwards may all have one time
        source="bgstats",
        is_marked=is_marked,
        modified=text_of(play.get("modificationDate"))[:30],
    )


def _seat(score: Object, player: Object) -> SeatResult:
    name, uuid = name_of(player.get("name")), text_of(player.get("uuid"))
    return SeatResult(
        name or "?",
        source_id=stable_id(uuid.lower()) if uuid else None,
        anonymous=flag_of(player.get("isAnonymous")) or not name,
        total=parse_score(text_of(score.get("score"))),
        winner=flag_of(score.get("winner")),
        rank=count_of(score.get("rank")),
        civilization=text_of(score.get("role")) or None,
        started=flag_of(score.get("startPlayer")),
        other_ids=bgg_account(text_of(player.get("bggUsername"))),
    )
