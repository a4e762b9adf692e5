import base64
import json

import pytest

from companion.formats.record import record_from
from companion.formats.spreadsheets import write_xlsx
from companion.library.exporting import export_library
from tests.command_line import ROOT
from tests.dashboards.page_driver import PageDriver
from tests.past_games import AMBIGUOUS_SHEET, CASES, SHEET, import_file, real_evening, result


@pytest.fixture
def page(site):
    return PageDriver(site, "/history")


def send(page, data, start=0, end=None, name="results.csv", more=False):
    piece = {"name": name, "offset": start, "size": len(data), "more": more}
    page.send("history.import", piece | {"base64": base64.b64encode(data[start:end]).decode()})


def test_nothing_is_stored_until_the_preview_of_the_whole_file_is_confirmed(site, page):
    send(page, SHEET, 0, 50)
    assert not page.has("upload.confirm")
    send(page, SHEET, 50)
    assert "7 Mar 2026 new winner Ada 34 Ben 30" in page.spoken("upload")
    assert "New players: Ada, Ben." in page.text("upload")
    assert site.store.database.run("SELECT * FROM players") == []
    page.tap("upload.confirm")
    assert ("2 games added" in page.text("upload"), page.text("history.count")) == (True, "Games: 2 of 2")


def test_a_file_with_a_piece_missing_is_not_imported(page):
    send(page, SHEET, 0, 50)
    send(page, SHEET, 60)
    assert ("Choose it again" in page.text("upload"), page.has("upload.confirm")) == (True, False)


def test_an_upload_past_the_limit_is_refused_at_its_first_piece(page):
    page.send("history.import", {"name": "huge.csv", "offset": 0, "size": 100 * 2**20 + 1, "base64": "YQ=="})
    assert "larger than 100 MB" in page.text("upload")


def test_a_file_past_the_most_for_one_preview_is_refused(page, monkeypatch):
    monkeypatch.setattr("dashboards.pages.history.upload.MOST_FILES", 2)
    for number in range(3):
        send(page, SHEET, name=f"{number}.csv", more=True)
    assert ("more than 2 files" in page.text("upload"), page.has("file.2")) == (True, False)


def test_several_files_are_previewed_in_the_light_of_each_other_and_undone_together(site, page):
    for name in ("play.json", "other-titles.csv", "play-corrected.json"):
        send(page, (CASES / name).read_bytes(), name=name, more=True)
    send(page, b"{}", name="junk.json")
    assert "1 play of another game was left out" in page.text("file.1")
    assert ("Ada 13 → 31" in page.text("file.2"), "neither a game" in page.text("file.3")) == (True, True)
    page.tap("file.1.remove", "upload.confirm")
    assert page.text("history.count") == "Games: 1 of 1"
    page.reload().tap("history.undo", "undo.confirm")
    assert (site.store.results.all(), page.has("history.undo")) == ([], False)


def test_the_date_order_is_asked_and_can_be_changed(page):
    send(page, AMBIGUOUS_SHEET)
    assert not page.has("upload.confirm")
    page.tap("dates.dmy", "file.0.reading", "order.mdy", "choices.done", "upload.confirm")
    assert "4 Mar 2026" in page.text("history.view")


def test_columns_the_encoding_and_names_are_chosen_once_for_a_sheet(site, page):
    site.store.results.add(result(1, Ivan=2, Ben=1))
    data = "Дата;Игрок;Очки\n2026-03-07;Иван;34\n2026-03-07;Ben;30\n".encode("cp1251")
    send(page, data)
    page.tap("file.0.reading")
    for key, option in (("encoding", "cp1251"), ("column.B", "player"), ("column.C", "total")):
        page.pick(key, option)
    page.tap("choices.done", "file.0.names")
    page.pick("name.0", "Ivan")
    page.tap("choices.done", "upload.confirm")
    send(page, data + "2026-03-08;Иван;1\n2026-03-08;Ben;2\n".encode("cp1251"))
    assert "1 game to add. 1 is already in the library." in page.text("upload")
    assert ("Иван → Ivan" in page.text("upload"), "New players" in page.text("upload")) == (True, False)


def test_a_question_and_a_worksheet_change_the_preview(page):
    sheets = {
        "Old": [["date", "Ada", "Ben"], ["2025-03-07", 9, 8]],
        "New": [["date", "Ada", "Ben"], ["2026-03-07", 1, 2]],
    }
    send(page, write_xlsx(sheets))
    page.tap("file.0.reading")
    page.pick("worksheet", "New")
    page.tap("choices.done", "file.0.answer.numbers.places", "upload.confirm")
    assert "7 Mar 2026 winner Ada ? Ben ?" in page.spoken("history.view")


def test_a_preview_that_another_device_has_outdated_is_shown_again_and_not_imported(site, page):
    send(page, SHEET)
    import_file(site.store, SHEET.replace(b"34", b"35"))
    page.tap("upload.confirm")
    assert ("changed meanwhile" in page.text("upload"), "Ada 35 → 34" in page.text("upload")) == (True, True)
    assert site.store.results.all()[0].play.seats[0].total == 35


def test_a_table_follows_a_corrected_record_and_its_undo(site, page):
    record = real_evening(20)
    game = site.store.add(record_from(record | {"moves": record["moves"][:10]}))
    send(page, json.dumps(record).encode())
    page.tap("upload.confirm")
    assert len(game.moves) == 20
    page.tap("upload.undo", "undo.confirm")
    assert len(game.moves) == 10


def test_a_file_that_belongs_elsewhere_says_where(site, page):
    send(page, (ROOT / "tests" / "fixtures" / "box-1.json").read_bytes())
    send(page, b"name,colour,cost,vp\nLab,blue,2 food,1")
    assert ("is a box file" in page.text("file.0"), "sheet of cards" in page.text("file.1")) == (True, True)
    home, export = PageDriver(site, "/"), base64.b64encode(export_library(site.store).data).decode()
    home.send("home.open", {"name": "library.json", "base64": export})
    assert "Import it on the History page" in home.text("notice")
