"""What a person has entered and not yet saved. The device keeps it, so that it outlives the page."""

from contextlib import suppress
from copy import deepcopy
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import msgspec

T = TypeVar("T")
Kept = dict[str, tuple[Any, Any]]  # by name, a draft's base and values as plain data
_MOST_KEPT = 20


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value)


def _entered(data: Any) -> Any:
    """Without the empty parts that drawing a form leaves behind."""
    if isinstance(data, dict):
        return {key: part for key, each in data.items() if (part := _entered(each)) not in (None, {})}
    return [_entered(each) for each in data] if isinstance(data, list | tuple) else data


def differ(one: object, other: object) -> bool:
    return bool(_entered(_plain(one)) != _entered(_plain(other)))


class Draft(Generic[T]):
    """`values` are those on the screen, and `base` is what they were when the form was opened."""

    def __init__(self, name: str, fresh: T) -> None:
        self.name, self._fresh = name, fresh
        self.start_over()

    def start_over(self) -> None:
        self.base, self.values = deepcopy(self._fresh), deepcopy(self._fresh)
        self.is_resumed = False  # it holds what was entered on an earlier visit

    @property
    def is_changed(self) -> bool:
        return differ(self.base, self.values)

    def mark_saved(self) -> None:
        self.base, self.is_resumed = deepcopy(self.values), False


class Drafts:
    """One device's, by name."""

    def __init__(self) -> None:
        self._kept: Kept = {}
        self._open: WeakValueDictionary[str, Draft[Any]] = WeakValueDictionary()

    def open(self, name: str, fresh: T, shape: Any = None) -> Draft[T]:
        """The draft of that name that was left unfinished, or a new one. `shape` is the type of `fresh`."""
        draft = Draft(name, fresh)
        if name in self.unfinished():
            with suppress(msgspec.ValidationError):  # another release's form kept it
                base, values = (
                    msgspec.convert(deepcopy(each), shape or type(fresh)) for each in self._kept[name]
                )
                draft.base, draft.values, draft.is_resumed = base, values, True
            del self._kept[name]
        self._open[name] = draft
        return draft

    def unfinished(self) -> Kept:
        for name, draft in self._open.items():
            self._kept.pop(name, None)
            if draft.is_changed:
                self._kept[name] = (_plain(draft.base), _plain(draft.values))
        for name in list(self._kept)[:-_MOST_KEPT]:
            del self._kept[name]
        return self._kept

    def restore(self, kept: Kept) -> None:
        self._open.clear()
        self._kept = kept

    def drop_resumed(self) -> None:
        """For a page that can't be drawn. If what the device kept is the cause, it mustn't come back."""
        for draft in self._open.values():
            if draft.is_resumed:
                draft.start_over()
