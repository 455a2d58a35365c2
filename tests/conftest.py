"""`pytest -m proofs` needs only the package and pytest, so it loads neither Hypothesis nor the tests."""

import gc
import os
import signal
from importlib.util import find_spec

import pytest

pytest_plugins = ["pytester"]


def pytest_addoption(parser):
    parser.addoption("--lean-claims", type=int, default=3, help="how many generated claims are proved in Lean")


def only_proofs(config):
    """Without Hypothesis the tests cannot load, so `-k` and `-m` then choose among the specs."""
    marks = config.getoption("markexpr").strip()
    return marks == "proofs" or (bool(marks or config.getoption("keyword")) and not find_spec("hypothesis"))


def pytest_report_header(config):
    return ["only the specs are collected"] * only_proofs(config)


def pytest_configure(config):
    if not only_proofs(config):
        if not find_spec("hypothesis"):
            raise pytest.UsageError("the tests need the extra 'dev'; to decide only the specs, add -m proofs")
        from hypothesis import HealthCheck, settings

        slow = [HealthCheck.too_slow]
        settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=slow)
        settings.load_profile("seeded")


def pytest_ignore_collect(config):
    return only_proofs(config) or None


def pytest_collection_finish():
    """The collector would otherwise walk the tests and their libraries again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _children_heed_ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and the programs that a test starts would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def shared_workers():
    """The commands that a module runs in this process share workers, as the jobs of one command do."""
    from hanoi_proofs.prover.workers.pool import sharing_workers

    with sharing_workers():
        yield


@pytest.fixture(scope="session", autouse=True)
def _cache_in_the_checkout(pytestconfig):
    """The tests keep Lean's library between runs, and leave the user's own cache alone."""
    os.environ.setdefault("HANOI_CACHE_DIR", str(pytestconfig.rootpath / ".lean_cache"))


@pytest.fixture(scope="session")
def lean():
    """Lean with the built library, as an `InstalledLean`. Processes that run tests side by side share one build."""
    from installed_lean import InstalledLean

    return InstalledLean()
