"""Runs the benchmarks, and prints the table in docs/contributors/measurements.md.

python -m tests.benchmarks [NAME...]
python -m tests.benchmarks taps --json
"""

import json
import sys
from importlib import import_module

NAMES = (
    "engine",
    "starting",
    "tap_to_screen",
    "many_tables",
    "memory",
    "library",
    "report",
    "taps",
    "evenings",
    "pocket",
)


def main(names):
    if "--json" in names:
        if set(names) != {"taps", "--json"}:
            sys.exit("--json goes with `taps` alone.")
        print(json.dumps(import_module("tests.benchmarks.taps").figures()))
        return
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
    try:
        benchmarks = [import_module(f"tests.benchmarks.{name}") for name in names or NAMES]
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. `python run.py benchmark` installs what the benchmarks need.")
    print("| what | ours | yardstick | ratio | target |\n| --- | --- | --- | --- | --- |")
    for benchmark in benchmarks:
        for row in benchmark.rows():
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
