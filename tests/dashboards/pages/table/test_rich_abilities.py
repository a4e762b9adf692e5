import json
from functools import partial

from companion import Activate, Build, Game, Resolve
from companion.api.game import ledger_of
from companion.formats.record import plain
from companion.formats.validation import convert
from companion.game.amendment import Amendment
from companion.rules.definitions import Card, Civilization
from companion.rules.setup import one_piece
from dashboards.pages.table.dialogs.amend import preview
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import Role
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.live import LiveSession, on_cardboard
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from tests.tabletop import record

FOOD_OR_RAID = {"choice": [{"gain": {"food": 2}}, {"target": {"ships": -1}}]}
SECTORS = [{"choice": [{"food": 1}, {"hand": 1}]}, {}, {}]
BUILD_HUT = {"do": "build", "player": "Ada", "card": "hut", "system": 1}


def nodes(node):
    if not isinstance(node, str):
        yield node
        for child in node[2]:
            yield from nodes(child)


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node[2]))


class Phone:
    """The table page of a game made by `record`, without a browser."""

    def __init__(self, players=2, **keys):
        self.game = ledger_of(Game(record(players, **keys)))
        self.screen = TableScreen(LiveSession(self.game, partial(on_cardboard, Role("host"))), Preferences())
        self.table = self.screen.table
        self._painter = Painter(self.screen, partial(table_view, self.screen))

    def controls(self):
        tree = json.loads(self._painter.paint())["tree"]
        return {node[1]["data-id"]: text_of(node) for node in nodes(tree) if "data-id" in node[1]}

    def __getitem__(self, key):
        return self.controls()[key]

    def enter(self, key, value):
        assert key in self.controls()
        self._painter.receive(self.screen.view_version, key, value)
        assert self.screen.notice is None
        return self

    def tap(self, *keys):
        for key in keys:
            self.enter(key, None)
        return self

    def editing(self, kind="card", piece="hut"):
        describe(self.table, (kind, piece))
        return self

    def saved(self):
        move = self.tap("describe.save").last_move
        return plain(self.game.setup.of(move.kind)[move.new])

    @property
    def last_move(self):
        move = self.game.moves[-1]
        return convert(plain(move) | {"at": None}, type(move))


def test_an_activation_has_a_button_for_each_option_and_target():
    phone = Phone(3, board={"activation": FOOD_OR_RAID}).tap("pad.activate")
    assert "gain 2 food" in phone["activate.civilization.choice.1"]
    assert "gain 2 food" not in phone["activate.civilization.1.choice.2"]
    assert phone.tap("activate.civilization.2.choice.2").last_move == Activate(
        "Ada", "civilization", "Cleo", 2
    )


def test_placing_a_card_makes_its_choice_and_the_log_names_the_option():
    phone = Phone(cards={"port": {"on_build": FOOD_OR_RAID}}).tap(
        "pad.build", "card.port", "place.1.choice.1"
    )
    assert phone.last_move == Build("Ada", "port", 1, choice=1)
    assert "Ada builds Port in system 1, choosing: gain 2 food" in phone["log.1"]


def test_a_sectors_choice_is_in_the_briefing_and_takes_one_tap():
    phone = Phone(board={"mobilisation": SECTORS})
    assert "Choose +1 food or +1 card." in phone["briefing.0"]
    assert "pad.resolve-all" not in phone.controls()
    assert phone.tap("resolve.0.mobilisation.choice.2").last_move == Resolve("Ada", "mobilisation", choice=2)


def test_the_log_says_that_a_condition_failed():
    phone = Phone(board={"start_of_round": {"draw": 1, "only_if": {"counter": "red", "at_least": 1}}})
    assert "Settlers: the condition isn't met" in phone.tap("pad.resolve-all")["log.1"]


def test_the_log_names_a_trigger_that_fired():
    phone = Phone(boards={"plain": {"triggers": [{"when": "attacked", "draw": 1}]}}).tap("pad.attack")
    assert "Ben's Plain triggers" in phone["log.1"]


def test_the_trade_dialog_shows_the_players_own_rates():
    phone = Phone(board={"modifiers": {"trade_give": {"food": -1}, "trade_take": {"tools": 1}}})
    assert "2 food → 2 tools" in phone.tap("pad.trade")["trade.food.tools"]


def test_a_refused_attack_on_a_protected_player_leads_to_its_rule():
    phone = Phone(boards={"plain": {"modifiers": {"protected": True}}}).tap("pad.attack", "refused.rule.0")
    assert "A protected player can't be attacked" in phone["rule.triggers"]


def test_an_amendment_that_gives_a_built_card_a_choice_asks_which_was_taken():
    phone = Phone(moves=[BUILD_HUT])
    hut = convert({"name": "Hut", "on_build": FOOD_OR_RAID}, Card)
    preview(phone.table, Amendment(0, pieces=one_piece("hut", hut)))
    assert phone["amend.obstacle"] == "Which option was chosen in round 1?"
    assert phone.tap("amend.way.1", "amend.confirm").last_move == Build("Ada", "hut", 1, "Ben", 2)


def test_an_amendment_that_gives_a_sector_a_choice_asks_which_was_taken():
    phone = Phone(moves=[BUILD_HUT])
    board = convert({"name": "Settlers", "start": {}, "mobilisation": SECTORS}, Civilization)
    preview(phone.table, Amendment(0, pieces=one_piece("settlers", board)))
    assert "choosing: gain 1 card" in phone["amend.way.1"]
    phone.tap("amend.way.1", "amend.confirm")
    assert phone.game.moves[0] == Resolve("Ada", "mobilisation", choice=2)


def test_the_editor_enters_a_choice_with_a_draw_and_a_discard():
    phone = Phone().editing().tap("ability.activation", "activation.add.choice")
    phone.tap(
        "activation.choice.1.gain.add.vp", "activation.choice.2.add.draw", "activation.choice.2.discard.more"
    )
    assert (
        phone["activation.sentence"]
        == "Activate (A): choose (1) gain 1 VP or (2) draw 1 card and then discard 1."
    )
    assert phone.saved()["activation"] == {"choice": [{"gain": {"vp": 1}}, {"draw": 1, "discard": 1}]}


def test_the_editor_keeps_a_choice_between_two_and_four_options():
    phone = Phone().editing().tap("ability.on_build", "on_build.add.choice", *["on_build.choice.add"] * 2)
    assert not {"on_build.choice.add", "on_build.choice.1.add.pay", "on_build.choice.1.add.choice"} & set(
        phone.controls()
    )
    phone.tap(*["on_build.choice.1.remove"] * 3, "on_build.gain.add.vp")
    assert phone.saved()["on_build"] == {"gain": {"vp": 1}}


def test_the_editor_drops_what_a_triggers_new_occasion_cannot_have():
    phone = (
        Phone().editing().tap("ability.triggers", "triggers.0.gain.add.vp").enter("triggers.0.colour", "red")
    )
    assert phone["triggers.0.sentence"] == "Whenever you build a red card: gain 1 VP."
    phone.enter("triggers.0.when", "attacked").tap("triggers.0.add.target", "triggers.0.target.add.food")
    assert phone.enter("triggers.0.when", "trade").saved()["triggers"] == [
        {"when": "trade", "gain": {"vp": 1}}
    ]


def test_the_editor_cannot_cross_a_conditions_bounds():
    phone = Phone().editing().tap("ability.start_of_round", "start_of_round.add.only_if")
    key = "start_of_round.only_if"
    phone.enter(f"{key}.counter", "ships").tap(f"{key}.bounds.between").enter(f"{key}.at_most", "4")
    phone.enter(f"{key}.at_least", "4").tap(f"{key}.at_least.more", f"{key}.at_most.less")
    assert phone.saved()["start_of_round"] == {"only_if": {"counter": "ships", "at_least": 4, "at_most": 4}}


def test_the_editor_enters_a_set_and_never_an_empty_one():
    phone = Phone().editing().tap("ability.end_of_game").enter("end_of_game.0.per", "red")
    phone.enter("end_of_game.0.per", "set")
    phone.tap(*(f"end_of_game.0.per_set.{step}" for step in ("blue.less", "red.less", "grey.more")))
    assert phone.saved()["end_of_game"] == [{"vp": 1, "per_set": ["red", "grey"]}]


def test_the_editor_enters_colour_discounts_trade_rates_and_protection():
    phone = Phone().editing().tap("ability.modifiers", "modifiers.protected")
    for part in ("colour_discounts.red", "trade_give", "trade_take"):
        phone.tap(f"modifiers.add.{part}", f"modifiers.{part}.add.food")
    food = {"food": 1}
    assert phone.saved()["modifiers"] == {
        "colour_discounts": {"red": food},
        "trade_give": food,
        "trade_take": food,
        "protected": True,
    }


def test_the_editor_enters_a_sectors_choice():
    phone = Phone().editing("civilization", "settlers").tap("sector.low.add.choice")
    phone.tap("sector.low.choice.1.add.food", "sector.low.choice.2.add.hand")
    assert phone.saved()["mobilisation"][0] == {"actions": 3, **SECTORS[0]}


def test_opening_the_editor_changes_nothing_on_a_card():
    hut = {
        "activation": FOOD_OR_RAID | {"discard": 1, "only_if": {"counter": "hand", "at_most": 0}},
        "triggers": [{"when": "attack", "target": {"vp": -1}}],
        "end_of_game": [{"vp": 2, "per_set": ["red", "blue"]}],
        "modifiers": {"protected": True},
    }
    assert Phone(cards={"hut": hut}).editing().tap("describe.save").game.moves == ()
