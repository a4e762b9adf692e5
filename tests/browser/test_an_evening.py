"""Whole games in a real browser, against a real server that gets killed."""

import os
import sys

from companion import Game
from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.browser.wire import Wire
from tests.live_server import LiveServer
from tests.samples import pieces_of, sample
from tests.scorekeeper import Scorekeeper, set_up

# ORION_COMPANION_CLONE names a fresh clone, to play the evening through its run.py.
CLONE = os.environ.get("ORION_COMPANION_CLONE")
COMMAND = (sys.executable, f"{CLONE}/run.py") if CLONE else (sys.executable, "-m", "dashboards")


def scores(game):
    return [(p.name, p.rank, p.total, p.vp, p.loyalty, p.card_vp) for p in game.standings().players]


def enter_the_forge_with_the_wrong_points(laptop, record, move):
    wrong = record | {"cards": record["cards"] | {"forge": record["cards"]["forge"] | {"vp": 3}}}
    Scorekeeper(wrong).enter(laptop, move)


def correct_the_forge(laptop):
    laptop.tap("board.0.system.1")
    laptop.tap(laptop.page.locator("dialog li", has_text="Comet Forge").get_by_role("button"))
    laptop.type("piece.vp", 0)
    laptop.tap("describe.from-start", "amend.confirm")


def correct_the_propaganda(laptop):
    laptop.tap("log.all")
    laptop.tap(laptop.page.locator("dialog button.line", has_text="propaganda"))
    laptop.tap("past.change", "pad.research", "amend.confirm")


def test_an_evening_is_entered_from_an_empty_folder_with_a_restart_and_two_late_corrections(tmp_path, device):
    record, laptop = sample("evening"), device()
    forge, research = 20, 75  # the moves that are entered wrongly, and corrected three turns later
    with LiveServer(tmp_path / "home", command=COMMAND) as server:
        laptop.open(server.url()).follow("home.new")
        set_up(laptop, record)
        laptop.follow("start")
        for number, move in enumerate(record["moves"], 1):
            if number == forge:
                enter_the_forge_with_the_wrong_points(laptop, record, move)
            else:
                Scorekeeper(record).enter(laptop, move | {"do": "propaganda"} if number == research else move)
            if number == forge + 3:
                correct_the_forge(laptop)
            if number == research + 3:
                correct_the_propaganda(laptop)
            if number == len(record["moves"]) // 2:
                with laptop.comes_back():
                    server.kill()
                    server.start()
        laptop.shows("result.headline", "Běla wins on loyalty")
        laptop.shows("ladder.total", "Ada and Běla are level on 30")
        downloaded = Game.load(laptop.download("download"))
        box = {card.name: card.vp for card in server.store.catalogue.pieces().cards.values()}
    assert box["Comet Forge"] == 0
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
