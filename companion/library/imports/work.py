"""What the parts of an import share while they work on one file."""

from collections.abc import Sequence

from companion.formats.spreadsheets import Slip
from companion.library.imports.people import People
from companion.library.imports.report import ImportedGame, ImportReport
from companion.library.imports.undo import ImportLog
from companion.library.store import Store
from companion.results.files.choices import Choices, Question, options_named


class Work:
    def __init__(self, store: Store, log: ImportLog, choices: Choices, report: ImportReport) -> None:
        self.store, self.log, self.choices, self.report = store, log, choices, report
        self.people = People(store.players, log, choices.players)
        self._can_be_undone = False

    def note(self, game: ImportedGame) -> None:
        self.report.games.append(game)
        if game.fate in ("added", "corrected"):
            self.note_change()

    def note_change(self) -> None:
        if not self._can_be_undone:
            self.log.count_in(self.report.name)
            self._can_be_undone = True

    def ask(self, key: str, about: Slip, options: Sequence[str], assumed: str) -> str:
        question = Question(key, about, options_named(*options), assumed).answered_from(self.choices)
        self.report.questions.append(question)
        return question.answer or assumed
