"""The docs say nothing that the product can show to be false."""

import json
import re

import pytest

import dashboards
from companion import Game
from companion.rules.refusals import CODES
from companion.rules.values import Rules
from tests.cells import Cell, no_complaints, shown_by
from tests.command_line import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples_in(name, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", text_of(name), re.DOTALL)


def test_the_tutorials_examples_run():
    names = {}
    position, explanation, points, wins = (
        shown_by(code, names) for code in examples_in("docs/notebooks/tutorial.md")
    )
    assert explanation.headline.endswith(f"{position.turn} researches")
    assert (points["Běla"].sum(), len(wins)) == (59, 0)


def test_the_readmes_example_runs(capsys):
    exec(examples_in("README.md")[0])
    assert capsys.readouterr().out.startswith("Běla wins on loyalty")


def test_the_gallerys_examples_run_and_draw():
    names = {}
    with no_complaints():
        cells = [Cell(shown_by(code, names)) for code in examples_in("docs/notebooks/gallery.md")]
    names["history"].library.close()
    assert [len(cell.figures) for cell in cells] == [2, 1, 2, 1, 0]
    cells[-1].tap("pad.attack", "attack.1")
    assert names["task"].result == "solved"


def test_the_api_page_names_every_chart_and_view():
    named = re.findall(r"`(\w+)", text_of("docs/notebooks/api.md"))
    assert {*dashboards.__all__, *dashboards.charts.__all__} - {*named, "charts"} == set()


def test_the_api_pages_bot_plays(capsys):
    exec(examples_in("docs/notebooks/api.md")[0], {})
    assert sum(json.loads(capsys.readouterr().out)) == 10


def test_the_record_formats_example_is_a_legal_game():
    assert (
        Game(json.loads(examples_in("docs/contributors/record-format.md", "json")[0]))
        .now.players["Ada"]
        .total
        == 11
    )


def test_the_rules_page_names_every_refusal_and_rule_value():
    assert [
        name
        for name in (*CODES, *Rules.__struct_fields__)
        if f"`{name}`" not in text_of("docs/players/rules.md")
    ] == []


def test_the_readme_links_every_page():
    assert [
        page.name
        for page in PAGES[1:]
        if f"({page.relative_to(ROOT).as_posix()})" not in text_of("README.md")
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
