"""Whole games in a real browser, against a real server that gets killed."""

from companion import Game
from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.browser.wire import Wire
from tests.live_server import LiveServer
from tests.samples import pieces_of, sample
from tests.scorekeeper import Scorekeeper, set_up


def scores(game):
    return [(p.name, p.rank, p.total, p.vp, p.loyalty, p.card_vp) for p in game.standings().players]


def test_an_evening_is_entered_from_an_empty_folder_across_a_restart(tmp_path, device):
    record, laptop = sample("evening"), device()
    with LiveServer(tmp_path / "home") as server:
        laptop.open(server.url()).follow("home.new")
        set_up(laptop, record)
        laptop.follow("start")
        for number, move in enumerate(record["moves"]):
            if number == len(record["moves"]) // 2:
                with laptop.comes_back():
                    server.kill()
                    server.start()
            Scorekeeper(record).enter(laptop, move)
        laptop.shows("result.headline", "Běla wins on loyalty")
        laptop.shows("ladder.total", "Ada and Běla are level on 30")
        downloaded = Game.load(laptop.download("download"))
    assert scores(downloaded) == scores(Game(record))
    assert len([move for move in downloaded.to_dict()["moves"] if move["do"] != "redefine"]) == len(
        record["moves"]
    )


def test_four_phones_play_a_whole_game_through_cuts_and_kills(own_server, device):
    record, server = sample("first-evening"), own_server
    server.store.catalogue.remember(pieces_of(record))
    game = server.add(sample("first-evening", 0) | {"cards": {}, "advisors": {}})
    wires = [Wire(server) for _ in record["players"]]
    phones = {}
    for seat, (player, wire) in enumerate(zip(record["players"], wires, strict=True), 1):
        phone = phones[player["name"]] = device(PHONE).open(wire.url(game_path(game.id, game.label.play_key)))
        phone.tap(f"seat.{seat}")
    for number, move in enumerate(record["moves"]):
        phone = phones[move.get("player", "Ada")]
        if number in (40, 120):
            server.kill()
            for each in phones.values():
                each.loses_connection()
            server.start()
        if number in (20, 90):
            cut_off = list(phones.values()).index(phone)
            wires[cut_off].cut(server_notices=number == 90)
            phone.loses_connection()
            wires[cut_off].mend()
        phone.wait_until_live().sees_revision(number)
        Scorekeeper(record).enter(phone, move)
        phone.sees_revision(number + 1)
    expected = Game(record)
    for phone in phones.values():
        phone.shows("result.headline", expected.standings().headline)
        for seat, player in enumerate(expected.now.players.values()):
            assert phone[f"result.{seat}.total"].inner_text() == str(player.total)
    game.refresh()
    assert len(game.moves) == len(record["moves"])
    for wire in wires:
        wire.close()
