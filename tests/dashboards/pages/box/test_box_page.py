import base64

import pytest

from companion import StorageError
from companion.formats.box_exchange import read_delivery
from companion.formats.record import record_from
from companion.library.box_import import import_into
from companion.rules.amounts import Amounts
from companion.rules.definitions import Card, Scoring
from companion.rules.setup import Pieces
from dashboards.addresses import game_path
from tests.dashboards.page_driver import PageDriver
from tests.tabletop import record

FARM = Card("Farm", "blue", copies=2, undescribed=True)
FARM_AGAIN = Card("farm", "blue", transform=Amounts(food=3), end_of_game=(Scoring(2),))
DOCK = Card("Přístav", "red")


@pytest.fixture
def box(site):
    site.store.catalogue.remember(Pieces(cards={"farm": FARM, "again": FARM_AGAIN, "dock": DOCK}))
    return PageDriver(site, "/box")


def shown(page):
    return {key.removeprefix("entry.id.") for key in page.nodes if key.startswith("entry.id.")}


def stored(site):
    return site.store.catalogue.pieces().cards


def upload(page, text):
    page.tap("box.files")
    page.send("files.upload", {"name": "cards.csv", "base64": base64.b64encode(text.encode()).decode()})


def type_lines(page, *lines):
    for line in lines:
        page.type("rapid.line", line)
        page.tap("rapid.save")


def test_an_empty_box_says_what_to_do_next(site):
    assert "rapid mode" in PageDriver(site, "/box").text("box.empty")


def test_progress_counts_copies(box):
    assert box.text("kind.card") == "4 of 90 cards"


@pytest.mark.parametrize(
    ("key", "found"),
    [
        ("colour.red", {"dock"}),
        ("flag.undescribed", {"farm"}),
        ("flag.namesake", {"farm", "again"}),
        ("flag.plain", {"dock"}),
    ],
)
def test_a_filter_narrows_the_cards_until_it_is_tapped_again(box, key, found):
    box.tap(key)
    assert shown(box) == found
    box.tap(key)
    assert len(shown(box)) == 3


@pytest.mark.parametrize(
    ("letters", "found"), [("PRIST", {"dock"}), ("end of game", {"again"}), ("zz", set())]
)
def test_search_ignores_accents_and_reads_abilities(box, letters, found):
    box.type("box.search", letters)
    assert shown(box) == found


def test_the_editor_sets_copies_and_a_duplicate_is_a_new_entry(box, site):
    box.tap(
        "entry.id.dock", "piece.copies.more", "entry.save", "entry.id.dock", "entry.duplicate", "entry.save"
    )
    assert [(card.name, card.copies) for card in stored(site).values()][2:] == [
        ("Přístav", 2),
        ("Přístav (copy)", 2),
    ]


def test_a_deletion_can_be_undone(box, site):
    box.tap("entry.id.dock", "entry.delete")
    assert "dock" not in stored(site)
    box.tap("box.undo")
    assert stored(site)["dock"] == DOCK


@pytest.mark.parametrize(("taps", "copies"), [((), 2), (("merge-copies",), 3)])
def test_merging_fills_in_what_the_kept_entry_lacks(box, site, taps, copies):
    box.tap("entry.id.farm", "entry.merge", *taps, "merge.again")
    whole = Card("Farm", "blue", copies=copies, transform=Amounts(food=3), end_of_game=(Scoring(2),))
    assert stored(site) == {"farm": whole, "dock": DOCK}


def test_two_boards_cannot_share_a_name(box):
    for _ in range(2):
        box.tap("kind.civilization", "box.add")
        box.type("piece.name", "Settlers")
        box.tap("piece.start.food.1", "entry.save")
    assert "already a board" in box.text("notice")


def test_rapid_mode_counts_a_repeat_as_a_copy_and_a_known_card_once(box, site):
    box.tap("box.rapid")
    type_lines(box, "Mine,y2s,1t", "mine", "Mine,y2s,1t", "Mine,r1f", "Přístav,r1t", "Oops", "-", "Oh")
    box.tap("rapid.undo")
    assert [(card.name, card.cost, card.copies) for card in stored(site).values()][2:] == [
        ("Přístav", Amounts(tools=1), 1),
        ("Mine", Amounts(ships=2), 3),
        ("Mine", Amounts(food=1), 1),
    ]


def test_rapid_mode_takes_a_known_cards_copies_without_its_numbers(box, site):
    box.tap("box.rapid")
    type_lines(box, "Přístav,x4")
    assert (len(stored(site)), stored(site)["dock"]) == (3, Card("Přístav", "red", copies=4))


def test_rapid_mode_keeps_a_mistyped_line_and_stores_nothing(box, site):
    box.tap("box.rapid")
    type_lines(box, "Mine,y2 shps")
    assert ('"ships"' in box.text("rapid.refused.0"), len(stored(site))) == (True, 3)
    box.tap("rapid.save")
    assert (box.value("rapid.line"), box.has("rapid.refused.0")) == ("Mine,y2 shps", False)


def test_an_upload_is_previewed_before_it_is_stored(box, site):
    upload(box, "name,vp\nPřístav,2\nMine,1")
    assert ("1 to add, 1 to change" in box.text("import.tally"), len(stored(site))) == (True, 3)
    box.tap("import.confirm")
    assert [card.vp for card in stored(site).values()] == [0, 0, 2, 1]


def test_an_upload_shows_all_of_its_slips(box):
    upload(box, "name,vp\nA,x\nB,y")
    assert ("Row 2" in box.text("import.slips"), "Row 3" in box.text("import.slips")) == (True, True)


def test_an_upload_past_the_limit_is_refused(box):
    upload(box, "name\n".ljust(5 * 2**20 + 1))
    assert "limit of 5 MB" in box.text("import.slips")


def test_half_an_emoji_from_the_browser_leaves_the_page_alive(box):
    box.tap("box.rapid")
    box.type("rapid.line", "Farm \ud83d")
    assert box.nodes["rapid.line"][1]["value"] == "Farm ?"


def test_an_import_that_fails_halfway_stores_nothing(site):
    site.store.database.run(
        "CREATE TRIGGER t BEFORE INSERT ON pieces WHEN new.id LIKE 'b-%' BEGIN SELECT raise(FAIL, 'x'); END"
    )
    with pytest.raises(StorageError):
        import_into(site.store.catalogue, read_delivery(b"name\nA\nB"))
    assert stored(site) == {}


@pytest.mark.parametrize(
    ("between", "who", "flagged"),
    [([], "Ada", True), ([], "Ben", False), ([{"do": "research", "player": "Ben"}], "Ada", False)],
)
def test_a_card_is_flagged_when_its_builder_corrects_right_after_it(site, between, who, flagged):
    build = {"do": "build", "player": "Ada", "card": "hut", "system": 1}
    moves = [build, *between, {"do": "adjust", "player": who, "change": {"vp": 1}}]
    game = record_from(record(cards={"hut": {}}) | {"moves": moves})
    site.store.add(game, Pieces(cards=game.setup.cards))
    page = PageDriver(site, "/box")
    assert ("Corrected in play once" in page.text("entry.id.hut")) == flagged
    page.tap("entry.id.hut", "piece.vp.more", "entry.save")
    assert not page.has("flag.corrected")


def test_a_game_learns_into_the_box_that_it_picked_and_outlives_it(box, site):
    assert not PageDriver(site, "/new").has("box")
    box.tap("box.shelf")
    box.type("shelf.create.name", "Home-made")
    box.tap("shelf.create")
    second, set_up = box.screen.catalogue, PageDriver(site, "/new")
    set_up.tap("tracking.moves")
    set_up.pick("box", str(second.box))
    set_up.type("seat.0.name", "Ada")
    set_up.type("seat.1.name", "Ben")
    set_up.tap("start", "piece.start.food.1", "board.save")
    table = PageDriver(site, set_up.screen.destination)
    table.tap("dialog.back", "pad.build")
    assert not table.has("card.dock")
    table.tap("piece.colour.red", "place.1")
    assert (len(second.pieces().cards), len(second.pieces().civilizations), len(stored(site))) == (1, 1, 3)
    box.tap("box.shelf", "shelf.delete")
    assert (len(shown(box)), PageDriver(site, game_path(site.store.game_ids()[0])).has("log.1")) == (3, True)
    box.tap("box.shelf", f"shelf.restore.{second.box}")
    assert len(shown(box)) == 1


def test_boxes_need_names_of_their_own_and_the_last_one_stays(box):
    box.tap("box.shelf")
    box.type("shelf.create.name", "your BOX")
    box.tap("shelf.create")
    assert ("same name" in box.text("notice"), box.has("shelf.delete")) == (True, False)
    box.type("shelf.rename.name", "Czech edition")
    box.tap("shelf.rename")
    assert box.picture["title"].startswith("Czech edition")


@pytest.mark.parametrize("before", [[], ["Přístav"]])
def test_rapid_mode_gives_a_known_name_with_only_an_ability_that_ability(box, site, before):
    box.tap("box.rapid")
    type_lines(box, *before, "přístav;start:1 food")
    dock = stored(site)["dock"]
    assert (len(stored(site)), dock.name, dock.colour, dock.copies) == (3, "Přístav", "red", 1)
    assert dock.start_of_round.gain == Amounts(food=1)
