"""The subcommands and their flags."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.errors import CompanionError
from companion.library import backups
from companion.library.database import library_path
from companion.wording.words import words_in
from dashboards.cli.cards import cards
from dashboards.cli.exit_status import UNUSABLE
from dashboards.cli.score import score_file
from dashboards.hosts.printing import printable

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.add_typer(cards, name="cards")


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """An unofficial companion for Master of Orion: The Board Game. Alone, it starts the dashboard."""
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Without it: 8765, or the next free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open a browser.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Start with phones on, for your home network.")] = False,
) -> None:
    """Start the dashboard and print its address."""
    gc.disable()  # importing makes little garbage, and looking for it takes a fifth of the start
    try:
        from dashboards.hosts.server.serving import run
    finally:
        gc.freeze()  # or each full collection walks all that was imported, in the middle of someone's tap
        gc.set_threshold(*gc.get_threshold()[:2], 100)  # with 40 devices, a full one stops all for 0.1 s
        gc.enable()

    run(port=port, browser=not no_browser, lan=lan)


@app.command()
def learn(
    folder: Annotated[
        Path | None, typer.Argument(help="Without it: Orion Companion, in your documents.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Without it: 8888, or the next free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open a browser.")] = False,
) -> None:
    """Copy the course's notebooks to a folder, never over your own, and open JupyterLab."""
    from dashboards.cli.learn import open_course

    raise typer.Exit(open_course(folder, port=port, browser=not no_browser))


@app.command()
def check_lesson(files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Lessons.")]) -> None:
    """Name the slips in a lesson's file, or prove that its solutions work."""
    from dashboards.cli.check_lesson import check_lesson_file

    raise typer.Exit(max([check_lesson_file(file) for file in files]))


@app.command()
def score(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Game records.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
) -> None:
    """Replay records and print the standings. Nothing is stored."""
    raise typer.Exit(max([score_file(file, as_json=as_json) for file in files]))


@app.command("import")
def import_(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Records, plays or sheets.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what it would do, and store nothing.")
    ] = False,
    dates: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="How to read a date such as 03/04/2026.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Of the text, such as cp1251.")] = None,
    worksheet: Annotated[str | None, typer.Option(metavar="NAME", help="The one to read.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="HEADING=ROLE", help="What a column holds, such as Pts=total.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="THEIRS=OURS", help="Whom a name in the file means.")
    ] = None,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="To a question that the import asks.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last import.")] = False,
) -> None:
    """Add records, BG Stats files, BoardGameGeek plays, sheets of results or an export."""
    from dashboards.cli.importing import choices_of, import_files, undo_last_import

    if undo == bool(files) or (undo and dry_run):
        raise CompanionError("plays.files_or_undo")
    if not files:
        undo_last_import()
        return
    choices = choices_of(dates, encoding, worksheet, column, answer, player)
    raise typer.Exit(import_files(files, choices, dry_run=dry_run))


@app.command()
def games(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON array.")] = False) -> None:
    """List the library, the latest game first."""
    from dashboards.cli.library import list_games

    list_games(as_json=as_json)


@app.command()
def simulate(
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many games.")] = 100,
    bots: Annotated[
        str, typer.Option(metavar="A,B[,C,D]", help="Of random, greedy and search.")
    ] = "greedy,greedy",
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's record there.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    rule: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house rule, such as rounds=6.")
    ] = None,
    own_box: Annotated[
        bool, typer.Option("--own-box", help="Deal your own cards, not the practice box's.")
    ] = False,
    box: Annotated[str | None, typer.Option(metavar="NAME", help="Deal from this box of yours.")] = None,
) -> None:
    """Have bots play each other, with seats rotated."""
    from dashboards.cli.simulate import plan_of, run_simulation

    run_simulation(plan_of(bots, seed, rule or [], own_box=own_box, box=box), games, out, as_json=as_json)


@app.command()
def export(file: Annotated[Path, typer.Argument(help="A new file, such as library.json.")]) -> None:
    """Write the whole library to one file that `import` reads back."""
    from dashboards.cli.library import export_to

    export_to(file)


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file or a folder. Without it: the backups folder.")
    ] = None,
) -> None:
    """Copy the whole library to one file. It is safe while the dashboard runs."""
    library = library_path()
    target = backups.fresh_path(library, "manual")
    if file is not None:
        target = file / target.name if os.path.isdir(file) else file  # noqa: PTH112 (Path's raises on a bad name)
    backups.copy_library(library, target)
    print(words_in()("cli.backed_up", path=target))


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Make a backup the library. The one that it replaces is kept."""
    kept = backups.restore(file, library_path())
    print(words_in()("cli.restored", path=file))
    if kept is not None:
        print(words_in()("cli.kept", path=kept))


@app.command()
def pocket(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or the last one.")],
) -> None:
    """Write the pocket edition: a static site that runs on one phone, with no network."""
    from dashboards.cli.pocket import write_pocket_edition

    write_pocket_edition(folder)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console's code page may lack a player's letters
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="orion-companion")
    except CompanionError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(UNUSABLE)
