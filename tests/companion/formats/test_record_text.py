import json
import os
from pathlib import Path

import pytest

from companion import Attack, Research, StorageError
from companion.formats.files import write_whole
from companion.formats.record import load_record, read_record, record_from, write_record
from companion.rules.values import Rules
from tests.tabletop import GAMES, record, record_of

FOREIGN = record_of("Žofie", "小明 🚀")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "utf-16-le"),
        ("", "utf-16-be"),
    ],
)
def test_a_record_is_read_as_editors_save_it(mark, encoding):
    text = mark + json.dumps(FOREIGN, ensure_ascii=False, indent="\t").replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == record_from(FOREIGN)


def test_a_whole_number_may_be_written_with_a_decimal_point():
    assert read_record(json.dumps(record(rules={"rounds": 3.0})).encode()).setup.rules.rounds == 3


def test_a_name_may_have_forty_characters_of_any_script():
    assert record_from(record_of("Ada", "🚀" * 40)).setup.names[1] == "🚀" * 40


def test_a_move_may_spell_a_name_another_way():
    data = record(moves=[{"do": "attack", "player": " ada", "target": "BEN"}])
    assert record_from(data).moves == (Attack("Ada", "Ben"),)


def test_a_target_on_an_action_that_never_has_one_is_ignored():
    assert record_from(record(moves=[{"do": "research", "player": "Ada", "target": "Ben"}])).moves == (
        Research("Ada"),
    )


def test_a_writer_stores_every_rule_value_and_plain_utf8():
    text = write_record(record_from(FOREIGN)).decode("utf-8")
    assert tuple(json.loads(text)["rules"]) == Rules.__struct_fields__
    assert "小明 🚀" in text


def test_every_sample_is_equal_after_writing_and_reading():
    records = [load_record(path) for path in GAMES.glob("*.game.json")]
    assert records
    assert [read_record(write_record(each)) for each in records] == records


def test_a_file_with_a_very_long_name_is_replaced_whole(tmp_path):
    path = tmp_path / ("n" * 250 if os.name == "posix" else "n" * 60)
    write_whole(path, b"old")
    write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("name", [".", "folder", "missing/game.json", "n" * 300], ids=lambda name: name[:20])
def test_a_failed_write_says_so_and_leaves_nothing_behind(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    with pytest.raises(StorageError, match="Not saved"):
        write_whole(Path(name), b"new")
    assert [path.name for path in tmp_path.rglob("*")] == ["folder"]
