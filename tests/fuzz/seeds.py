"""The made-up inputs that the fuzzer starts from. They are small, so that it gets through many."""

import json

from companion.formats.box_file import BoxContents, write_box
from companion.formats.card_sheet import card_rows
from companion.formats.notation import vocabulary
from companion.formats.notation.writing import write_abilities
from companion.rules.amounts import Amounts
from companion.rules.definitions import Advisor, Civilization
from tests.example_deck import example_cards
from tests.tabletop import GAMES, record

_CARDS = example_cards(60)


def _record(path):
    data = json.loads(path.read_text(encoding="utf-8"))
    return json.dumps(data | {"moves": data["moves"][:30]})


# Every key of `set`, `track` and `end_round` in one short record.
_SWITCHING = record(
    advisors={"sage": {}},
    moves=[
        {"do": "track", "by": "rounds"},
        {"do": "set", "player": "Ada", "holds": {"vp": 5, "food": 0}, "systems": [["hut"]], "card_vp": 2},
        {"do": "set", "player": "Ben", "holds": {"loyalty": 7}, "advisor": "sage"},
        {"do": "end_round"},
        {"do": "track", "by": "moves", "turn": "Ben"},
        {"do": "set", "player": "Ben", "holds": {"actions": 1}, "advisor": None, "systems": []},
        {"do": "research", "player": "Ben"},
        {"do": "end_round", "ending": "cards"},
    ],
)
RECORDS = [*map(_record, sorted(GAMES.glob("*.game.json"))), json.dumps(_SWITCHING)]
SHORT_RECORDS = [record for record in RECORDS if len(record) < 2000]

ABILITIES = [
    *filter(None, map(write_abilities, _CARDS)),
    "aktivace Z: zaplať 1 nástroj, získej 2 VB; na konci hry: 1 VB za 2 modré",
    'activate x2: pay 1t -> 2vp, (2 food or draw 1); build: manual "Swap ""two"" cards"',
    "start: if at least 5 ships, lose 1 loyalty; end: 3 vp per set blue red if hand = 2..4; ?",
]
CARD_LINES = ["Farm,b2t,1f,2", "Idol,g3f1s,,4", '"Farm, Old",r1t,x3,min5,tr2s', "Lab,gn food 3 + ship"]
NOTATION_WORDS = [
    *(
        f" {shown} "
        for each in vars(vocabulary).values()
        if type(each) is dict
        for entry in each.values()
        if type(entry) is tuple
        for shown in entry[1:]
    ),
    *[*',;:()+-|&*=."?\n', "->", ">=", "..", "→", "„a“"] * 8,
]

SUMS = ["117+98", "21,7", "86+84+", "=(3+4)*2-1", "-5", "12 × 3 ÷ 4", "((1.5))/.5", "３４ − 2"]
SUM_WORDS = [*"+-*/().,x= ", "((", "))", "/0", "e5", "--"]

CARD_SHEETS = [
    [["" if value is None else str(value) for value in row] for row in card_rows(_CARDS[at : at + 2])]
    for at in range(0, len(_CARDS), 2)
]
RESULT_SHEETS = [
    [line.split("|") for line in sheet.split("\n")]
    for sheet in (
        "date|player|total|loyalty\n2026-03-07|Ada|34|7\n2026-03-07|Ben|30+4|5\n?|Cy|(3)|\n|Ada|3-|",
        "Středy\ndatum|hra|hráč|vítězné body|loajalita|body za karty|suroviny|vítěz|civilizace\n"
        "7. března 2026|1|Věra|20|7|7|3|ano|Osadníci\n||Ben|20|7|7|2|ne|\ncelkem||68",
        "Played on|Name|Score|Winner|Notes\n4/25/2026 7:30 pm|Ada|1,5|Ada|late\n4/25/2026|Ben||Ada\n"
        "46088|Ada|3|x\n46088|Cy|2|0",
        "Date|Game|Ada|Ben|Cy|Winner\n2026-03-07|Master of Orion|34|30|-|Ada\n|Azul|1|2|3|\n\nTotal||35|32|3",
        "Timestamp|Player 1|Score 1|Player 2|Score 2\n3/14/2026 20:05|Ada|34|Ben|30\n3/21/2026|Ben|1|Cy|2",
        "Date|Ada||Ben|\n|Score|Loyalty|Score|Loyalty\n2026-03-07|34|5|30|4\nDate|Ben|Cy\n2026-03-08|0|2",
        "time|player|place\n2026-03-07 15:00|A|1\n|B|2\n\n|C|1\n|D|2\nGame 2\n|A|2nd\n|C|1st\n|B|3\n|A|4",
        "Timestamp|1st|Score|2nd|Score\n2026-03-07 20:05|Ada|34 pts|Ben|3E+01\n"
        "2026-03-07 20:07|Ada|34|Ben|30",
        "Date|Ada|Max|Ada total|Max total\n|54|71\n2026-03-07|34|30|34|30\nditto|20|41|54|71\nAzul\nOrion",
        "2026-03-07\nPlayer|Score|Result|Round|Players\nA|9|W|1|2\nB|8|L|1|2\nC|DNP\nD|7|W|2|2\nE|6|L|2\nF",
    )
]

BG_STATS = json.dumps(
    {
        "players": [
            {"id": 1, "uuid": "0A0A0A0A-1111-4222-8333-444444444444", "name": "Ada"},
            {"id": 2, "name": "Guest", "isAnonymous": True},
            {"id": 3, "uuid": "b", "name": "Ben", "isAnonymous": False},
        ],
        "games": [{"id": 1, "name": "Orion", "bggId": 193322}, {"id": 2, "bggName": "Master of Orion"}],
        "plays": [
            {
                "uuid": "p1",
                "gameRefId": 1,
                "bggId": 7,
                "playDate": "2026-03-07 23:50:00",
                "durationMin": 60,
                "rounds": 8,
                "ignored": False,
                "playerScores": [
                    {"playerRefId": 1, "score": "20+3", "winner": True, "rank": 1, "seatOrder": 2},
                    {"playerRefId": 3, "score": 9, "rank": 2, "seatOrder": 1, "role": "Settlers"},
                ],
            },
            {
                "gameRefId": 2,
                "playerScores": [{"playerRefId": ref, "score": "4", "startPlayer": 1} for ref in (1, 2, 3)],
            },
        ],
    }
)
BGG = """<?xml version="1.0" encoding="utf-8"?><plays>
<play id="7" date="2026-03-07" length="60" incomplete="0"><item name="Orion" objectid="193322"/><players>
<player username="ada" userid="5" name="" startposition="2" color="Settlers" score="-5" win="0"/>
<player userid="0" name="Ben" startposition="1" color="blue" score="4" win="0"/></players></play>
<play date="0000-00-00" nowinstats="1"><item name="Master of Orion"/><players>
<player name="Ada" score="1" win="1"/><player name="Anonymous player"/></players></play></plays>"""

BOXES = [
    write_box(
        BoxContents(
            name="Home-made",
            cards=_CARDS[at : at + 2],
            advisors=(Advisor("Sage", Amounts(food=1), 2),),
            civilizations=(Civilization("Settlers", Amounts(food=3)),),
            rewards=(Amounts(ships=2),),
        )
    ).decode()
    for at in range(0, len(_CARDS), 2)
]


def _export(number, record):
    record = json.loads(record)
    del record["moves"][-1:]  # many of them end with a refused move
    seats = [
        {"name": "Ada", "source_id": "a", "total": 31, "vp": 20, "loyalty": 7, "card_vp": 4, "rank": 1},
        {"name": "Cy", "anonymous": False, "total": 1.5, "resources": 2, "winner": False, "rank": 2},
    ]
    play = {"key": f"k{number}", "seats": seats, "date": "2026-01-01", "time": "19:30:00", "rounds": 8}
    pieces = {"civilizations": record["civilizations"]}
    game = {"id": f"g{number}", "status": "kept", "kind": "played", "touched": 2.5, "digest": None, "box": 0}
    return json.dumps(
        {
            "orion_library": 1,
            "players": {"Ada": ["a"], "Ben": [f"b{number % 3}"]},
            "boxes": [{"name": "", "deleted": number % 5 == 0, "pieces": pieces, "rewards": [{"food": 1}]}],
            "results": [
                {"status": "kept", "touched": 1.5, "play": play | {"other_keys": ["k0"][number % 4 :]}}
            ],
            "games": [game | {"record": record}],
        }
    )


EXPORTS = [_export(number, record) for number, record in enumerate(SHORT_RECORDS)]
