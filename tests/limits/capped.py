"""Runs commands under a cap on memory and processor time: one for each line of input, each in a fork."""

import json
import os
import resource
import sys
import traceback

import dashboards.cards_commands
import dashboards.library_commands  # noqa: F401 (loaded once, before the forks)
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


for line in sys.stdin:
    if not (child := os.fork()):
        _run_capped(*json.loads(line))
    if status := os.waitpid(child, 0)[1]:
        print(json.dumps([None, f"stopped at the cap, with status {status}"]), flush=True)
