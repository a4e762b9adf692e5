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

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def example_in(name, language):
    return re.search(rf"```{language}\n(.*?)```", text_of(name), re.DOTALL)[1]


def test_the_readmes_example_runs(capsys):
    exec(example_in("README.md", "python"))
    assert capsys.readouterr().out.startswith("Běla wins on loyalty")


def test_the_gallerys_examples_run_and_draw():
    _, gallery = text_of("docs/python.md").split("\n## Gallery")
    names = {}
    with no_complaints():
        cells = [
            Cell(shown_by(code, names)) for code in re.findall(r"```python\n(.*?)```", gallery, re.DOTALL)
        ]
    names["history"].library.close()
    assert [len(cell.figures) for cell in cells] == [2, 1, 2, 1, 0]
    cells[-1].tap("pad.attack", "attack.1")
    assert names["task"].result == "solved"


def test_the_api_page_names_every_chart_and_view():
    named = re.findall(r"`(\w+)", text_of("docs/python.md"))
    assert {*dashboards.__all__, *dashboards.charts.__all__} - {*named, "charts"} == set()


def test_the_practice_pages_bot_plays(capsys):
    exec(example_in("docs/practice.md", "python"), {})
    assert sum(json.loads(capsys.readouterr().out)) == 10


def test_the_record_formats_example_is_a_legal_game():
    assert Game(json.loads(example_in("docs/record-format.md", "json"))).now.players["Ada"].total == 11


def test_the_rules_page_names_every_refusal_and_rule_value():
    assert [
        name for name in (*CODES, *Rules.__struct_fields__) if f"`{name}`" not in text_of("docs/rules.md")
    ] == []


def test_the_readme_links_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of("README.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
