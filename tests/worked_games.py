"""The answers that the worked games must give."""

import json

from tests.tabletop import GAMES

EXPECTED = {
    line["file"]: line
    for line in map(json.loads, (GAMES / "expected.jsonl").read_text(encoding="utf-8").splitlines())
}


def assert_as_expected(name, line):
    """`line` is what `score --json` printed for that file."""
    expected = EXPECTED[name]
    assert line["ok"] == expected["ok"], name
    if expected["ok"]:
        players = [
            {key: found[key] for key in wanted}
            for found, wanted in zip(line["players"], expected["players"], strict=True)
        ]
        assert {key: line[key] for key in expected} | {"file": name, "players": players} == expected, name
    else:
        assert line["error"]["move"] == expected["error"]["move"], name
        assert line["error"]["rule"] in expected["error"]["rule_one_of"], name
