"""`orion-companion check-lesson`: names a lesson file's slips, or says what was proved of it."""

import sys
from pathlib import Path

from companion.errors import CompanionError
from companion.lessons.lesson_file import read_lesson
from companion.lessons.proofs import proofs
from companion.wording.words import words_in
from dashboards.cli.exit_status import UNUSABLE
from dashboards.hosts.printing import printable


def check_lesson_file(path: Path) -> int:
    words = words_in()
    try:
        lesson = read_lesson(path)
    except CompanionError as error:
        print(*map(printable, str(error).split("\n")), sep="\n", file=sys.stderr)
        return UNUSABLE
    print(printable(words("check.good", file=path.name)))
    for line in proofs(words, lesson):
        print(f"  {line}")
    return 0
