"""Whole games on one phone, with no server."""

import json

from companion import Game
from tests.command_line import ROOT, run
from tests.samples import sample
from tests.scorekeeper import Scorekeeper, enter_by_rounds, set_up, set_up_by_rounds
from tests.tabletop import GAMES
from tests.worked_games import EXPECTED, assert_as_expected

# The site has no command line, so the test brings the two modules of it that print a game's answer.
SCORE_IN_THE_BROWSER = """async (files) => {
  const folder = document.querySelector("link[href$='style.css']").href;
  const python = await (await import(new URL("python.js", folder))).startPython();
  const lines = [];
  python.setStdout({ batched: (line) => lines.push(line) });
  for (const [name, text] of Object.entries(files)) python.FS.writeFile(name, text);
  python.runPython(`
import glob, sys, exit_status
sys.modules["dashboards.cli.exit_status"] = exit_status
import score
for file in glob.glob("*.game.json"):
    score.score_file(file, as_json=True)
`);
  return lines;
}"""


def results_in(home):
    games = json.loads(run("games", "--json", home=home).out)
    return sorted([tuple(player.values()) for player in game["players"]] for game in games)


def result_of(record):
    game = Game(record)
    return [(each.name, each.total, each.rank == 1) for each in game.now.players.values()]


def import_file(phone, file):
    """Gives what the preview says."""
    phone["history.import"].set_input_files(file)
    phone.page.locator('[data-id="upload"][aria-busy="false"] [data-id="file.0"]').wait_for()
    preview = phone["file.0"].inner_text()
    phone.tap("upload.confirm")
    phone["upload.done"].wait_for()
    phone.tap("upload.done")
    return preview


def test_two_evenings_are_played_with_no_server_and_go_to_a_laptop_and_back(phone, web, tmp_path):
    by_rounds, by_moves, laptop = sample("rounds-evening"), sample("evening"), tmp_path / "laptop"
    web.stop()
    phone.reload().follow("home.new")
    set_up_by_rounds(phone, by_rounds)
    phone.follow("start")
    enter_by_rounds(phone, by_rounds)
    phone.shows("result.headline", "Ada wins on points")
    phone.shows("result.0.total", 94)

    phone.follow("bar.home").follow("home.new")
    while phone.has("seat.2.remove"):
        phone.tap("seat.2.remove")
    set_up(phone, by_moves)
    phone.follow("start")
    for number, move in enumerate(by_moves["moves"]):
        if number == len(by_moves["moves"]) // 2:
            phone.close_browser()
            phone.start_browser().open(web.url())
            phone.follow(phone.page.locator("ul.games a").first.get_attribute("data-id"))
        Scorekeeper(by_moves).enter(phone, move)
    phone.shows("result.headline", "Běla wins on loyalty")
    phone.shows("ladder.total", "Ada and Běla are level on 30")

    export = phone.follow("bar.home").download("storage.copy")
    assert run("import", export, home=laptop).status == 0
    assert results_in(laptop) == sorted(map(result_of, (by_rounds, by_moves)))

    run("import", GAMES / "shared-win.game.json", home=laptop)
    run("export", tmp_path / "laptop.json", home=laptop)
    phone.follow("home.history")
    import_file(phone, tmp_path / "laptop.json")
    phone.shows("history.count", "3 of 3")
    before = results_in(laptop)
    assert run("import", phone.download("history.export"), home=laptop).status == 0
    assert results_in(laptop) == before


def test_the_worked_games_give_their_expected_answers_in_the_browser(phone):
    command = (ROOT / "dashboards" / "cli" / name for name in ("score.py", "exit_status.py"))
    files = {path.name: path.read_text(encoding="utf-8") for path in (*command, *GAMES.glob("*.game.json"))}
    lines = {line["file"]: line for line in map(json.loads, phone.page.evaluate(SCORE_IN_THE_BROWSER, files))}
    assert lines.keys() == EXPECTED.keys()
    for name, line in lines.items():
        assert_as_expected(name, line)
