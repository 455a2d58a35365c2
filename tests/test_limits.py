"""The files are laid out as the Linux kernel's documentation of control groups describes them."""

from types import SimpleNamespace

import psutil
import pytest

from hanoi_proofs import limits


def version_2(folder, limit, used=300):
    files = {"max": limit, "current": used, "stat": "anon 200\ninactive_file 100"}
    return {f"{folder}/memory.{name}": text for name, text in files.items()}


def version_1(folder, limit):
    files = {"limit_in_bytes": limit, "usage_in_bytes": 300, "stat": "inactive_file 0\ntotal_inactive_file 100"}
    return {f"memory/{folder}/memory.{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("own", "files", "free"),
    [
        (None, {}, 10_000),
        ("0::/", version_2(".", "max"), 10_000),
        ("0::/", version_2(".", 1200), 1000),
        ("0::/", version_2(".", 1200, used=2000), 0),
        ("0::/jobs/7", version_2("jobs/7", 1200) | version_2("jobs/8", 700), 1000),
        ("0::/jobs/7", version_2("jobs/7", "max") | version_2("jobs", 700), 500),
        ("5:cpu:/other\n4:memory:/slurm/7", version_1("slurm/7", 1200) | version_1("other", 700), 1000),
        ("4:memory:/docker/abc", version_1(".", 1200), 1000),
        ("4:memory:/", version_1(".", 2**63 - 4096), 10_000),
    ],
)
def test_free_memory_is_within_the_limit_of_each_group_that_holds_the_process(own, files, free, tmp_path, monkeypatch):
    for name, text in (files | ({"own": own} if own else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(limits, "GROUPS", tmp_path)
    monkeypatch.setattr(limits, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10_000))
    assert limits.free_memory() == free * 4 // 5
