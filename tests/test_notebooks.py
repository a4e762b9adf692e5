import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from companion import Game, Research
from companion.bundled import NOTEBOOKS
from dashboards import table

ALL = sorted(NOTEBOOKS.glob("*.ipynb"))


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_a_notebook_is_committed_without_outputs(path):
    assert [cell for cell in nbformat.read(path, 4).cells if cell.get("outputs")] == []


def test_the_api_notebook_runs_from_another_folder_and_draws_each_thing(tmp_path):
    notebook = nbformat.read(NOTEBOOKS / "a-game-in-a-notebook.ipynb", 4)
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": tmp_path}}).execute()
    shown = {cell.source.splitlines()[-1]: str(cell.outputs) for cell in notebook.cells if "outputs" in cell}
    assert "Běla wins on loyalty" in shown["game.standings()"]
    assert "<table" in shown["game.at(40)"]
    assert "card_vp" in shown["trajectory.tail(3)"]
    assert "pad.research" in shown["table(what_if)"]
    assert [
        last
        for last, output in shown.items()
        if re.search(r"https://[\w./]+\.css", output) and "extension" not in last
    ] == []


def test_the_embedded_table_and_its_game_follow_each_other():
    game = Game.example().branch(0)
    cell = table(game)
    cell._handle_msg({"key": "pad.research", "moment": json.loads(cell.picture)["moment"]})
    assert game.moves == (Research("Běla"),)
    game.play(Research("Cyril"))
    assert "Ada's turn" in cell.picture
