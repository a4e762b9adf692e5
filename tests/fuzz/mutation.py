"""Ways to damage an input. Most keep its syntax, so that they reach the checks behind the parser."""

import json
import re
from collections import defaultdict

NUMBERS = (0, 1, 2, 3, 4, 5, 9, -1, -2, 20, 999, -999, 1000, 2**31, 2**53 + 1, 2**63, -(2**64), 10**39)
FRACTIONS = (0.5, -0.0, 2.0, 1e-320, 1e308, -1e308, float("inf"), float("nan"))
TEXTS = (
    *("", " ", "\t", "\n", "\r", "\0", "\x1b[2J", "\x85", "\u200b", "\ufeff", "\u202e", "\u0301", "\ud83d"),
    *("a" * 41, "ﷺ" * 39, "\u0344" * 39, "ß", "İ", "🚀", "Věra", "ADA", " Ada ", "Ada (2)", "#1", "#2"),
    *("{0}", "{name}", "%s", "'", '"', '""', "\\", "<b>", "&amp;", "&#0;", "=1+1", "_x000D_", "`", "?", "-"),
    *("0", "-0", "007", "1e9", "1E+99", "1_0", "nan", "inf", "1/0", "1,5", "1.000", "(3)", "3-", "9" * 4400),
    *("²", "½", "٣", "０", "①", "0000-00-00", "0001-01-01T00:00+23:59", "9999-12-31T23:59:59-23:59"),
    *("2026-02-30", "2026-W10-6", "03/04/2026", "25/04/2026", "99999", "7. 3. 2026 24:61", "13:00 pm"),
)
_ANYTHING = (None, True, False, [], {}, [[]], [None], {"": {}}, *NUMBERS[::3], *FRACTIONS, *TEXTS[::6])
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1250", "cp1252")
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.S)
_XML_VALUE = re.compile(r'(?<==")[^"]*(?=")|(?<=>)[^<>]+(?=<)')
_XML_PART = re.compile(r'<(\w+)[^<>]*/>|<(\w+)\b[^<>]*>.*?</\2>| [\w:]+="[^"]*"', re.S)


def _times(dice):
    return range(dice.choice((1, 1, 1, 1, 2, 2, 3, 6)))


def _places(value):
    """Every (holder, key) under a JSON value."""
    places, holders = [], [value]
    for holder in holders:
        for key in holder if type(holder) is dict else range(len(holder)):
            places.append((holder, key))
            if type(holder[key]) in (dict, list):
                holders.append(holder[key])
    return places


class JsonMutator:
    """Learns from its seeds which values each key takes, and which keys stand together."""

    def __init__(self, seeds):
        self._values, self._beside = defaultdict(dict), defaultdict(dict)
        for seed in seeds:
            for holder, key in _places(json.loads(seed)):
                if isinstance(key, str):
                    self._values[key][json.dumps(holder[key])] = None
                    self._beside[key].update(dict.fromkeys(holder))

    def __call__(self, dice, seed):
        root = [json.loads(seed)]
        places = _places(root)
        for _ in _times(dice):
            holder, key = dice.choice(places)
            if key in (holder if type(holder) is dict else range(len(holder))):
                self._change(dice, holder, key)
        return json.dumps(root[0] if root else None, ensure_ascii=dice.random() < 0.5)

    def _known(self, dice, key):
        return json.loads(dice.choice(list(self._values[key])))

    def _change(self, dice, holder, key):
        roll, old = dice.random(), holder[key]
        if roll < 0.12:
            del holder[key]
        elif roll < 0.2:
            holder[key] = json.loads(json.dumps(dice.choice(_ANYTHING)))
        elif roll < 0.55 and type(old) is str:
            holder[key] = dice.choice((dice.choice(TEXTS), old + dice.choice(TEXTS), old.upper()))
        elif roll < 0.7 and type(old) in (int, float):
            holder[key] = dice.choice(NUMBERS if dice.random() < 0.9 else FRACTIONS)
        elif type(holder) is list:
            holder.insert(
                dice.randint(0, len(holder)), holder.pop(key) if roll < 0.6 else json.loads(json.dumps(old))
            )
        elif key in self._values:
            key = key if dice.random() < 0.6 else dice.choice(list(self._beside[key]))
            holder[key] = self._known(dice, key)


def mutated_text(dice, text, words):
    """Token by token. `words` are those of the language that the text is in."""
    tokens = _TOKEN.findall(text)
    for _ in _times(dice):
        at, roll = dice.randint(0, len(tokens)), dice.random()
        numbers = [index for index, token in enumerate(tokens) if token.isdigit()]
        if roll < 0.35 and numbers:
            tokens[dice.choice(numbers)] = str(dice.choice(NUMBERS))
        elif roll < 0.5:
            del tokens[at : at + dice.randint(1, 4)]
        elif roll < 0.6:
            tokens[at:at] = tokens[at : at + dice.randint(1, 8)] * dice.choice((1, 1, 2, 150))
        else:
            tokens[at : at + dice.randint(0, 1)] = [dice.choice(words if roll < 0.88 else TEXTS)]
    return "".join(tokens)


def mutated_rows(dice, rows, words):
    rows = [list(row) for row in rows]
    for _ in _times(dice):
        row, roll = dice.choice(rows), dice.random()
        column = dice.randrange(len(row))
        if roll < 0.35:
            row[column] = mutated_text(dice, row[column], words)
        elif roll < 0.65:
            row[column] = dice.choice(TEXTS)
        elif roll < 0.8:
            row[column] = dice.choice(dice.choice(rows))
        elif roll < 0.9:
            rows.insert(dice.randint(0, len(rows)), list(dice.choice((row, [""], ["Total", "9"]))))
        elif len(rows) > 1:
            rows.remove(row)
    return rows


def mutated_xml(dice, text):
    for _ in _times(dice):
        by_value = dice.random() < 0.7
        found = (_XML_VALUE if by_value else _XML_PART).search(text, dice.randint(0, len(text)))
        if found is None:
            continue
        if by_value:
            new = str(dice.choice(dice.choice((TEXTS, NUMBERS, _XML_VALUE.findall(text)))))
            new = new.replace("<", "&lt;").replace('"', "&quot;")
        else:
            new = found[0] * dice.choice((0, 0, 2, 3))
        text = text[: found.start()] + new + text[found.end() :]
    return text


def mutated_bytes(dice, data):
    damaged = bytearray(data)
    for _ in _times(dice):
        at = dice.randint(0, len(damaged))
        end = len(damaged) if dice.random() < 0.1 else at + dice.randint(0, 2)
        damaged[at:end] = dice.choice((b"", b'"', b"\n", b"\0", b"\xff\xff", b"[" * 2000, dice.randbytes(2)))
    return bytes(damaged)


def saved(dice, text):
    """Mostly as UTF-8, and mostly undamaged."""
    encoding = dice.choice(_ENCODINGS) if dice.random() < 0.1 else "utf-8"
    data = text.encode(encoding, "replace" if encoding.startswith("cp") else "surrogatepass")
    return mutated_bytes(dice, data) if dice.random() < 0.07 else data
