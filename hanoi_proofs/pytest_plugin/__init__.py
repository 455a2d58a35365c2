"""Adds the ini option `hanoi_specs` and the marker `proofs` to pytest.

Every run of pytest loads this, in any project and with any version. So the hooks that collect specs, which need a
recent pytest, are loaded only where the option is set.
"""

import pytest

_LEAST_PYTEST = (7, 2)


def pytest_addoption(parser: "pytest.Parser") -> None:
    description = "folders whose .toml files are hanoi-proofs specs"
    if _is_pytest_recent():
        parser.addini("hanoi_specs", description, type="paths")
    else:
        parser.addini("hanoi_specs", description)  # pytest 6 has no type "paths".


def pytest_configure(config: "pytest.Config") -> None:
    config.addinivalue_line("markers", "proofs: a hanoi-proofs spec")
    if not config.getini("hanoi_specs"):
        return
    if not _is_pytest_recent():
        raise pytest.UsageError("hanoi_specs needs pytest 7.2 or later; run: pip install --upgrade pytest")
    config.pluginmanager.import_plugin("hanoi_proofs.pytest_plugin.specs")


def _is_pytest_recent() -> bool:
    version = getattr(pytest, "version_tuple", (6,))  # It came with pytest 7.
    return version >= _LEAST_PYTEST
