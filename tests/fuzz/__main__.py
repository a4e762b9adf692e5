"""python -m tests.fuzz COUNT [PARSER...] [--seed N]: prints a table, then each find. A find is status 1."""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fuzz.running import fuzz
from tests.fuzz.targets import TARGETS

_IN_MEMORY = "/dev/shm"  # on a disk, every commit would wait for its flush


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("count", type=int, help="inputs for each parser")
    parser.add_argument("parsers", nargs="*", help=f"any of {', '.join(TARGETS)}; all by default")
    parser.add_argument("--seed", type=int, default=1)
    asked, finds = parser.parse_args(), {}
    if unknown := set(asked.parsers) - set(TARGETS):
        parser.error(f"there is no parser {min(unknown)}")
    print(
        "| parser | inputs | accepted | refused | of those, for syntax | finds | slowest |\n"
        + "| --- " * 7
        + "|"
    )
    for name in asked.parsers or TARGETS:
        with TemporaryDirectory(dir=_IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None) as folder:
            tally = fuzz(TARGETS[name](Path(folder)), asked.count, asked.seed)
        counts = (tally.inputs, tally.accepted, tally.refused, tally.malformed, len(tally.finds))
        cells = [name, *(f"{count:,}" for count in counts), f"{tally.slowest * 1000:.0f} ms"]
        print(f"| {' | '.join(cells)} |", flush=True)
        finds |= tally.finds
    for place, find in finds.items():
        print(f"\n{place}\n{find}".encode(errors="backslashreplace").decode())
    return bool(finds)


sys.exit(main())
