"""Makes calls into a user's Python file or module, as the main program of a process.

Its arguments are TARGET [CALL FOLDER]. Without a call, each line of standard input has [CALL, FOLDER] as JSON, and is
answered with an empty line.
"""

import importlib.util
import json
import os
import sys
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType

from hanoi_proofs.grading.calling.arguments import Arguments
from hanoi_proofs.grading.calling.results import lines_of
from hanoi_proofs.grading.calling.watcher import Watcher

WATCH = "_stacks_under_check"  # A call passes its stacks through the function of this name to have them watched.


def is_users_file(name: str) -> bool:
    """Whether it is Python code of the user's own, and not of Python, of an installed library or of this package."""
    is_installed = "site-packages" in name or "dist-packages" in name
    known_folders = (Path(os.__file__).parent, Path(__file__).parent)
    return name.endswith(".py") and not is_installed and not any(map(Path(name).is_relative_to, known_folders))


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
    if not names and b"from ." in path.read_bytes():
        return [path.parent.name]
    return names[::-1]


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
    _observe(call, module, Path(folder))


def _observe(call: str, module: ModuleType, folder: Path) -> None:
    """Makes the call, and writes down each way in which it may have shown its moves."""
    arguments = Arguments()
    with (folder / "moved").open("w") as moved:
        watcher = Watcher(moved)
        vars(module)[WATCH] = watcher.watch
        try:
            result = arguments.evaluate(call, vars(module))
            if isinstance(result, Coroutine):
                import asyncio

                result = asyncio.run(result)
            _write(folder / "returned", () if result is None else lines_of(result))
        finally:  # A program may end with `sys.exit(0)`.
            _write(folder / "watched.json", [json.dumps(watcher.stop())])
            _write(folder / "names.json", [json.dumps(arguments.names)])
            if appended := arguments.appended():
                _write(folder / "appended", lines_of(appended))


def _write(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace") as file:
        file.writelines(lines)


def _serve(target: str) -> None:
    """Before each call the user's own modules are forgotten, so that it finds nothing left by the one before."""
    jobs, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    known = set(sys.modules)
    for call, folder in map(json.loads, jobs):
        for name in sys.modules.keys() - known:
            origin = getattr(sys.modules[name], "__file__", None)
            is_target = name.split(".")[0] == target.split(".")[0] or "_under_check" in name
            if is_target or (origin and is_users_file(origin)):
                del sys.modules[name]
        _redirect(0, Path(folder, "in"))
        _redirect(2, Path(folder, "errors"))
        sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
        _call(target, call, folder)
        for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
            stream.flush()
            _redirect(descriptor, os.devnull)
        print(file=replies, flush=True)


def folders_of(target: str) -> list[Path]:
    """The folders in which the user's code finds its modules, before those of Python."""
    path = Path(target).resolve()
    return [path.parent, path.parents[len(_packages(path))]] if target.endswith(".py") else [Path.cwd()]


def main(target: str, *job: str) -> None:
    sys.argv, sys.dont_write_bytecode = [target], True
    sys.path[:0] = map(str, dict.fromkeys(folders_of(target)))
    if job:
        _call(target, *job)
    else:
        _serve(target)
