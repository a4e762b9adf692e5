"""What `orion-companion import` does and prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from companion.errors import CompanionError, Refused
from companion.formats.validation import quoted, unknown
from companion.library.imports.importer import Importer, trial_copy
from companion.library.imports.loading import load_import
from companion.library.imports.report import ImportReport
from companion.library.imports.undo import undo_import
from companion.results.files import Choices, DateOrder
from companion.results.files.choices import ROLES, Question, Role
from companion.wording.words import Words, words_in
from dashboards.cli.exit_status import REFUSED, UNUSABLE
from dashboards.cli.library import ProgressLine
from dashboards.cli.store import open_store
from dashboards.hosts.printing import complain, printable

_MOST_NAMES = 30


def _pairs(flag: str, given: Sequence[str] | None) -> dict[str, str]:
    pairs = {}
    for text in given or ():
        name, _, value = (part.strip() for part in text.rpartition("="))
        if not (name and value):
            raise CompanionError("plays.pair_shape", {"flag": flag, "given": quoted(text)})
        pairs[name] = value
    return pairs


def choices_of(
    dates: DateOrder | None,
    encoding: str | None,
    worksheet: str | None,
    columns: Sequence[str] | None,
    answers: Sequence[str] | None,
    players: Sequence[str] | None,
) -> Choices:
    roles: dict[str, Role] = {}
    for name, given in _pairs("--column", columns).items():
        if (role := next((role for role in ROLES if role == given.lower()), None)) is None:
            raise unknown("unknown_value", given, ROLES, ())
        roles[name] = role
    return Choices(
        dates, encoding, worksheet, roles, _pairs("--answer", answers), _pairs("--player", players)
    )


def import_files(files: Sequence[str], choices: Choices, *, dry_run: bool) -> int:
    """Returns the exit status."""
    words, reports = words_in(), []
    with trial_copy(None) if dry_run else open_store() as store:
        importer = Importer(store)
        for file in files:
            reports.append(report := _import(importer, file, choices))
            say = complain if report.nothing_usable else lambda text: print(printable(text))
            for line in _lines(words, report, dry_run=dry_run):
                say(f"{file}: {line}")
    if dry_run:
        print(words("importing.dry_run"))
    # Of someone's pages of plays, most may have only other games.
    has_ours = any(_is_page(report) and report.games for report in reports)
    return max(0 if has_ours and _is_page(report) else _status(report) for report in reports)


def _import(importer: Importer, file: str, choices: Choices) -> ImportReport:
    try:
        return importer.add(Path(file).name, load_import(Path(file)), choices, ProgressLine(file))
    except CompanionError as error:
        return ImportReport(file, problem=error)


def _is_page(report: ImportReport) -> bool:
    return report.found is not None and report.found.is_page


def _status(report: ImportReport) -> int:
    if report.nothing_usable:
        return REFUSED if isinstance(report.problem, Refused) else UNUSABLE
    return max(
        (REFUSED if isinstance(error, Refused) else UNUSABLE for _, error in report.failures), default=0
    )


def _lines(words: Words, report: ImportReport, *, dry_run: bool) -> Iterator[str]:
    if not report.nothing_usable:
        yield report.headline(words, preview=dry_run)
    yield from (game.line(words) for game in report.games if dry_run or game.changes)
    if new := report.new_players:
        yield words(
            "importing.new_players", names=", ".join(new[:_MOST_NAMES]) + ", …" * (len(new) > _MOST_NAMES)
        )
    if others := [f"{name} → {person.name}" for name, person in report.people.items() if name != person.name]:
        yield words("importing.read_as", names=", ".join(others[:_MOST_NAMES]))
    yield from report.remarks(words)
    yield from (_asked(words, question) for question in report.questions if question.is_assumed)
    if report.found is not None and report.found.code_page and not report.problem:
        yield words("importing.encoding_flag")
    if report.found is not None and report.found.sheet and (dry_run or report.problem):
        columns = (
            f"{each.letter} {quoted(each.heading)}: {each.role}" for each in report.found.sheet.columns
        )
        yield words("importing.columns", columns=", ".join(columns))


def _asked(words: Words, question: Question) -> str:
    options = (
        f"`--answer {question.key}={answer}` {option.sentence(words)}"
        + f" ({words('importing.assumed')})" * (answer == question.answer)
        for answer, option in question.options.items()
    )
    return f"{question.about.sentence(words)} {'; '.join(options)}."


def undo_last_import() -> None:
    words = words_in()
    with open_store() as store:
        last, kept = undo_import(store.database, progress=ProgressLine(store.database.path))
    print(printable(words("importing.undone", files=", ".join(last.files))))
    if kept:
        print(words("importing.undo_kept", count=kept))
