"""A result as a link that logs it in BG Stats, and as a .bgsplay file."""

import json
from datetime import UTC, datetime, time, timedelta
from urllib.parse import quote

from companion.errors import CompanionError
from companion.results.files.identity import BGG_ID, GAME_NAME
from companion.results.plays import PlayResult, SeatResult, stable_id
from companion.rules.setup import name_key

SOURCE = "Orion Companion"
_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_GAME_ID = stable_id(f"bgg-game:{BGG_ID}")
_GAME = {"name": GAME_NAME, "bggId": BGG_ID, "highestWins": True, "noPoints": False}
_NOON = time(12)  # stays on the same day in nearly every time zone
_LONGEST_PLAY = 7 * 24 * 60


def bgstats_link(play: PlayResult, *, ended: datetime | None = None) -> str:
    """Without `ended`, the end is worked out from the play, in this computer's time zone."""
    ended = ended or _start(play, None) + _length(play)
    players = [
        {
            "name": seat.name,
            # The link has no anonymous player who can fill several seats.
            "sourcePlayerId": stable_id(f"anonymous:{index}") if seat.anonymous else player_id,
            "score": seat.total,
            **_standing(seat),
        }
        for index, (seat, player_id) in enumerate(zip(play.seats, _player_ids(play), strict=True))
    ]
    data = {
        "sourceName": SOURCE,
        "sourcePlayId": stable_id(play.key),
        "playDate": _stamp(ended.astimezone(UTC)),
        "durationMin": play.minutes or 0,
        "board": "",
        "comments": play.title or "",
        "location": "",
        "game": _GAME | {"sourceGameId": _GAME_ID},
        "players": players,
    }
    return _ADDRESS + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe="")


def write_bgsplay(play: PlayResult, *, ended: datetime | None = None) -> bytes:
    """`ended` dates a play that has no date of its own."""
    stamp = _stamp(_start(play, ended))
    ids = _player_ids(play)
    players = {
        uuid: {"id": ids.index(uuid) + 1, "uuid": uuid, "name": seat.name, "isAnonymous": seat.anonymous}
        for seat, uuid in zip(play.seats, ids, strict=True)
    }
    scores = [
        {
            "playerRefId": players[uuid]["id"],
            "score": "" if seat.total is None else str(seat.total),
            "seatOrder": order,
            "newPlayer": False,
            **_standing(seat),
        }
        for order, (seat, uuid) in enumerate(zip(play.seats, ids, strict=True), 1)
    ]
    modified = {"modificationDate": stamp}
    game = {"id": 1, "uuid": _GAME_ID, "bggYear": 2016, "cooperative": False, "usesTeams": False}
    entry = {
        "uuid": stable_id(play.key),
        "gameRefId": 1,
        "playDate": stamp,
        "entryDate": stamp,
        "durationMin": play.minutes or 0,
        "rounds": play.rounds or 0,
        "ignored": play.ignored,
        "manualWinner": True,  # the app doesn't know the tiebreak
        "usesTeams": False,
        "scoringSetting": 0,
        "comments": play.title or "",
        "bggId": 0,
        "playerScores": scores,
    }
    file = {
        "about": f"This is a play file that can be read by Board Game Stats. It was made by {SOURCE}.",
        "players": [player | modified for player in players.values()],
        "locations": [],
        "userInfo": {"meRefId": 1},  # whoever sends the play, as other writers have it
        "games": [game | _GAME | modified],
        "plays": [entry | modified],
    }
    return json.dumps(file, ensure_ascii=False, indent=1).encode()


def _standing(seat: SeatResult) -> dict[str, object]:
    return {
        "startPlayer": seat.started,
        "winner": seat.winner,
        "rank": seat.rank or 0,
        "role": seat.civilization or "",
    }


def _player_ids(play: PlayResult) -> list[str]:
    ids: list[str] = []
    for index, seat in enumerate(play.seats):
        own = stable_id(seat.source_id or f"player:{name_key(seat.name)}")
        ids.append(stable_id(f"{own}#{index}") if own in ids and not seat.anonymous else own)
    return ids


def _length(play: PlayResult) -> timedelta:
    return timedelta(minutes=min(play.minutes or 0, _LONGEST_PLAY))


def _start(play: PlayResult, ended: datetime | None) -> datetime:
    if play.date is not None:
        return datetime.combine(play.date, play.time or _NOON)
    if ended is None:
        raise CompanionError("plays.needs_date")
    return ended - _length(play)


def _stamp(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")
