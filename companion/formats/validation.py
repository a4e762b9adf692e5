"""Converts plain data to typed values. msgspec decides; when it says no, this finds where and why."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, partial
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from companion.errors import InvalidRecord
from companion.rules.amounts import Malformed

T = TypeVar("T")
Path = tuple[str | int, ...]

_JSON_TYPES: dict[type[inspect.Type], tuple[str, tuple[type, ...]]] = {
    inspect.StructType: ("object", (dict,)),
    inspect.DictType: ("object", (dict,)),
    inspect.VarTupleType: ("list", (list, tuple)),
    inspect.TupleType: ("list", (list, tuple)),
    inspect.IntType: ("number", (int,)),
    inspect.StrType: ("text", (str,)),
    inspect.LiteralType: ("text", (str,)),
    inspect.BoolType: ("boolean", (bool,)),
    inspect.NoneType: ("null", (type(None),)),
}


def convert(data: object, shape: type[T], path: Path = ()) -> T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        _find_fault(data, _described(cast(Any, shape)), path)
        raise InvalidRecord("other", {"cause": str(error)}, path) from None


def without_blanks(value: T) -> T:
    """An equal value that is written without its empty parts: msgspec omits only the default itself."""
    if isinstance(value, tuple):
        return cast(T, tuple(map(without_blanks, value)))
    if not isinstance(value, msgspec.Struct):
        return value
    parts = {name: getattr(value, name) for name in value.__struct_fields__}
    defaults = dict(zip(reversed(parts), reversed(value.__struct_defaults__), strict=False))
    kept = {
        name: without_blanks(part)
        for name, part in parts.items()
        if part != defaults.get(name, msgspec.NODEFAULT)
    }
    return type(value)(**kept)


def quoted(value: object) -> str:
    """A value as the file shows it, cut short."""
    if isinstance(value, dict | list | tuple):
        return "{…}" if isinstance(value, dict) else "[…]"
    text = json.dumps(value, ensure_ascii=False, default=repr).encode(errors="backslashreplace").decode()
    return text if len(text) <= 60 else text[:59] + "…"


def unknown(
    problem: str, name: object, known: Iterable[str], path: Path, *, guess: bool = False
) -> InvalidRecord:
    """An error with a did-you-mean. With `guess` it names the nearest key however far, and then all."""
    by_folded = {each.casefold(): each for each in known}
    matches = partial(get_close_matches, str(name)[:60].casefold(), by_folded, n=1)
    close = matches()
    if is_far := guess and not close:
        close = matches(cutoff=0)
    nearest = quoted(by_folded[close[0]]) if close else None
    listed = ", ".join(list(by_folded.values())[:20])
    facts = {"name": quoted(name), "nearest": nearest, "known": listed, "is_far": is_far}
    return InvalidRecord(problem, facts, path)


@cache
def _described(shape: Any) -> inspect.Type:
    return inspect.type_info(shape)


def _find_fault(value: Any, shape: inspect.Type, path: Path) -> None:
    options = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    fitting = [option for option in options if type(value) in _JSON_TYPES[type(option)][1]]
    if not fitting:
        raise InvalidRecord(f"expected_{_JSON_TYPES[type(options[0])][0]}", {"value": quoted(value)}, path)
    match shape := fitting[0]:
        case inspect.StructType():
            _find_fault_in_object(value, _tagged(value, cast(list[inspect.StructType], fitting), path), path)
        case inspect.DictType():
            for key, item in value.items():
                if isinstance(shape.key_type, inspect.LiteralType) and key not in shape.key_type.values:
                    raise unknown("unknown_key", key, map(str, shape.key_type.values), path, guess=True)
                _find_fault(item, shape.value_type, (*path, key))
        case inspect.TupleType():
            _require_length(value, len(shape.item_types), len(shape.item_types), path)
            for index, item in enumerate(value):
                _find_fault(item, shape.item_types[index], (*path, index))
        case inspect.VarTupleType():
            _require_length(value, shape.min_length or 0, shape.max_length or len(value), path)
            for index, item in enumerate(value):
                _find_fault(item, shape.item_type, (*path, index))
        case inspect.IntType(ge=int(least), le=int(most)) if not least <= value <= most:
            raise InvalidRecord("out_of_range", {"value": quoted(value), "least": least, "most": most}, path)
        case inspect.LiteralType() if value not in shape.values:
            raise unknown("unknown_value", value, map(str, shape.values), path)


def _require_length(items: list[Any], least: int, most: int, path: Path) -> None:
    if not least <= len(items) <= most:
        problem = "too_few" if len(items) < least else "too_many"
        raise InvalidRecord(problem, {"found": len(items), "least": least, "most": most}, path)


def _tagged(value: dict[str, Any], shapes: list[inspect.StructType], path: Path) -> inspect.StructType:
    key = shapes[0].tag_field
    if key is None:
        return shapes[0]
    if key not in value:
        raise InvalidRecord("missing_key", {"name": quoted(key)}, path)
    for shape in shapes:
        if shape.tag == value[key]:
            return shape
    shown = value[key] if isinstance(value[key], str) else quoted(value[key])
    raise unknown("unknown_value", shown, (str(shape.tag) for shape in shapes), (*path, key))


def _find_fault_in_object(value: dict[str, Any], shape: inspect.StructType, path: Path) -> None:
    fields = {field.encode_name: field for field in shape.fields}
    for key in value:
        if key not in fields and key != shape.tag_field:
            raise unknown("unknown_key", key, fields, path, guess=True)
    for key, field in fields.items():
        if key in value:
            _find_fault(value[key], field.type, (*path, key))
        elif field.required:
            raise InvalidRecord("missing_key", {"name": quoted(key)}, path)
    try:
        msgspec.convert(value, shape.cls)
    except msgspec.ValidationError as error:
        if isinstance(fault := error.__cause__, Malformed):
            raise InvalidRecord(fault.problem, path=(*path, *fault.path)) from None
