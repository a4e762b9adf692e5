"""A program written against a release keeps working: lines are added to the promises, never taken out."""

import inspect
import subprocess
import sys

import param

from tests.public_api import MODULES, RETURNED, members_of, offered, promised


def test_all_that_was_promised_is_still_offered():
    assert set(promised()) - set(offered()) == set()


def test_nothing_is_public_by_accident():
    assert set(offered()) - set(promised()) == set()


def described():
    """Each public thing that can have a docstring of its own, by name."""
    named = {f"{each.__name__}.{name}": getattr(each, name) for each in MODULES for name in each.__all__}
    for name, thing in (named | {cls.__name__: cls for cls in RETURNED}).items():
        yield name, thing
        for member in members_of(thing) if inspect.isclass(thing) else ():
            part = inspect.getattr_static(thing, member, None)
            part = (
                getattr(part, "fget", None) or getattr(part, "func", None) or getattr(part, "__func__", part)
            )
            if inspect.isfunction(part) or isinstance(part, param.Parameter):
                yield f"{name}.{member}", part


def test_every_public_name_has_a_docstring():
    def own(name, thing):
        text = thing.doc if isinstance(thing, param.Parameter) else thing.__doc__
        return text and not text.startswith(f"{name.rpartition('.')[2]}(")  # a dataclass makes that up

    assert [name for name, thing in described() if not own(name, thing)] == []


def test_every_public_function_gives_its_types():
    def is_typed(function):
        taken = set(inspect.signature(function).parameters) - {"self", "cls"}
        return taken | {"return"} <= function.__annotations__.keys()

    assert [name for name, thing in described() if inspect.isfunction(thing) and not is_typed(thing)] == []


def test_a_program_that_draws_nothing_loads_neither_panel_nor_pandas():
    code = """
import sys, companion, dashboards
game = companion.Game.example()
game.watch(print), game.explain(3)
print(sorted({"panel", "pandas", "param", "holoviews", "bokeh"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
