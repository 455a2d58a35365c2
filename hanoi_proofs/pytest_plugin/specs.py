"""Collects each spec under the folders of the ini option `hanoi_specs` as one test, marked `proofs`."""

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from functools import partial
from itertools import takewhile
from pathlib import Path

import pytest

from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.machine import memory_share
from hanoi_proofs.prover.api import Options, prove_one
from hanoi_proofs.prover.discovery import specs_in
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.workers.pool import Pool
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.publish import terminal

_SPECS = pytest.StashKey[set[Path]]()
_LEMMAS = pytest.StashKey[Lemmas]()
_POOL = pytest.StashKey[Pool]()
_HEADLINE = "hanoi_proofs"


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    config.stash[_SPECS] = set()
    for folder in config.getini("hanoi_specs"):
        try:
            specs = [spec for spec in specs_in(folder) if not _is_ignored(spec, config)]
        except SpecError as error:
            raise pytest.UsageError(f"hanoi_specs: {error}") from None
        config.stash[_SPECS].update(map(_real, specs))
        # Unless paths are given, every folder is collected: a spec that is left out would look like a pass.
        roots = [_real(config.invocation_params.dir / path) for path in config.args]
        if specs and not _has_paths(config) and not any(map(_real(folder).is_relative_to, roots)):
            config.args = [*config.args, os.path.normpath(folder)]


def _has_paths(config: pytest.Config) -> bool:
    return config.args_source is pytest.Config.ArgsSource.ARGS


def _is_ignored(spec: Path, config: pytest.Config) -> bool:
    """By `--ignore` or `--ignore-glob`. As for any test, they do not apply to a path that is given, or above it."""

    def absolute(paths: Iterable[str | Path] | None) -> list[Path]:
        return [Path(os.path.normpath(config.invocation_params.dir / path)) for path in paths or ()]

    given = absolute(argument.partition("::")[0] for argument in config.args if _has_paths(config))
    ignored, globs = absolute(config.getoption("ignore")), absolute(config.getoption("ignore_glob"))
    (path,) = absolute([spec])
    parts = takewhile(lambda part: part not in given and part != config.rootpath, (path, *path.parents))
    return any(part in ignored or any(fnmatch(str(part), str(glob)) for glob in globs) for part in parts)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Enters a folder of specs even if it has a name that pytest skips, such as `build`."""
    if any(map(collection_path.match, config.getini("norecursedirs"))):
        folder = _real(collection_path)
        return False if any(folder in spec.parents for spec in config.stash[_SPECS]) else None
    return None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_spec = file_path.suffix.lower() == ".toml" and _real(file_path) in parent.config.stash[_SPECS]
    return SpecFile.from_parent(parent, path=file_path) if is_spec else None


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        item = SpecItem.from_parent(self, name=self.path.stem)
        item.add_marker("proofs")
        yield item


class SpecItem(pytest.Item):
    def runtest(self) -> None:
        here = Path.cwd()
        path = self.path.relative_to(here) if self.path.is_relative_to(here) else self.path
        memory = memory_share(int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
        work = partial(supervise, pool=self.config.stash.setdefault(_POOL, Pool()))
        result = prove_one(path, Options(), self.config.stash.setdefault(_LEMMAS, Lemmas()), memory, work)
        self.user_properties.append((_HEADLINE, terminal.headline(result)))
        if not result.passed:
            pytest.fail(terminal.describe(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def pytest_runtest_teardown(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    """A worker waits only for another spec, so no other test finds a process that it did not start."""
    if _POOL in item.config.stash and not isinstance(nextitem, SpecItem):
        item.config.stash[_POOL].close()


def pytest_unconfigure(config: pytest.Config) -> None:
    if _POOL in config.stash:
        config.stash[_POOL].close()


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    """A dot does not say what was shown, so each verdict is listed with its range and its claim."""
    reports = [report for outcome in ("passed", "failed") for report in terminalreporter.getreports(outcome)]
    headlines = [
        value for report in reports for key, value in getattr(report, "user_properties", ()) if key == _HEADLINE
    ]
    if headlines and terminalreporter.config.getoption("verbose") >= 0:
        terminalreporter.section("proofs")
        for headline in headlines:
            terminalreporter.line(headline)
