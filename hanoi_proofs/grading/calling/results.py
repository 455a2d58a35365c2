"""Writes Python values as text for the reader of move lists."""

import json
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum


def lines_of(result: object) -> Iterator[str]:
    """A result as text for the reader of move lists: a line for each item that comes singly."""
    for item in _items(result):
        plain = _plain(item)
        yield (plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)) + "\n"


def _items(result: object) -> Iterable[object]:
    """A list stays whole, to be read as one literal, unless its items are lines of text."""
    if isinstance(result, str | Mapping) or not isinstance(result, Iterable):
        return [result]
    if isinstance(result, list | tuple) and not all(isinstance(item, str) and len(item) > 1 for item in result):
        return [result]
    return result


def _plain(item: object) -> object:
    if isinstance(item, Enum):
        return item.name
    if isinstance(item, str | int | float):
        return item
    if hasattr(item, "_asdict"):
        item = item._asdict()
    if hasattr(item, "tolist"):
        return _plain(item.tolist())
    if isinstance(item, Mapping):
        return {str(key): _plain(value) for key, value in item.items()}
    if isinstance(item, Iterable):
        return [_plain(part) for part in item]
    is_unprintable = type(item).__repr__ is object.__repr__ and type(item).__str__ is object.__str__
    return _plain(vars(item)) if is_unprintable and hasattr(item, "__dict__") else str(item)
