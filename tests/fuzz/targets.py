"""For each parser: how an input is made, and what must hold when it is used.

`use` says whether the input was of use, or gives None if it made no sense at all. A `CompanionError` is
a refusal too, and any other exception is a find.
"""

import csv
import io
import math
import shutil
from contextlib import closing

from companion.errors import CompanionError
from companion.formats.arithmetic import LARGEST, parse_score
from companion.formats.box_exchange import read_delivery, write_as
from companion.formats.notation.card_line import read_card_line
from companion.formats.notation.reading import ABILITY_FIELDS, read_abilities
from companion.formats.notation.writing import write_abilities
from companion.formats.record import plain, read_record, write_record
from companion.formats.spreadsheets import write_xlsx
from companion.formats.validation import convert
from companion.game.ledger import Ledger
from companion.game.summary import summary_of_game, summary_of_result
from companion.library.box_import import import_into
from companion.library.exporting import export_library
from companion.library.imports.undo import last_import, undo_import
from companion.library.past import read_past
from companion.library.store import Store
from companion.rules.definitions import Card
from companion.wording.words import words_in
from tests.companion.formats.made_up_files import unzipped, zipped
from tests.fuzz import seeds
from tests.fuzz.mutation import JsonMutator, mutated_bytes, mutated_rows, mutated_text, mutated_xml, saved
from tests.past_games import import_file, read_plays

LANGUAGES = (words_in("en"), words_in("cs"))


class Target:
    def __init__(self, folder):
        self._folder = folder

    def settle(self):
        """The checks that are too slow for every input. It is called after each batch."""


class Records(Target):
    _mutated = JsonMutator(seeds.RECORDS)

    def make(self, dice):
        seed = dice.choice(seeds.RECORDS if dice.random() < 0.4 else seeds.SHORT_RECORDS)
        return saved(dice, self._mutated(dice, seed))

    def use(self, data):
        record = read_record(data)
        summary_of_game(Ledger(record))
        assert read_record(write_record(record)) == record
        return True


class Notation(Target):
    def make(self, dice):
        line, ability = dice.choice(seeds.CARD_LINES), dice.choice(seeds.ABILITIES)
        if dice.random() < 0.3:
            return mutated_text(dice, line, seeds.NOTATION_WORDS)
        return f"{line};{mutated_text(dice, ability, seeds.NOTATION_WORDS)}"

    def use(self, line):
        card = Card(**read_card_line(line))
        abilities = {field: getattr(card, field) for field in ABILITY_FIELDS}
        try:
            assert convert(plain(card), Card) == card
            assert Card("", **read_abilities(write_abilities(card))) == Card("", **abilities)
        except CompanionError as error:
            raise AssertionError("a card was accepted that can't be read back") from error
        return True


class Sums(Target):
    def make(self, dice):
        return mutated_text(dice, dice.choice(seeds.SUMS), seeds.SUM_WORDS)

    def use(self, text):
        score = parse_score(text)
        assert score is None or (math.isfinite(score) and abs(score) <= LARGEST)
        return None if score is None else True


class Sheets(Target):
    _SEEDS = {"cards": seeds.CARD_SHEETS, "results": seeds.RESULT_SHEETS}  # noqa: RUF012
    _WORDS = {"cards": seeds.NOTATION_WORDS, "results": seeds.SUM_WORDS}  # noqa: RUF012

    def __init__(self, folder):
        self._workbooks = {kind: list(map(self._parts, sheets[:3])) for kind, sheets in self._SEEDS.items()}

    @staticmethod
    def _parts(rows):
        typed = [[int(text) if text.isdigit() else text or None for text in row] for row in rows]
        parts = unzipped(write_xlsx({"Example": typed}))
        # These two hold the time of writing and a long theme.
        return {name: part for name, part in parts.items() if not name.startswith(("docProps", "xl/theme"))}

    def make(self, dice):
        kind = dice.choice(list(self._SEEDS))
        return kind, self._xlsx(dice, kind) if dice.random() < 0.1 else self._csv(dice, kind)

    def _csv(self, dice, kind):
        rows, text = mutated_rows(dice, dice.choice(self._SEEDS[kind]), self._WORDS[kind]), io.StringIO()
        delimiter = dice.choice(",;\t|")
        text.write(f"sep={dice.choice((delimiter, delimiter, ' ', chr(0)))}\n" * (dice.random() < 0.05))
        csv.writer(text, delimiter=delimiter, lineterminator=dice.choice(("\n", "\r\n"))).writerows(rows)
        return saved(dice, text.getvalue())

    def _xlsx(self, dice, kind):
        parts = dice.choice(self._workbooks[kind])
        if dice.random() < 0.1:
            return mutated_bytes(dice, zipped(parts))
        name = "xl/worksheets/sheet1.xml" if dice.random() < 0.6 else dice.choice(list(parts))
        return zipped(parts | {name: mutated_xml(dice, parts[name].decode()).encode(errors="replace")})

    def use(self, sheet):
        kind, data = sheet
        if kind == "cards":
            delivery = read_delivery(data)
            remarks = [remark.sentence(words) for remark in delivery.remarks for words in LANGUAGES]
            assert read_delivery(write_as("json", delivery.contents)).contents == delivery.contents
        else:
            found = read_plays(data)
            remarks = [remark for words in LANGUAGES for remark in found.remarks(words)]
            for question in found.questions:
                asked = (question.about, *question.options.values())
                remarks += [each.sentence(words) for each in asked for words in LANGUAGES]
                read_plays(data, answers={question.key: list(question.options)[-1]})
            for play in found.plays:
                summary_of_result(play)
        "".join(remarks).encode()
        return kind == "cards" or bool(found.plays)


class Imports(Target):
    """Through to a real library, which is begun afresh for each batch."""

    _JSON = tuple(
        (kind, texts, JsonMutator(texts))
        for kind, texts in (("games", [seeds.BG_STATS]), ("games", seeds.EXPORTS), ("box", seeds.BOXES))
    )
    _TABLES = (
        "boxes",
        "players",
        "player_sources",
        "games",
        "seats",
        "results",
        "result_keys",
        "pieces",
        "rewards",
    )
    _HALF_STORED = (
        "SELECT 'player', name FROM players WHERE id NOT IN (SELECT player FROM seats) "
        "AND id NOT IN (SELECT player FROM result_seats WHERE player) "
        "AND NOT EXISTS (SELECT 1 FROM import_changes WHERE rows_before NOT NULL) "  # a name was corrected
        "UNION ALL SELECT 'twice', result FROM result_seats WHERE player "
        "GROUP BY 2, player HAVING count(*) > 1 "
        "UNION ALL SELECT 'game', id FROM games WHERE id NOT IN (SELECT game FROM summaries) "
        "OR (SELECT count(DISTINCT player) FROM seats WHERE game = id) "
        "!= json_array_length(opening, '$.setup.players') "
        "UNION ALL SELECT 'result', id FROM results WHERE id NOT IN (SELECT result FROM result_keys) "
        "OR (SELECT count(*) FROM result_seats WHERE result = id) != json_array_length(play, '$.seats')"
    )
    _store = None

    def make(self, dice):
        if dice.random() < 0.25:
            pages = (mutated_xml(dice, seeds.BGG) for _ in range(dice.choice((1, 1, 2))))
            kind, data = "games", saved(dice, "".join(pages))
        elif dice.random() < 0.25:  # mutations of one sheet correct each other
            rows = mutated_rows(dice, dice.choice(seeds.RESULT_SHEETS), seeds.SUM_WORDS)
            kind, data = "games", saved(dice, "\n".join(map("\t".join, rows)))
        else:
            kind, texts, mutated = dice.choice(self._JSON)
            data = saved(dice, mutated(dice, dice.choice(texts)))
        if dice.random() < 0.04:
            data = zipped({"plays.json": data})
            data = mutated_bytes(dice, data) if dice.random() < 0.5 else data
        return kind, data

    def _contents(self):
        return {table: self._store.database.run(f"SELECT * FROM {table}") for table in self._TABLES}

    def use(self, file):
        if self._store is None:
            self._store = Store(self._folder / "library")
            self._before = self._contents()
        before = self._before
        try:
            added, usable = self._import(*file)
        except CompanionError:
            assert self._contents() == before, "a refused import stored something"
            raise
        finally:
            self._before = after = self._contents()
        assert usable or after == before, "a refused import stored something"
        assert sum(len(after[table]) - len(before[table]) for table in ("games", "results")) == added
        return usable

    def _import(self, kind, data):
        if kind == "box":
            import_into(self._store.catalogue, read_delivery(data))
            return 0, True
        report = import_file(self._store, data)
        for words in LANGUAGES:
            lines = (game.line(words) for game in report.games)
            "".join([report.headline(words), *report.remarks(words), *lines]).encode()
        return report.added, not report.nothing_usable

    def settle(self):
        """Nothing is there in part, all can be read, and all comes back from an export."""
        store, self._store = self._store, None
        try:
            with closing(store.database), closing((copy := Store(self._folder / "copy")).database):
                assert (halves := store.database.run(self._HALF_STORED)) == [], halves
                assert read_past(store.database).unreadable == 0
                report = import_file(copy, export_library(store).data)
                assert report.failures == [], list(report.remarks(LANGUAGES[0]))
                while last_import(store.database):
                    undo_import(store.database)
                assert read_past(store.database).unreadable == 0
        finally:
            for name in ("library", "copy"):
                shutil.rmtree(self._folder / name, ignore_errors=True)


TARGETS = {"record": Records, "notation": Notation, "sheets": Sheets, "arithmetic": Sums, "imports": Imports}
