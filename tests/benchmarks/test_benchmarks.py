"""The benchmarks take too long to run here, but a rename mustn't break one unnoticed."""

from importlib import import_module
from pathlib import Path

from tests.benchmarks.__main__ import NAMES

YARDSTICKS = ("catanatron", "chess")  # which only `run.py benchmark` installs


def test_every_benchmark_finds_what_it_imports():
    found = {}
    for path in Path(__file__).parent.glob("[a-z]*.py"):
        try:
            found[path.stem] = import_module(f"tests.benchmarks.{path.stem}")
        except ModuleNotFoundError as error:
            assert error.name in YARDSTICKS, path.name
    assert [name for name in NAMES if name in found and not callable(found[name].rows)] == []
