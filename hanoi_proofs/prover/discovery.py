"""Finds spec files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from hanoi_proofs.claims.source import Problem, SpecError


def bundled_specs() -> Path:
    """The folder of the specs that ship with the tool: in the wheel, or else in the checkout."""
    package = Path(__file__).parents[1]
    return package / "specs" if (package / "specs").is_dir() else package.parent / "specs"


def specs_in(folder: Path) -> list[Path]:
    """Finding none is an error: a run that decides nothing must not pass."""
    hint = "`hanoi-proofs new NAME` writes a spec to start from"
    if not folder.is_dir():
        raise SpecError(Problem(str(folder), "there is no such folder", hint=hint))
    if not (found := list(_walk(folder, set()))):
        raise SpecError(Problem(str(folder), "there is no .toml spec in this folder", hint=hint))
    return found


def _walk(folder: Path, above: set[Path]) -> Iterator[Path]:
    """Every TOML file is a spec, but for hidden files and a project's own settings. Links are followed."""
    if (real := folder.resolve()) in above:
        return
    try:
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise SpecError(Problem(str(folder), f"cannot read the folder: {error.strerror}")) from None
    folders = [path for path in entries if path.is_dir()]
    yield from (x for x in entries if x.suffix.lower() == ".toml" and x.name != "pyproject.toml" and x not in folders)
    for inner in folders:
        yield from _walk(inner, above | {real})


def find_specs(paths: Iterable[Path]) -> list[Path]:
    return list(dict.fromkeys(spec for path in paths for spec in (specs_in(path) if path.is_dir() else [path])))
