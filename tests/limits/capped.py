"""Runs commands under a cap on memory and processor time: one for each line of input, each in a fork."""

import gc
import json
import os
import resource
import sys
import traceback
from tempfile import TemporaryDirectory

from companion.bundled import EXAMPLE_GAME
from tests.command_line import run

MEGABYTES, SECONDS = 512, 10


def _run_capped(home, *arguments):
    try:
        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)
        ran = run(*arguments, home=home)
        outcome = [ran.status, (ran.err + ran.out)[-2000:]]
    except BaseException:
        outcome = [None, traceback.format_exc(-3)]
    print(json.dumps(outcome), flush=True)
    os._exit(0)


with TemporaryDirectory() as folder:  # what commands load on first use is loaded once, before the forks
    for command in (["score", EXAMPLE_GAME], ["import", EXAMPLE_GAME], ["cards", "list"]):
        run(*command, home=folder)
gc.freeze()  # or a fork's first collection copies every page

for line in sys.stdin:
    if not (child := os.fork()):
        _run_capped(*json.loads(line))
    if status := os.waitpid(child, 0)[1]:
        print(json.dumps([None, f"stopped at the cap, with status {status}"]), flush=True)
