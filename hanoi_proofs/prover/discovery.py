"""Finds spec files."""

from collections.abc import Iterable
from pathlib import Path

from hanoi_proofs.claims.source import Problem, SpecError


def bundled_specs() -> Path:
    """The folder of the specs that ship with the tool: in the wheel, or else in the checkout."""
    package = Path(__file__).parents[1]
    return package / "specs" if (package / "specs").is_dir() else package.parent / "specs"


def is_spec_within(path: Path, folder: Path) -> bool:
    """Every TOML file under a folder of specs is one, but for hidden files and a project's own settings."""
    return (
        path.suffix.lower() == ".toml"
        and path.name != "pyproject.toml"
        and path.is_relative_to(folder)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def specs_in(folder: Path) -> list[Path]:
    """Finding none is an error: a run that decides nothing must not pass."""
    found = [path for path in folder.rglob("*") if is_spec_within(path, folder) and not path.is_dir()]
    if not found:
        message = "there is no .toml spec in this folder" if folder.is_dir() else "there is no such folder"
        raise SpecError(Problem(str(folder), message, hint="`hanoi-proofs new NAME` writes a spec to start from"))
    return sorted(found, key=lambda path: (path.parent.parts, path.name))


def find_specs(paths: Iterable[Path]) -> list[Path]:
    return list(dict.fromkeys(spec for path in paths for spec in (specs_in(path) if path.is_dir() else [path])))
