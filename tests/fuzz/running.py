"""Feeds one parser its inputs, and counts what came of them."""

import random
import signal
import time
import traceback
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.errors import CompanionError, StorageError, failure_sentence
from tests.fuzz.targets import LANGUAGES

BATCH = 50
HANG_SECONDS = 3  # of processor time, which a busy machine doesn't stretch
_SYNTAX = (
    *(f"record.{each}" for each in ("json", "encoding", "empty", "too_deep", "half_character")),
    *(f"spreadsheet.{each}" for each in ("damaged", "encoding", "not_text", "open_quote", "no_header")),
    *("plays.xml", "notation.expected", "history.damaged_export"),
)


class Hang(BaseException):
    """Not an `Exception`, which a reader might catch and call a refusal."""


@dataclass
class Tally:
    inputs: int = 0
    accepted: int = 0
    refused: int = 0
    malformed: int = 0  # of the refused, those that the first check of syntax stopped
    slowest: float = 0
    finds: dict[str, str] = field(default_factory=dict)  # the first for each place in the code


@contextmanager
def _watched(tally, what):
    def interrupt(*_):
        raise Hang

    if has_timer := hasattr(signal, "setitimer"):
        handler = signal.signal(signal.SIGPROF, interrupt)
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        yield
    except (Exception, Hang) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        tally.finds.setdefault(
            f"{type(error).__name__} at {place.filename}:{place.lineno}",
            f"{what!r:.1500}\n{traceback.format_exc(-4)}",
        )
    finally:
        if has_timer:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, handler)


def _accepts(target, made, tally):
    try:
        return target.use(made)
    except StorageError:
        raise  # no input may make the library look damaged
    except CompanionError as error:
        tally.malformed += error.problem.startswith(_SYNTAX)
        for words in LANGUAGES:
            assert failure_sentence(words, error).encode()
        return False


def fuzz(target, count, seed=1):
    """The same seed gives the same inputs."""
    tally, dice = Tally(), random.Random(seed)
    for number in range(1, count + 1):
        made = target.make(dice)
        tally.inputs += 1
        with _watched(tally, (number, made)):
            start = time.thread_time()
            accepted = _accepts(target, made, tally)
            tally.slowest = max(tally.slowest, time.thread_time() - start)
            tally.accepted += bool(accepted)
            tally.refused += not accepted
            tally.malformed += accepted is None  # a score that is no sum has no error to tell by
        if number % BATCH == 0 or number == count:
            with _watched(tally, f"the batch that ends at {number}"):
                target.settle()
    return tally
