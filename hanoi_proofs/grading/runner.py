"""Run as a script, this makes one call into a user's Python file. It uses the standard library only.

Usage: runner.py FILE CALL RETURNED. What the call prints goes to standard output, and what it returns to RETURNED.
"""

import importlib.util
import json
import os
import sys
from collections.abc import Coroutine, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from pathlib import Path


def lines_of(result: object) -> Iterator[str]:
    """A result as text for the reader of move lists: a line for each item that comes singly."""
    is_stored = isinstance(result, list | tuple) and not all(isinstance(item, str) and len(item) > 1 for item in result)
    is_whole = is_stored or isinstance(result, str | Mapping) or not isinstance(result, Iterable)
    for item in result if isinstance(result, Iterable) and not is_whole else [result]:
        plain = _plain(item)
        yield (plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)) + "\n"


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


def main(file: str, call: str, returned: str) -> None:
    sys.argv, sys.dont_write_bytecode = [file], True
    sys.path.insert(0, str(Path(file).resolve().parent))
    spec = importlib.util.spec_from_file_location("solver_under_check", file)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # A file often ends with a demonstration, whose moves are not the call's.
    output = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    with suppress(SystemExit):
        spec.loader.exec_module(module)
    sys.stdout.flush()
    os.dup2(output, 1)
    result = eval(compile(call, "<call>", "eval"), vars(module))  # The user's own code, given on their command line.
    if isinstance(result, Coroutine):
        import asyncio

        result = asyncio.run(result)
    with Path(returned).open("w", encoding="utf-8", errors="backslashreplace") as moves:
        moves.writelines(() if result is None else lines_of(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
