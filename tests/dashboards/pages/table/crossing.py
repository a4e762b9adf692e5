"""Three devices use one game at once, over slow connections. After each message, what must hold is checked.

The checks read only the devices' pictures and a second connection to the library.
"""

import random
import re
from collections import deque

from companion.box.edits import changed_fields
from companion.box.versions import catalogue_id, on_hand
from companion.formats.record import record_from
from companion.game.entries import Redo, Undo
from companion.library.store import Store
from companion.rules.amounts import QUANTITIES
from companion.rules.definitions import ABILITY_MOMENTS
from companion.rules.setup import NO_PIECES
from dashboards.addresses import game_path
from dashboards.site import Site
from tests.dashboards.page_driver import PageDriver, walk
from tests.dashboards.plain_host import PlainHost
from tests.dashboards.small_game import END, build, do, small_game
from tests.samples import pieces_of

EDIT = "edit"  # a step that uses any of the editor's controls that this person touches
OPEN_A_CARD = (r"board\.\d\.system", r"piece\.\d")
A_MOVE = r"pad\.(research|propaganda|attack|end-round|resolve-all)"
SHOW, ANSWER = r"shown\.(food|vp|loyalty)", r"question\.|refused\.force"
TEACHES = r"place\.|shown\.done|blames?\.|question\.|refused\.force|split\.save|amend\.confirm"
CONFIRM = ("amend.force_all|amend.way|amend.confirm", "amend.confirm")
ERRANDS = (
    *[(A_MOVE,)] * 3,
    *[(*OPEN_A_CARD, EDIT, EDIT, "describe.save", "clash|dialog.back")] * 4,
    *[("bar.undo", "undo.as-keeper")] * 3,
    ("bar.redo",),
    ("pad.lost-track", *[r"round\.\d\.(vp\.\d|same)"] * 3, "pad.rest-same", "so-far", r"earlier\.\d\.vp\.\d"),
    (*OPEN_A_CARD, EDIT, "describe.from-start", *CONFIRM),
    ("pad.build", "piece.colour", EDIT, "place", "refused.force"),
    ("pad.build", r"card\.", "build.describe", EDIT, "describe.save", "place", "refused.force"),
    ("pad.transform", "transform.(card|other)", "reward.(food|vp)", "reward.save"),
    ("pad.build", "piece.colour", "build.show", SHOW, "shown.whose", SHOW, "place", ANSWER),
    ("pad.activate", r"activate\.", SHOW, "shown.reading|shown.supply", "shown.done", ANSWER),
    (
        "pad.end-anyway",
        "refused.force",
        r"pad.start-effect|resolve\.show",
        r"start\.\d\.\d",
        SHOW,
        "shown.done",
    ),
    (A_MOVE, r"board\.\d\.(hand|loyalty|food)", r"track\.\d", r"blame\.", r"blames\."),
    ("pad.end-anyway", "refused.force", "check", r"check\.\d\.food\.more", "check.save", r"blame\."),
    ("pad.match", r"match\.\d\.vp\.more", "match.save"),
    ("pad.end-anyway", "refused.force", "briefing.fix", "income.card", EDIT, "describe.save", *CONFIRM),
    (
        r"log\.\d",
        "past.(change|insert)",
        *OPEN_A_CARD,
        EDIT,
        "describe.save",
        "dialog.back",
        A_MOVE,
        *CONFIRM,
    ),
    (r"log\.\d", "past.insert", "pad.match", r"match\.\d\.vp\.more", "match.save", *CONFIRM),
    (r"log\.\d", "past.(delete|roll_back)", *CONFIRM),
    (r"log\.\d", "past.what-if", A_MOVE, *OPEN_A_CARD, EDIT, "describe.save", "dialog.back", "bar.undo"),
)
BACK_TO_MOVES = (
    r"round\.\d\.loyalty\.\d",
    "pad.by-moves",
    r"join\.\d\.numbers",
    "numbers.save",
    "join.turn",
    r"cubes\.0\.3",
    "whose.0",
    "join.start",
)
# Each person touches their own fields of a card, and the points, so that any other change is a fault.
FIELDS = {
    "laptop": {"name": "piece.name$", "vp": r"piece\.vp"},
    "keeper": {"income": r"piece\.income", "vp": r"piece\.vp"},
    "seat": {"cost": r"piece\.cost", "vp": r"piece\.vp"},
}
EDITOR = r"piece\.\D|ability\.|activation\.|sector\."
NEVER = r"menu\.(delete|abandon|invite|seat)|.*take-over|language|hire\.new|board\.\d\.pieces|pad\.mine"
NEVER += r"|join\.\d\.(board|advisor|stacks)|pad\.ended"
MAKES_A_MOVE = (
    rf"{A_MOVE}|place\.|trade\.|transform\.\d|refused\.force|amend\.confirm|reward\.(save|usual)|shown\.done"
)
LEAVES_A_COPY = r"trial\.leave|amend\.(confirm|cancel)"


def opening():
    moves = (build("Ada", "farm"), build("Ben", "post"), do("research", "Ada"), do("research", "Ben"), END)
    return small_game(*moves, cubes=2, rounds=50)


class Person:
    def __init__(self, name, driver):
        self.name, self.driver = name, driver
        self.errand = deque()
        self.outbox, self.inbox = deque(), deque()
        self.in_copy = False  # as the server last said

    def controls(self):
        own = "|".join(FIELDS[self.name].values())
        reach = walk(self.driver.dialog or self.driver.picture["tree"])
        found = {node[1]["data-id"]: node for node in reach if node[0] in ("button", "input")}
        is_new_card = any(key.startswith("place") for key in found)
        return {
            key: node
            for key, node in found.items()
            if not re.match(NEVER, key)
            and (not re.match(EDITOR, key) or re.match(own, key) or (is_new_card and "colour" in key))
        }


class Evening:
    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.site, self.witness = Site(Store(folder), PlainHost()), Store(folder)
        record = opening()
        # The box knows more than this game does, as it would after a later one.
        newer = {card_id: card | {"text": "newer"} for card_id, card in record["cards"].items()}
        self.site.store.catalogue.remember(pieces_of(record | {"cards": newer}))
        game = self.site.store.add(record_from(record))
        self.game = self.witness.open(game.id)
        key = game.label.play_key
        self.people = [
            Person("laptop", PageDriver(self.site, game_path(game.id))),
            Person("keeper", PageDriver(self.site, game_path(game.id, key, seat="keeper"), host=False)),
            Person("seat", PageDriver(self.site, game_path(game.id, key, seat="1"), host=False)),
        ]
        self.undoable, self.redoable, self.landed = [], [], set()

    def close(self):
        self.site.store.database.close()
        self.witness.database.close()

    def play(self, steps):
        for _ in range(steps):
            person, roll = self.chance.choice(self.people), self.chance.random()
            if roll < 0.02:
                self.reload(person)
                continue
            self.tap(person)
            if roll < 0.75:  # or else the connection is slow, and the next tap is made on an old picture
                self.catch_up(person)
        for person in self.people:
            self.catch_up(person)

    def tap(self, person):
        chance, driver, controls = self.chance, person.driver, person.controls()
        keys = []
        if person.errand:
            step = person.errand.popleft()
            pattern = "|".join(FIELDS[person.name].values()) if step == EDIT else step
            keys = [key for key in controls if re.match(pattern, key)]
        elif {"pad.by-moves", "join.turn"} & controls.keys():
            person.errand.extend(BACK_TO_MOVES)
        elif chance.random() < 0.15:
            keys = list(controls)
        else:
            keys = [key for key in ("dialog.back", "trial.leave", "past.leave") if key in controls][:1]
            if not keys:
                person.errand.extend(chance.choice(ERRANDS))
                return self.tap(person)
        if keys:
            key = chance.choice(keys)
            value = chance.choice(["1", "2", "1+2", "", "x"]) if controls[key][0] == "input" else None
            message = {"view_version": driver.picture["view_version"], "key": key, "value": value}
            is_real = not (driver.has("trial") or driver.has("past.move"))
            person.outbox.extend([(message, is_real)] * chance.choice([1] * 9 + [2]))  # or a double tap
        return None

    def catch_up(self, person):
        while person.outbox:
            self.deliver(person, *person.outbox.popleft())
        if person.inbox:
            person.driver.show(person.inbox.pop())
            person.inbox.clear()
        self.check_it_shows_the_game(person.driver)

    def reload(self, person):
        self.catch_up(person)
        before, was_in_copy, driver = self.state(), person.in_copy, person.driver
        person.in_copy = driver.reload().has("trial")
        assert self.state() == before, "a reload changed something"
        assert person.in_copy == was_in_copy or driver.has("notice"), "a reload left a copy without a word"
        self.check_it_shows_the_game(driver)

    def state(self):
        self.game.refresh()
        catalogue = self.witness.catalogue
        return self.game.record, catalogue.pieces(), catalogue.rewards()

    def deliver(self, person, message, is_real):
        driver, key = person.driver, message["key"]
        before, revision = self.state(), self.game.revision
        is_fresh = message["view_version"] == driver.screen.view_version
        driver.painter.hear(message)
        person.inbox.append(answer := driver.painter.paint())
        after, added = self.state(), self.game.journal[revision:]

        tap = (driver.screen, message["view_version"], key)
        assert len(added) <= (tap not in self.landed), f"stored once: {key}"
        assert added or after == before, f"the box changed with no entry: {key}"
        assert is_real or key == "amend.confirm" or not added, f"its own session: {key}"
        was_in_copy, person.in_copy = person.in_copy, '"data-id":"trial"' in answer
        assert person.in_copy or not was_in_copy or re.match(LEAVES_A_COPY, key), f"its own session: {key}"
        if is_fresh and re.match(MAKES_A_MOVE, key) and '"data-id":"notice"' not in answer:
            asks = '"dialog"' in answer or "what-if from" in answer or "in the real game" in answer
            assert added or asks, f"acknowledged, and not stored: {key}"
        if added:
            self.landed.add(tap)
            self.check_entry(person, key, added[0].entry, before, after)
            for other in self.people:
                other.inbox.append(other.driver.painter.paint())

    def check_entry(self, person, key, entry, before, after):
        if isinstance(entry, Undo | Redo):
            taken, kept = (
                (self.undoable, self.redoable) if isinstance(entry, Undo) else (self.redoable, self.undoable)
            )
            if taken:
                assert after == taken.pop(), "undo restores the game and the box"
            else:  # a move that the record came with
                assert after[1:] == before[1:], "undo restores the game and the box"
            kept.append(before)
            return
        self.undoable.append(before)
        self.redoable.clear()
        versions = [[state[1].cards for state in (before, after)]]
        if key != "amend.confirm":  # which may take a description out of the game
            versions.append([cards_in_play(state[0]) for state in (before, after)])
        for old, new in versions:
            changed = {
                field for card in old.keys() & new.keys() for field in changed_fields(old[card], new[card])
            }
            learnt = {*ABILITY_MOMENTS, "income"} if re.match(TEACHES, key) else ()
            assert changed <= {*FIELDS[person.name], *learnt, "learnt", "transform"}, (
                f"a field that nobody edited: {changed}"
            )

    def check_it_shows_the_game(self, driver):
        if driver.has("trial") or driver.has("past.move"):
            return
        for seat, board in enumerate(self.game.position.boards):
            if self.game.position.by_rounds:
                marked = {key for key, node in driver.nodes.items() if node[1].get("aria-pressed") == "true"}
                told = {
                    f"round.{seat}.{each}.{board.holds[each]}" for each in board.stated & {"vp", "loyalty"}
                }
                shown = {key for key in marked if key.startswith(f"round.{seat}.")}
                assert shown == told & driver.nodes.keys(), "every device converges"
                continue
            shown = [int(driver.text(f"board.{seat}.{quantity}").split()[-1]) for quantity in QUANTITIES]
            assert shown == [board.holds[quantity] for quantity in QUANTITIES], "every device converges"
            assert (
                driver.text(f"board.{seat}.total")
                .rstrip("*")
                .endswith(f" {self.game.steps[-1].totals[seat]}")
            )


def cards_in_play(record):
    cards = on_hand(record.setup, record.moves, NO_PIECES, "card")
    by_entry = {catalogue_id(card_id): card for card_id, card in cards.items()}
    assert len(by_entry) == len(cards), "one card is listed twice"
    return by_entry
