"""The `orion-companion cards` commands."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.errors import CompanionError, StorageError
from companion.formats.files import write_whole
from companion.formats.json_text import read_bytes
from companion.formats.validation import quoted
from companion.library.boxes import box_title
from companion.library.catalogue import Catalogue
from companion.library.store import Store
from companion.wording.abilities import ability_sentences, hedged
from companion.wording.words import words_in
from dashboards.cli.exit_status import UNUSABLE
from dashboards.cli.store import open_store
from dashboards.hosts.printing import printable

if TYPE_CHECKING:
    from companion.formats.box_exchange import Delivery

# The commands import the file formats themselves, which would slow the start of every other command.

cards = typer.Typer(help="The cards that you have entered from your own box.", no_args_is_help=True)
BoxName = Annotated[str | None, typer.Option("--box", metavar="NAME", help="Without it: the oldest box.")]


@contextmanager
def _opened(box: str | None, *, new: bool = False) -> Iterator[tuple[Store, Catalogue]]:
    """One transaction, so that a new box stays only if what goes into it does."""
    with open_store() as store, store.database.transaction():
        if box is None:
            yield store, store.catalogue
        else:
            yield store, store.boxes.create(box) if new else store.boxes.named(box)


def _report(file: Path, text: str) -> None:
    for line in text.split("\n"):
        print(printable(f"{file}: {line}"), file=sys.stderr)


def _delivery(file: Path) -> "Delivery":
    from companion.formats.box_exchange import read_delivery
    from companion.formats.box_file import MEGABYTES

    try:
        delivery = read_delivery(read_bytes(file, MEGABYTES))
    except CompanionError as error:
        _report(file, str(error))
        raise typer.Exit(UNUSABLE) from None
    for remark in delivery.remarks:
        _report(file, remark.sentence(words_in()))
    return delivery


@cards.command("import")
def import_cards(
    file: Annotated[Path, typer.Argument(help="A CSV or xlsx sheet of cards, or a JSON box file.")],
    box: BoxName = None,
    new: Annotated[bool, typer.Option("--new", help="Create the box that --box names.")] = False,
) -> None:
    """Add a file's cards to a box, and update those of the same name or face."""
    from companion.library.box_import import import_into, tally

    if new and box is None:
        raise typer.BadParameter("it needs --box NAME.", param_hint="--new")
    delivery, words = _delivery(file), words_in()
    with _opened(box, new=new) as (store, catalogue):
        plan, _ = import_into(catalogue, delivery)
        title = box_title(words, store.boxes.names()[catalogue.box])
    print(printable(f"{title}: {words('box.imported', **tally(plan))}"))


@cards.command("export")
def export_cards(
    file: Annotated[
        Path, typer.Argument(help="NAME.csv or NAME.xlsx for cards, NAME.json for the whole box.")
    ],
    box: BoxName = None,
    template: Annotated[bool, typer.Option("--template", help="Write a blank sheet to fill in.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a box to a file."""
    from companion.formats.box_exchange import FILE_TYPES, write_as
    from companion.formats.box_file import BoxContents

    file_type = next((each for each in FILE_TYPES if file.suffix.lower() == f".{each}"), None)
    if file_type is None:
        raise CompanionError("box.file_type", {"name": quoted(file.name)})
    try:
        if file.exists() and not force:
            raise CompanionError("box.file_exists", {"path": file})
    except OSError as error:
        raise StorageError("cannot_write", {"path": file, "cause": error.strerror}) from None
    with _opened(box) as (_, catalogue):
        contents = (
            BoxContents()
            if template
            else BoxContents.of_box(catalogue.name, catalogue.pieces(), catalogue.rewards())
        )
    write_whole(file, write_as(file_type, contents))
    print(printable(words_in()("box.exported", path=file)))


@cards.command("list")
def list_cards(
    box: BoxName = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one array of card definitions.")] = False,
) -> None:
    """Print a box's cards."""
    from companion.formats.box_file import without_defaults

    with _opened(box) as (_, catalogue):
        listed, words = tuple(catalogue.pieces().cards.values()), words_in()
    if as_json:
        print(json.dumps(without_defaults(listed)))
        return
    for card in listed:
        facts = [
            card.colour and words(f"colour.{card.colour}"),
            f"{words('piece.cost')} {words.amounts(card.cost)}" if card.cost else words("piece.free"),
            hedged(words, card, "income", f"{words('piece.income')} {words.amounts(card.income)}")
            if card.income
            else None,
            words.amount("vp", card.vp) if card.vp else None,
            words("piece.undescribed") if card.undescribed else None,
            *ability_sentences(words, card),
        ]
        title = card.name or words("unnamed.card")  # the face follows
        print(printable(f"{card.copies} x {title}: {'; '.join(filter(None, facts))}"))
    if not listed:
        print(words("box.none_listed"))
