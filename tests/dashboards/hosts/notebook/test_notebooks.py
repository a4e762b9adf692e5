"""The bundled notebooks. One runs on a real kernel here and one in tests/browser; the rest run in-process."""

import ast
import importlib
import re

import nbformat
import pytest
from nbclient import NotebookClient

from companion import Game, Library
from companion.bundled import NOTEBOOKS
from companion.lessons.course import course
from companion.lessons.texts import paragraphs
from companion.wording.words import words_in
from dashboards.hosts.notebook.lesson_files import lesson_notebooks
from tests.cells import Cell, no_complaints, shown_by
from tests.samples import sample

ALL = sorted(NOTEBOOKS.glob("*.ipynb"))
ONE_GAME, HISTORY, BOT, DASHBOARD, LESSON = (path.name for path in ALL if path.name not in lesson_notebooks())
READERS_GAMES = {
    "two players": sample("first-evening"),
    "four players": sample("every-effect-1"),
    "just begun": sample("evening", 0) | {"title": "Tonight"},
    "by rounds": sample("rounds-evening"),
}


def sources(name, kind="code"):
    return [cell.source for cell in nbformat.read(NOTEBOOKS / name, 4).cells if cell.cell_type == kind]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a notebook on a library of those records. Gives what each cell showed, and its variables."""
    monkeypatch.chdir(tmp_path)
    names = {}

    def notebook(name, *records):
        with Library() as library:
            for record in records:
                library.add(Game(record))
        with no_complaints():
            shown = [shown_by(source, names) for source in sources(name)]
            for thing in shown:
                Cell(thing).clear()
        return shown, names

    yield notebook
    if "library" in names:
        names["library"].close()


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_a_notebook_has_no_outputs_and_imports_only_public_names(path):
    assert [cell for cell in nbformat.read(path, 4).cells if cell.get("outputs")] == []
    for node in ast.walk(ast.parse("\n".join(sources(path.name)))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("companion", "dashboards")):
            assert {each.name for each in node.names} <= set(importlib.import_module(node.module).__all__)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))


def test_the_lessons_notebooks_are_what_their_data_gives():
    """If not, run `python -m dashboards.hosts.notebook.lesson_files`."""
    wanted = lesson_notebooks()
    assert {name: (NOTEBOOKS / name).read_text(encoding="utf-8") for name in wanted} == wanted


@pytest.mark.parametrize("name", [name for name in lesson_notebooks() if name[0].isdigit() or "05" in name])
def test_a_lessons_notebook_has_each_rule_in_markdown_and_each_cell_draws_a_table(name):
    words, names = words_in("cs" if name.startswith("cs") else "en"), {}
    pages, text = course()[int(re.search(r"\d+", name)[0])].pages, "\n".join(sources(name, "markdown"))
    assert [each for page in pages for each in paragraphs(words, page) if each not in text] == []
    _, *tables = (shown_by(source, names) for source in sources(name))
    assert len(tables) > len(pages) and all("board.0" in table.picture for table in tables)


def test_the_game_notebook_runs_on_a_kernel_in_another_folder_and_fetches_nothing(tmp_path):
    notebook = nbformat.read(NOTEBOOKS / ONE_GAME, 4)
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": tmp_path}}).execute()
    _, *outputs = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert [each.text for cell in outputs for each in cell if each.output_type == "stream"] == []
    assert "Běla wins on loyalty" in str(outputs) and "bar.undo" in str(outputs)
    assert re.findall(r"https://[\w./]+\.css", str(outputs)) == []


@pytest.mark.parametrize("name", [ONE_GAME, DASHBOARD])
@pytest.mark.parametrize("kind", READERS_GAMES)
def test_a_notebook_of_one_game_runs_on_the_readers_latest(run, name, kind):
    _, names = run(name, READERS_GAMES[kind])
    assert names["view"].game.moves == Game(READERS_GAMES[kind]).moves


@pytest.mark.parametrize("kind", READERS_GAMES)
def test_the_lesson_notebook_writes_a_lesson_from_the_readers_game_if_it_has_a_scoring_move(run, kind):
    shown, names = run(LESSON, READERS_GAMES[kind])
    assert (names["game"] != Game.example("close")) == kind.endswith("players")
    cell = Cell(shown[-1])
    cell.tap("task.solution")
    assert "best single action" in cell.text("verdict.tip")


def test_the_history_notebook_labels_simulated_games_and_leaves_an_empty_library_empty(run, capsys):
    _, names = run(HISTORY)
    assert capsys.readouterr().out == "12 simulated games\n" and len(names["view"].frames.games) == 12
    with Library() as library:
        assert library.ids() == []


@pytest.mark.parametrize("kind", ["two players", "by rounds"])
def test_a_history_of_one_game_gets_a_sentence_in_place_of_the_ratings(run, capsys, kind):
    shown, _ = run(HISTORY, READERS_GAMES[kind])
    assert capsys.readouterr().out == "1 of your games\n"
    assert [each for each in shown if isinstance(each, str)] == [
        "Ratings over time need two games that have a winner."
    ]


def test_the_bot_notebook_plays_its_bot_and_its_house_rule(run):
    *_, rivals, variants = run(BOT)[0]
    assert list(rivals.rival) == ["random", "greedy"] and "weak propaganda" in list(variants.rules)
