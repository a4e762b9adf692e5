import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from companion import Game, Library, Research
from companion.bundled import NOTEBOOKS
from companion.lessons.course import course
from dashboards import lesson, table
from dashboards.hosts.notebook.lesson_files import lesson_notebooks
from tests.samples import sample

ALL = sorted(NOTEBOOKS.glob("*.ipynb"))


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_a_notebook_is_committed_without_outputs(path):
    assert [cell for cell in nbformat.read(path, 4).cells if cell.get("outputs")] == []


def executed(name, folder):
    """What each cell shows, by its last line."""
    notebook = nbformat.read(NOTEBOOKS / name, 4)
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": folder}}).execute()
    return {cell.source.splitlines()[-1]: str(cell.outputs) for cell in notebook.cells if "outputs" in cell}


def test_the_lessons_notebooks_are_what_their_data_gives():
    """If not, run `python -m dashboards.hosts.notebook.lesson_files`."""
    wanted = lesson_notebooks()
    assert {name: (NOTEBOOKS / name).read_text(encoding="utf-8") for name in wanted} == wanted


@pytest.mark.parametrize("name", lesson_notebooks())
def test_a_lessons_notebook_runs_from_another_folder_and_opens_at_its_first_page(name, tmp_path):
    (shown,) = executed(name, tmp_path).values()
    assert f"/learn?page={course()[int(name[:2])].pages[0].id}" in shown


def test_a_lesson_that_does_not_exist_names_those_that_do():
    with pytest.raises(ValueError, match="the lessons are 1, 2, 3"):
        lesson(99)
    with pytest.raises(ValueError, match="cs, en"):
        lesson(1, language="czech")


def test_the_game_notebook_runs_from_another_folder_and_draws_each_thing(tmp_path):
    shown = executed("09-analyse-one-game.ipynb", tmp_path)
    assert "Běla wins on loyalty" in shown["game.standings()"]
    assert "<table" in shown["game.at(40)"]
    assert "card_vp" in shown["trajectory.tail(3)"]
    assert "pad.research" in shown["table(what_if)"]
    assert [
        last
        for last, output in shown.items()
        if re.search(r"https://[\w./]+\.css", output) and "extension" not in last
    ] == []


def showing(shown, start):
    (output,) = (output for last, output in shown.items() if last.startswith(start))
    return output


def test_the_history_notebook_labels_simulated_games_and_leaves_an_empty_library_empty(tmp_path):
    shown = executed("10-analyse-your-history.ipynb", tmp_path)
    assert "12 simulated games" in showing(shown, "print") and "greedy 1" in showing(shown, "history.players")
    with Library() as library:
        assert library.ids() == []


def test_the_history_notebook_reads_the_users_games(tmp_path):
    with Library() as library:
        library.add(Game(sample("first-evening")))
    shown = executed("10-analyse-your-history.ipynb", tmp_path)
    assert "1 of your games" in showing(shown, "print") and "greedy" not in showing(shown, "history.players")


def test_the_bot_notebook_plays_its_bot_and_its_house_rule(tmp_path):
    shown = "".join(executed("11-write-a-bot.ipynb", tmp_path).values())
    assert "win_rate" in shown and "weak propaganda" in shown


def test_the_embedded_table_and_its_game_follow_each_other():
    game = Game.example().branch(0)
    cell = table(game)
    cell._handle_msg({"key": "pad.research", "view_version": json.loads(cell.picture)["view_version"]})
    assert game.moves == (Research("Běla"),)
    game.play(Research("Cyril"))
    assert "Ada's turn" in cell.picture
