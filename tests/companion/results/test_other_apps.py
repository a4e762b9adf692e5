import json
import random
from datetime import date, datetime, time
from pathlib import Path
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.record import read_record
from companion.results.files import bgstats_link, write_bgsplay
from companion.results.plays import PlayResult, SeatResult, stable_id
from companion.wording.words import words_in
from tests.companion.formats.made_up_files import mangled, zipped
from tests.past_games import read_plays

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT.parent / "shared" / "imports"
ADA = "0A0A0A0A-1111-4222-8333-444444444444"
BGG = b"""<?xml version="1.0" encoding="utf-8"?><plays>
<play id="7" date="0000-00-00" length="0" nowinstats="1"><item name="Renamed" objectid="193322"/><players>
<player username="ada" userid="5" name="" color="Settlers" score="-5" win="0"/>
<player userid="0" name="Ben" color="blue" score="4" win="0"/></players></play>
<play id="8" date="2026-03-07"><item name="Master of Orion" objectid="193322"/></play>
<play id="9" date="2026-03-07"><item name="Master of Orion: Conquest" objectid="1"/></play></plays>"""
RESULT = PlayResult(
    stable_id("example"),
    (
        SeatResult("Věra & =1+1", stable_id("a"), total=-3, rank=2, civilization="Settlers", started=True),
        SeatResult("Ben 🚀", stable_id("b"), total=13.5, winner=True, rank=1),
    ),
    date=date(2026, 3, 7),
    time=time(19, 30),
    minutes=60,
    rounds=8,
)


def play(*seats, **more):
    scores = [{"playerRefId": ref, "score": score, "winner": won, "rank": 0} for ref, score, won in seats]
    return {"gameRefId": 1, "playDate": "2026-03-07 23:50:00", "playerScores": scores} | more


def export(*plays):
    players = [{"id": 1, "uuid": ADA, "name": " Ada "}, {"id": 2, "name": "Guest", "isAnonymous": True}]
    games = [{"id": 1, "name": "Masters of Orion", "bggId": 0}, {"id": 2, "name": "Chess", "bggId": 171}]
    return json.dumps({"players": players, "games": games, "plays": plays}).encode()


GOOD = play((1, "20+3+", False), (2, "9", True), (2, "", False), uuid="P1", bggId=7, durationMin=0)


def outcome(data):
    try:
        return " ".join(["read", *read_plays(data).remarks(words_in())])
    except CompanionError as error:
        return str(error)


def test_bg_stats_is_read_with_its_quirks():
    (found,) = read_plays(export(GOOD | {"comments": "half an emoji \ud83d"})).plays
    assert (found.date, found.minutes, found.seats[0].source_id) == (date(2026, 3, 7), None, ADA.lower())
    assert [(seat.name, seat.total, seat.winner, seat.anonymous) for seat in found.seats] == [
        ("Ada", 23, False, False),
        ("Guest", 9, True, True),
        ("Guest", None, False, True),
    ]


def test_bg_stats_is_believed_when_nobody_won():
    (found,) = read_plays(export(play((1, "9", False), (2, "1", False)))).plays
    assert not any(seat.winner for seat in found.seats)


def test_bad_plays_and_other_games_spoil_nothing():
    bad = [None, play(), play((1, "", True), (9, "", False)), GOOD | {"gameRefId": 9}, GOOD | {"uuid": "p1"}]
    found = read_plays(export(GOOD, *bad, GOOD | {"gameRefId": 2}))
    assert (len(found.plays), found.other_games) == (1, 1)
    assert [each.reasons[0].phrase.removeprefix("plays.reason.") for each in found.skipped] == [
        *("malformed", "no_players", "unknown_player", "unknown_game", "repeated")
    ]


def test_a_zip_is_read_as_the_file_in_it():
    data = zipped({"Export.json": export(GOOD), "__MACOSX/._Export.json": b"\0", "photo.jpg": b""})
    assert read_plays(data) == read_plays(export(GOOD))


@pytest.mark.parametrize("data", [BGG, b"\n" + BGG, BGG.decode().encode("utf-16")])
def test_bgg_is_read_with_its_quirks(data):
    found = read_plays(data)
    (only,) = found.plays
    assert (only.date, only.minutes, only.ignored, found.other_games) == (None, None, True, 1)
    assert [(seat.name, seat.total, seat.civilization, seat.winner) for seat in only.seats] == [
        ("ada", -5, "Settlers", False),
        ("Ben", 4, None, True),
    ]
    assert found.skipped[0].sentence(words_in()) == "Play 2 (7 Mar 2026) was left out. It has no players."


def test_a_play_posted_from_bg_stats_is_known_by_its_bgg_key_too():
    assert read_plays(export(GOOD)).plays[0].other_keys == (read_plays(BGG).plays[0].key,)


def test_a_game_record_is_an_import_too():
    data = (ROOT / "tests/games/evening.game.json").read_bytes()
    assert read_plays(data).records == (read_record(data),)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'<div class="messagebox error">No</div>', "an error page from BoardGameGeek"),
        (b'<plays page="9"/>', "no plays"),
        (b"<!DOCTYPE html><html><br></html>", "web page"),
        (b'<!DOCTYPE p [<!ENTITY a "b">]><plays>&a;</plays>', "entities"),
        (BGG[:-9], "not valid XML at line 6"),
        (b'{"plays": [', "not valid JSON"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="nested"),
        (b'{"a": 1}', "neither a game record"),
        (zipped({"a.json": "{}", "b.json": "{}"}), "exactly one file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_import_is_refused_by_name(data, cause):
    with pytest.raises(CompanionError, match=cause):
        read_plays(data)


def test_a_bgsplay_file_reads_back_as_the_same_play():
    (found,) = read_plays(write_bgsplay(RESULT)).plays
    assert replace(found, source=None, is_marked=False, modified="", order=None) == RESULT


def test_a_bgsplay_file_says_which_player_its_owner_is():
    written = json.loads(write_bgsplay(RESULT))
    assert written["userInfo"]["meRefId"] in [player["id"] for player in written["players"]]


def test_the_link_has_every_key_and_the_end_of_play_in_utc():
    link = bgstats_link(RESULT, ended=datetime.fromisoformat("2026-03-08T00:30:00+01:00"))
    address, encoded = link.split("?data=")
    data = json.loads(unquote(encoded))
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert not set(encoded) & set(" +&#/")
    assert (
        " ".join(data) == "sourceName sourcePlayId playDate durationMin board comments location game players"
    )
    assert data["game"].keys() == {"name", "sourceGameId", "bggId", "highestWins", "noPoints"}
    assert (data["sourcePlayId"], data["playDate"]) == (RESULT.key, "2026-03-07 23:30:00")
    assert data["players"][0] == {
        "name": "Věra & =1+1",
        "sourcePlayerId": stable_id("a"),
        "startPlayer": True,
        "winner": False,
        "score": -3,
        "rank": 2,
        "role": "Settlers",
    }


def test_a_play_is_not_sent_with_a_made_up_date():
    with pytest.raises(CompanionError, match="needs a date"):
        bgstats_link(PlayResult("key", RESULT.seats))


@pytest.mark.parametrize(
    "data",
    [export(GOOD), BGG, b"date,game,player,total,winner\n7/3/26,1,Ada,3,x\n25/3/26,1,Ben,2+2,\n,,Cy,1,"],
    ids=["BG Stats", "BGG", "sheet"],
)
def test_a_damaged_import_is_read_or_refused_in_words(data):
    assert all(outcome(each) for each in mangled(data, 500))


def test_a_value_of_the_wrong_type_never_spoils_the_next_play():
    chance = random.Random(1)
    odd = [None, True, -1, 10**40, 1.5, float("nan"), "", "x", [], [1], {}, {"a": []}]
    for _ in range(300):
        seat = GOOD["playerScores"][0] | {
            chance.choice(["playerRefId", "score", "rank", "role"]): chance.choice(odd)
        }
        bad = play() | {"playerScores": [seat, seat], chance.choice(list(GOOD)): chance.choice(odd)}
        assert read_plays(export(bad, GOOD)).plays[-1].key == stable_id("p1")


if SAMPLES.is_dir():  # other people's files, which are not part of the project

    def test_the_sample_export_gives_its_known_result():
        found = read_plays((SAMPLES / "bgstats-export.json").read_bytes())
        seats = [seat for each in found.plays for seat in each.seats]
        assert (len(found.plays), found.other_games, found.skipped) == (16, 40, ())
        assert (sum(seat.total for seat in seats), sum(seat.winner for seat in seats)) == (1246, 16)

    def test_every_play_of_the_sample_reply_is_read_or_reported():
        found = read_plays((SAMPLES / "bgg-plays.xml").read_bytes())
        assert len(found.plays) + len(found.skipped) == 32
        assert sum("no players" in each.sentence(words_in()) for each in found.skipped) == 23
        (scored,) = (each for each in found.plays if each.date == date(2018, 10, 7))
        assert [seat.total for seat in scored.seats] == [8, -5, 4, -1]

    def test_the_sample_without_dates_says_why_nothing_is_usable():
        said = outcome((SAMPLES / "bgg-plays-without-dates.xml").read_bytes())
        assert (said.count("It has no players"), said.count("no usable play")) == (4, 1)

    def test_the_sample_error_page_is_called_one():
        said = outcome((SAMPLES / "bgg-error-reply.xml").read_bytes())
        assert "this is an error page from BoardGameGeek, not a list of plays" in said
