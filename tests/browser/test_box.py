import psutil
import pytest
from playwright.sync_api import expect

from companion.rules.amounts import Amounts
from companion.rules.definitions import Card, Civilization, Sector
from companion.rules.setup import one_piece
from tests.browser.box_tour import upload
from tests.example_deck import as_pieces, example_cards
from tests.forked_server import ForkedServer

# A made-up card for each kind of ability. A pair is a value to type, or to pick from a list.
EDITOR_STEPS = {
    "Port": [
        "ability.on_build",
        "on_build.add.choice",
        "on_build.choice.1.gain.add.food",
        "on_build.choice.2.gain.add.vp",
    ],
    "Lab": ["ability.activation", "activation.add.draw", ("activation.draw", 3), ("activation.discard", 1)],
    "Market": ["ability.triggers", ("triggers.0.when", "trade"), "triggers.0.gain.add.vp"],
    "Fort": [
        "piece.colour.red",
        "ability.modifiers",
        "modifiers.protected",
        "modifiers.add.colour_discounts.blue",
        "modifiers.colour_discounts.blue.add.food",
        "modifiers.add.trade_take",
        "modifiers.trade_take.add.tools",
    ],
    "Shrine": [
        "piece.colour.blue",
        "piece.cost.add.food",
        ("piece.cost.food", 2),
        "ability.start_of_round",
        "start_of_round.gain.add.ships",
        "start_of_round.add.only_if",
        "ability.end_of_game",
        ("end_of_game.0.vp", 4),
        ("end_of_game.0.per", "set"),
    ],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory, second_address):
    """Not the shared one, where the next game would be offered these tests' boxes."""
    with ForkedServer(tmp_path_factory.mktemp("box") / "home", "--lan") as running:
        yield running


def enter(host, name, steps):
    host.tap("box.add")
    host.type("piece.name", name)
    for step in steps:
        if isinstance(step, str):
            host.tap(step)
        else:
            (host.type if isinstance(step[1], int) else host.pick)(*step)
    host.tap("entry.save")


def test_each_kind_of_ability_entered_in_the_editor_plays_without_a_correction(server, device):
    box = server.store.boxes.create("Abilities")
    board = Civilization("Human", Amounts(food=5, ships=2), (Sector(actions=7),) * 3)
    box.remember(one_piece("human", board))
    host = device().open(server.url()).follow("home.box")
    host.tap("box.shelf", f"shelf.box.{box.box}")
    for name, steps in EDITOR_STEPS.items():
        enter(host, name, steps)
    host.open(server.url("/new")).pick("box", str(box.box))
    host.tap("tracking.moves")
    host.type("seat.0.name", "Ada")
    host.type("seat.1.name", "Ben")
    host.follow("start")
    if host.has("dialog.back"):
        host.tap("dialog.back")

    def build(name, place):
        host.tap("pad.build")
        host.tap(host.key_of("card.", name), place)

    for name, place in (
        ("Port", "1.choice.2"),
        ("Lab", "1"),
        ("Market", "2"),
        ("Fort", "3"),
        ("Shrine", "4"),
    ):
        build(name, f"place.{place}")
        host.tap("pad.propaganda")
    host.holds(0, "food", 4)  # the Shrine's 2, less the Fort's discount
    host.tap("pad.activate", "activate.1", "pad.attack")
    assert "Ada is protected" in host.page.locator("dialog").inner_text()
    host.tap("dialog.back", "pad.propaganda", "pad.trade", "trade.food.tools", "pad.propaganda")
    host.tap("pad.end-round", "pad.resolve-all")
    for quantity, value in {"food": 1, "ships": 3, "tools": 2, "vp": 2, "hand": 2}.items():
        host.holds(0, quantity, value)
    game = server.store.open(server.store.game_ids()[0])
    assert game.steps[-1].totals == (2 + 10 + 4, 10)
    assert [
        move for move in game.moves if type(move).__name__ == "Adjust" or getattr(move, "force", False)
    ] == []


@pytest.mark.parametrize("file_type", ["csv", "xlsx"])
def test_a_sheet_of_ninety_cards_is_downloaded_and_uploaded_unchanged(server, device, file_type):
    source, copy = (server.store.boxes.create(f"{name} {file_type}") for name in ("From", "To"))
    source.remember(as_pieces(example_cards()))
    host = device(locale="cs-CZ").open(server.url(f"/box?box={source.box}"))
    host.tap("box.files")
    content = host.download(f"download.{file_type}").read_bytes()
    host.tap("dialog.back", "box.shelf", f"shelf.box.{copy.box}", "box.files")
    upload(host, content, f"cards.{file_type}")
    host.tap("import.confirm")
    assert tuple(copy.pieces().cards.values()) == example_cards()
    assert host.key_of("entry.id.", "<b>Bold</b>")


def test_a_plain_card_takes_ten_keystrokes_besides_its_name(server, device):
    box = server.store.boxes.create("Rapid")
    host = device().open(server.url(f"/box?box={box.box}"))
    host.press("r")
    keys = [*",b2t,1f,2", "Enter"]
    for name in ("Farm", "Yard"):
        for key in (*name, *keys):
            host.page.keyboard.press(key)
    host.shows("rapid.progress", "2 of 90 cards")
    printed = {"colour": "blue", "cost": Amounts(tools=2), "income": Amounts(food=1), "vp": 2}
    assert list(box.pieces().cards.values()) == [
        Card(name, transform=Amounts(food=3), **printed) for name in ("Farm", "Yard")
    ]
    assert (len(keys), host.taps) == (10, 0)


def test_lines_typed_ahead_stay_apart_also_after_one_that_is_refused(server, device):
    box = server.store.boxes.create("Typed ahead")
    host = device().open(server.url(f"/box?box={box.box}"))
    host.press("r")
    # With the page's clock stopped, it doesn't take the pause for a lost connection.
    host.page.evaluate("window.setTimeout = () => 0")
    (process := psutil.Process(server.pid)).suspend()
    try:
        host.page.keyboard.type("Farm,b2t\nYard,r1f\nYard\nDock,b2q\nMine,y1f\n")
    finally:
        process.resume()
    host.shows("rapid.progress", "Mine is saved")
    host.shows("rapid.refused.0", "Dock,b2q")
    host.press("Enter")
    expect(host["rapid.line"]).to_have_value("Dock,b2q")  # back, to be mended
    host.page.keyboard.press("Backspace")
    host.page.keyboard.type("f\nLa")
    expect(host["rapid.line"]).to_have_value("La")
    host.shows("rapid.reading", "La")
    cards = [(card.name, card.copies) for card in box.pieces().cards.values()]
    assert cards == [("Farm", 1), ("Yard", 2), ("Mine", 1), ("Dock", 1)]


@pytest.mark.parametrize("path", ["/box", "/box-file?box=1&as=json"])
def test_only_the_host_reaches_the_box(server, device, path):
    request = device().context.request
    assert [request.get(url(path)).status for url in (server.url, server.guest_url)] == [200, 403]
