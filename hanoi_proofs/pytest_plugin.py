"""Collects each spec under the folders of the ini option `hanoi_specs` as one test, marked `proofs`.

pytest loads this in every run, so the prover is imported only where there are specs.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

_SPECS = pytest.StashKey[set[Path]]()
_HEADLINE = "hanoi_proofs"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("hanoi_specs", "folders whose .toml files are hanoi-proofs specs", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "proofs: a hanoi-proofs spec")
    config.stash[_SPECS] = set()
    for named in config.getini("hanoi_specs"):
        from hanoi_proofs.claims.source import SpecError
        from hanoi_proofs.prover.discovery import specs_in

        folder = Path(os.path.normpath(named))
        try:
            config.stash[_SPECS].update(specs_in(folder))
        except SpecError as error:
            raise pytest.UsageError(f"hanoi_specs: {error}") from None
        # `testpaths` need not repeat the folders: a spec that is silently left out would look like a pass.
        is_collected = any(folder.is_relative_to(config.invocation_params.dir / path) for path in config.args)
        if config.args_source is pytest.Config.ArgsSource.TESTPATHS and not is_collected:
            config.args = [*config.args, str(folder)]


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Enters a folder of specs even if it has a name that pytest skips, such as `build`."""
    is_skipped = any(map(collection_path.match, config.getini("norecursedirs")))
    return False if is_skipped and any(collection_path in spec.parents for spec in config.stash[_SPECS]) else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return SpecFile.from_parent(parent, path=file_path) if file_path in parent.config.stash[_SPECS] else None


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        item = SpecItem.from_parent(self, name=self.path.stem)
        item.add_marker("proofs")
        yield item


class SpecItem(pytest.Item):
    def runtest(self) -> None:
        from hanoi_proofs.prover.api import prove
        from hanoi_proofs.publish import terminal

        here = Path.cwd()
        result = prove(self.path.relative_to(here) if self.path.is_relative_to(here) else self.path)
        self.user_properties.append((_HEADLINE, terminal.headline(result)))
        if not result.passed:
            pytest.fail(terminal.describe(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    """A dot does not say what was shown, so each verdict is listed with its range."""
    reports = [report for outcome in ("passed", "failed") for report in terminalreporter.getreports(outcome)]
    headlines = [
        value for report in reports for key, value in getattr(report, "user_properties", ()) if key == _HEADLINE
    ]
    if headlines and terminalreporter.config.get_verbosity() >= 0:
        terminalreporter.section("proofs")
        for headline in headlines:
            terminalreporter.line(headline)
