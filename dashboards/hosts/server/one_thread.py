"""Keeps every page's code on the event loop's thread, where devices share a game without locks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class _AtOnce(ThreadPoolExecutor):
    """Starts no thread. A loop accepts only this class as its default."""

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        outcome: Future[T] = Future()
        try:
            outcome.set_result(job(*args, **kwargs))
        except Exception as error:
            outcome.set_exception(error)
        return outcome


def keep_pages_on_the_loop() -> None:
    """From 3.10, Bokeh hands them to the default executor. So slow work must name an executor of its own."""
    asyncio.get_running_loop().set_default_executor(_AtOnce())
