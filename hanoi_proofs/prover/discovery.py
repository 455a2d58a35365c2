"""Finds spec files and certificates."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from hanoi_proofs.claims.source import Problem, SpecError

_SETTINGS = ("pyproject.toml", "lakefile.toml")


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
    yield from (x for x in entries if x.suffix.lower() == ".toml" and x.name not in _SETTINGS and x not in folders)
    for inner in folders:
        yield from _walk(inner, above | {real})


def find_specs(paths: Iterable[Path]) -> list[Path]:
    return list(dict.fromkeys(spec for path in paths for spec in (specs_in(path) if path.is_dir() else [path])))


def is_certificate_name(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def find_specs_and_certificates(paths: Iterable[Path]) -> list[Path]:
    """As `find_specs`, but a folder with no spec stands for the certificates that lie directly in it."""
    found = []
    for path in paths:
        certificates = []
        if path.is_dir() and not any(_walk(path, set())):
            certificates = [x for x in sorted(path.iterdir()) if is_certificate_name(x) and not x.name.startswith(".")]
        found += certificates or find_specs([path])
    return list(dict.fromkeys(found))
