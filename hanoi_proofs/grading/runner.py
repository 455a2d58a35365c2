"""Run as a script, this makes calls into a user's Python file or module. It uses the standard library only.

Usage: runner.py TARGET [CALL FOLDER]. What a call prints goes to FOLDER/out, and what it returns to FOLDER/returned.
Without a call, each line of standard input has [CALL, FOLDER] as JSON, and is answered with an empty line.
"""

import importlib.util
import json
import os
import sys
from collections.abc import Coroutine, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType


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


def _load(target: str) -> ModuleType:
    if not target.endswith(".py"):
        return importlib.import_module(target)
    path = Path(target).resolve()
    # Its package is imported only if the file asks for it.
    spec = importlib.util.spec_from_file_location(".".join([*_packages(path), "solver_under_check"]), path)
    assert spec
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(_compiled(path), vars(module))
    return module


@cache
def _compiled(path: Path) -> CodeType:
    return compile(path.read_bytes(), path, "exec")


@cache
def _packages(path: Path) -> list[str]:
    """The packages that a file is in, outermost first. With a relative import, its folder is one in any case."""
    names = [folder.name for folder in takewhile(lambda folder: (folder / "__init__.py").exists(), path.parents)]
    return names[::-1] or [path.parent.name] * (b"from ." in path.read_bytes())


def _redirect(descriptor: int, path: str | Path) -> None:
    with Path(path).open("wb" if descriptor else "rb") as file:
        os.dup2(file.fileno(), descriptor)


def _call(target: str, call: str, folder: str) -> None:
    # A file often ends with a demonstration, whose moves are not the call's.
    _redirect(1, os.devnull)
    module = None
    with suppress(SystemExit):
        module = _load(target)
    module = module or next((x for name, x in sys.modules.items() if name.endswith("solver_under_check")), None)
    if module is None:
        sys.exit(f"the module {target} exits while it is imported; give it as a file")
    sys.stdout.flush()
    _redirect(1, Path(folder, "out"))
    result = eval(compile(call, "<call>", "eval"), vars(module))  # The user's own code, given on their command line.
    if isinstance(result, Coroutine):
        import asyncio

        result = asyncio.run(result)
    with Path(folder, "returned").open("w", encoding="utf-8", errors="backslashreplace") as moves:
        moves.writelines(() if result is None else lines_of(result))


def _serve(target: str) -> None:
    """Before each call the user's own modules are forgotten, so that it finds nothing left by the one before."""
    jobs, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    known, libraries = set(sys.modules), (sys.prefix, sys.base_prefix)
    for call, folder in map(json.loads, jobs):
        for name in sys.modules.keys() - known:
            origin = getattr(sys.modules[name], "__file__", None) or sys.prefix
            if not origin.startswith(libraries) or name.split(".")[0] == target.split(".")[0] or "_under_check" in name:
                del sys.modules[name]
        _redirect(0, Path(folder, "in"))
        _redirect(2, Path(folder, "errors"))
        sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
        _call(target, call, folder)
        for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
            stream.flush()
            _redirect(descriptor, os.devnull)
        print(file=replies, flush=True)


def main(target: str, *job: str) -> None:
    sys.argv, sys.dont_write_bytecode = [target], True
    path = Path(target).resolve()
    folders = [path.parent, path.parents[len(_packages(path))]] if target.endswith(".py") else [Path.cwd()]
    sys.path[:0] = map(str, dict.fromkeys(folders))
    if job:
        _call(target, *job)
    else:
        _serve(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
