"""Enters a record through the screen, as a person would. It drives a real browser or a painter alike."""

from companion.formats.validation import convert
from companion.rules.amounts import RESOURCES, Amounts
from companion.rules.definitions import Card
from companion.rules.values import USUAL_TRANSFORM_REWARDS


def enter_amounts(device, key, amounts):
    for quantity, amount in amounts.items():
        if added := not device.has(f"{key}.{quantity}"):
            device.tap(f"{key}.add.{quantity}")
        if not (added and amount == 1):
            device.type(f"{key}.{quantity}", amount)


def _enter_count(device, key, part):
    device.pick(f"{key}.per", part["per"])
    if part.get("every", 1) != 1:
        device.type(f"{key}.every", part["every"])


def _enter_effect(device, moment, effect):
    device.tap(f"ability.{moment}")
    for part in ("pay", "gain", "others", "target", "per", "manual"):
        if part not in effect:
            continue
        if part != "gain":
            device.tap(f"{moment}.add.{part}")
        if part == "per":
            _enter_count(device, moment, effect)
        elif part == "manual":
            device.type(f"{moment}.manual", effect[part])
        else:
            enter_amounts(device, f"{moment}.{part}", effect[part])
    if "cube" in effect:
        device.tap(f"activation.cube.{effect['cube']}")
    if "uses" in effect:
        device.type("activation.uses", effect["uses"])


def enter_abilities(device, piece):
    for moment in ("on_build", "start_of_round", "activation"):
        if moment in piece:
            _enter_effect(device, moment, piece[moment])
    for index, line in enumerate(piece.get("end_of_game", [])):
        device.tap("ability.end_of_game")
        device.type(f"end_of_game.{index}.vp", line["vp"])
        if "per" in line:
            _enter_count(device, f"end_of_game.{index}", line)
    if "modifiers" in piece:
        device.tap("ability.modifiers")
        for name, change in piece["modifiers"].items():
            if name == "discount":
                enter_amounts(device, "modifiers.discount", change)
            else:
                device.type(f"modifiers.{name}", change)
    if "text" in piece:
        device.type("piece.text", piece["text"])


def _counting(key, number, most, sign=""):
    """The last button of a row counts on."""
    return [f"{key}.{sign}{min(number, most)}"] * (1 + max(0, number - most)) if number > 0 else []


def count_on(device, key, number, most, sign):
    device.tap(*_counting(key, number, most, sign))


def tap_face(piece):
    """The taps that enter a card's or an advisor's face."""
    taps = [f"piece.colour.{piece.colour}"] if getattr(piece, "colour", None) else []
    for quantity, number in piece.cost.items():
        taps += _counting(f"piece.cost.{quantity}", number, 3 if quantity in RESOURCES else 2)
    for quantity, number in getattr(piece, "income", Amounts()).items():
        taps += _counting(f"piece.income.{quantity}", number, 2)
    return taps + _counting("piece.vp", piece.vp, 6)


def enter_essentials(device, card):
    """The quick form. Returns whether it could hold all of the card's numbers."""
    face = convert(
        {key: card[key] for key in ("name", "colour", "cost", "income", "vp") if key in card}, Card
    )
    taps = tap_face(face)
    device.tap(*filter(device.has, taps))
    return all(map(device.has, taps)) and face.vp >= 0 and face.income == face.income.above_zero()


def enter_the_rest(device, piece):
    """The full form."""
    device.type("piece.name", piece["name"])
    for row in ("cost", "income", "transform"):
        enter_amounts(device, f"piece.{row}", piece.get(row, {}))
    if "vp" in piece:
        device.type("piece.vp", piece["vp"])
    if "min_loyalty" in piece:
        device.tap("piece.gated")
        device.type("piece.min_loyalty", piece["min_loyalty"])
    enter_abilities(device, piece)
    if device.has("piece.described"):
        device.tap("piece.described")


def enter_board(device, board):
    device.tap(*(f"piece.start.{resource}.{amount}" for resource, amount in board["start"].items()))
    for name, sector in zip(("low", "medium", "high"), board["mobilisation"], strict=True):
        device.type(f"sector.{name}.actions", sector["actions"])
        enter_amounts(device, f"sector.{name}.gain", sector.get("gain", {}))


def set_up(device, record):
    """Everything on the set-up page but the last tap, with boards that aren't known yet."""
    device.tap("tracking.moves")
    for seat, player in enumerate(record["players"]):
        board = record["civilizations"][player["civilization"]]
        if seat >= 2:
            device.tap("seat.add")
        device.type(f"seat.{seat}.name", player["name"])
        device.tap(f"seat.{seat}.colour.{player['colour']}")
        device.pick(f"seat.{seat}.civilization", "\n")
        device.type("piece.name", board["name"])
        enter_board(device, board)
        device.tap("board.save")
    device.tap(f"first.{[player['name'] for player in record['players']].index(record['first_player'])}")


class Scorekeeper:
    """Cards that the companion doesn't know are built first and described afterwards where they can be."""

    def __init__(self, record):
        self._record = record
        self._seats = {player["name"]: seat for seat, player in enumerate(record["players"])}

    def enter(self, device, move):
        seat = self._seats.get(move.get("player"))
        aim = f".{self._seats[move['target']]}" if "target" in move else ""
        match move["do"]:
            case "end_round":
                device.tap("pad.end-round")
            case "resolve":
                key = f"{'skip' if move.get('skip') else 'resolve'}.{seat}.{move['source']}{aim}"
                device.tap(key if device.has(key) else "pad.resolve-all")  # the last has no button of its own
            case verb:
                device.tap(f"pad.{verb}")
                self._choose(device, move, seat, aim)

    def _choose(self, device, move, seat, aim):
        match move["do"]:
            case "build":
                self._build(device, self._record["cards"][move["card"]], seat, move["system"], aim)
            case "transform" if "card" in move:
                device.tap(device.key_of("transform.card.", self._record["cards"][move["card"]]["name"]))
            case "transform":
                usual = list(USUAL_TRANSFORM_REWARDS.values())
                device.tap(f"transform.{usual.index(convert(move['gain'], Amounts)) + 1}")
            case "activate":
                device.tap(f"activate.{move['source']}{aim}")
            case "attack" if len(self._seats) > 2:
                device.tap(f"attack{aim}")
            case "trade":
                device.tap(f"trade.{move['give']}.{move['take']}")
            case "hire":
                self._hire(device, self._record["advisors"][move["advisor"]])

    def _build(self, device, card, seat, system, aim):
        if "colour" in card:
            device.tap(f"piece.colour.{card['colour']}")
        if known := device.key_of("card.", card["name"]):
            device.tap(known, f"place.{system}{aim}")
            return
        device.type("piece.name", card["name"])
        if enter_essentials(device, card) and "on_build" not in card:
            device.tap(f"place.{system}", f"board.{seat}.system.{system}", "piece.0")
            enter_the_rest(device, card)
            device.tap("describe.save", "dialog.back")
        else:
            device.tap("piece.more")
            enter_the_rest(device, card)
            device.tap(f"place.{system}{aim}")

    def _hire(self, device, advisor):
        if known := device.key_of("advisor.", advisor["name"]):
            device.tap(known)
            return
        device.tap("hire.new", "piece.more")
        enter_the_rest(device, advisor)
        device.tap("hire.save")


def set_up_by_rounds(device, record):
    """Names, and nothing else."""
    device.tap("tracking.rounds")
    for seat, player in enumerate(record["players"]):
        device.tap(*["seat.add"] * (seat >= 2))
        device.type(f"seat.{seat}.name", player["name"])


def note_number(device, seat, quantity, number, prefix="round"):
    key = f"{prefix}.{seat}.{quantity}"
    device.tap(
        *([f"{key}.{number}"] if device.has(f"{key}.{number}") else [f"{key}.more", f"track.{number}"])
    )


def enter_by_rounds(device, record):
    """Taps each number that has changed, confirms the rest as each round ends, and types the card points."""
    seats = {player["name"]: seat for seat, player in enumerate(record["players"])}
    shown = {
        (seat, quantity): start for seat in seats.values() for quantity, start in (("vp", 0), ("loyalty", 10))
    }
    for move in record["moves"]:
        seat = seats.get(move.get("player"))
        for quantity, number in move.get("holds", {}).items():
            if shown[seat, quantity] != number:
                note_number(device, seat, quantity, number)
                shown[seat, quantity] = number
        if "card_vp" in move:
            device.type(f"last.{seat}.card_vp", move["card_vp"])
        if move["do"] == "end_round":
            device.tap("pad.rest-same" if device.has("pad.rest-same") else "pad.end-round")
    device.tap("last.save")
