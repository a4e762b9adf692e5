"""What programs may rely on, a line for each name, argument, flag and route.

`python -m tests.public_api >> tests/fixtures/public-api.txt` adds what is new to the promises.
"""

import dataclasses
import inspect
from pathlib import Path

import param
import typer

import companion
import companion.practice
import dashboards
import dashboards.charts
from companion.analytics.frames import GameFrames
from companion.analytics.history import HistoryFrames
from companion.api.snapshot import Snapshot
from companion.api.standings import PlayerState, Standings
from companion.wording.explanation import Explanation
from dashboards.cli.commands import app
from dashboards.hosts.notebook.exercise_view import ExerciseView
from dashboards.hosts.server.plain_pages import plain_routes
from dashboards.routes import ROUTES

PROMISED = Path(__file__).parent / "fixtures" / "public-api.txt"
# Programs get these from the API, and never make them.
RETURNED = (Snapshot, Standings, PlayerState, GameFrames, HistoryFrames, Explanation, ExerciseView)
MODULES = (companion, companion.practice, dashboards, dashboards.charts)
MADE_BY_US = (*RETURNED, companion.practice.View, companion.practice.Results)
INTERNAL = {"sentence", "covers", "negated", "above_zero", "items"}


def _arguments(name, function):
    parameters = (each for each in inspect.signature(function).parameters.values() if each.name != "self")
    parameters = (each for each in parameters if each.kind is not each.VAR_KEYWORD)
    for place, parameter in enumerate(parameters, 1):
        given = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"in place {place}"
        yield f"{name} takes {parameter.name} {given}"
        if parameter.default is not parameter.empty:
            yield f"{name} needs no {parameter.name}"


def members_of(cls):
    ours = (base for base in cls.__mro__ if base.__module__.startswith(("companion", "dashboards")))
    names = {member for base in ours for member in vars(base)}
    names -= {"name"} if issubclass(cls, param.Parameterized) else set()  # param's own
    names |= {field.name for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    return sorted(each for each in names - INTERNAL if not each.startswith("_"))


def _members(name, cls):
    for member in members_of(cls):
        yield f"{name}.{member}"
        if inspect.isroutine(method := getattr(cls, member, None)) and not hasattr(method, "__set_name__"):
            yield from _arguments(f"{name}.{member}", method)


def _commands(name, command):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in parameter.opts)
    for word, under in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", under)


def offered():
    for module in MODULES:
        for name in module.__all__:
            thing, full_name = getattr(module, name), f"{module.__name__}.{name}"
            yield full_name
            if inspect.ismodule(thing):
                continue
            if not inspect.isclass(thing):
                yield from _arguments(full_name, thing)
                continue
            if thing not in (*MADE_BY_US, companion.practice.Bot) and not issubclass(thing, Exception):
                yield from _arguments(full_name, thing)
            yield from _members(full_name, thing)
    for cls in RETURNED:
        yield from _members(cls.__name__, cls)
    yield from _commands("orion-companion", typer.main.get_command(app))
    yield from (f"GET {path}" for path in (*ROUTES, *(route[0] for route in plain_routes(None))))


def promised():
    return PROMISED.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    known = set(promised())
    for line in offered():
        if line not in known:
            print(line)
