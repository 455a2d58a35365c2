"""The files are laid out as the Linux kernel's documentation of control groups describes them."""

import json
import os
import resource
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from support import OPTIMAL, cli, invoke, records, toml

from hanoi_proofs import machine

GIB = 2**30


def version_2(folder, limit, used=300):
    files = {"max": limit, "current": used, "stat": "anon 150\nshmem 50\nactive_file 70\ninactive_file 30"}
    return {f"{folder}/memory.{name}": text for name, text in files.items()}


def version_1(folder, limit):
    stat = "active_file 0\ninactive_file 0\ntotal_active_file 70\ntotal_inactive_file 30"
    files = {"limit_in_bytes": limit, "usage_in_bytes": 300, "stat": stat}
    return {f"memory/{folder}/memory.{name}": text for name, text in files.items()}


def quota_1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100_000}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Makes this a host with 16 cores. `own` is the process's list of groups, and `files` are those of the groups."""

    def make(own, files, available=64 * GIB):
        for name, text in (files | ({"own": own} if own else {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        monkeypatch.setattr(machine, "GROUPS", tmp_path)
        monkeypatch.setattr(machine, "OWN_GROUPS", tmp_path / "own")
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=available))
        monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(16))

    return make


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
def test_free_memory_is_within_the_limit_of_each_group_that_holds_the_process(own, files, free, host):
    host(own, files, available=10_000)
    assert machine.free_memory() == free * 4 // 5


@pytest.mark.parametrize(
    ("own", "files", "cores"),
    [
        (None, {}, 16),
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "75000 50000"}, 2),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/pod/app", {"pod/cpu.max": "300000 100000", "pod/app/cpu.max": "max 100000"}, 3),
        ("2:cpu,cpuacct:/docker/abc", quota_1("cpu,cpuacct", 200_000), 2),
        ("3:cpuset:/x\n2:cpu,cpuacct:/y", quota_1("cpu/x", 100_000) | quota_1("cpu/y", 400_000), 4),
        ("2:cpu:/", quota_1("cpu", -1), 16),
    ],
)
def test_the_cores_and_the_jobs_are_within_the_quota_of_each_group(own, files, cores, host):
    host(own, files)
    assert (machine.cores(), machine.default_jobs()) == (cores, cores)


@pytest.mark.parametrize(("memory", "jobs"), [(GIB // 4, 1), (GIB, 2), (4 * GIB, 11), (32 * GIB, 16)])
def test_there_are_no_more_jobs_than_have_enough_memory(memory, jobs, host):
    host("0::/", version_2(".", memory))
    assert machine.default_jobs() == jobs


@pytest.mark.parametrize("quota", ["200000 100000", "max 100000"])
def test_many_specs_are_proved_in_a_small_container_on_a_large_host(quota, host, tmp_path):
    host("0::/", version_2(".", GIB) | {"cpu.max": quota})
    for number in range(16):
        (tmp_path / f"{number}.toml").write_text(toml(OPTIMAL))
    assert [row["verdict"] for row in records(invoke("prove", tmp_path, "--json"))] == ["proved"] * 16


def limited(kind, size):
    return partial(resource.setrlimit, kind, (size, size))


@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA], ids=["ulimit -v", "ulimit -d"])
def test_each_process_has_a_resource_limit_of_its_own(kind):
    script = "from hanoi_proofs import machine; print(machine.free_memory(), machine.memory_share(2))"
    printed = subprocess.check_output([sys.executable, "-c", script], preexec_fn=limited(kind, GIB // 4))
    alone, shared = map(int, printed.split())
    assert GIB // 8 < shared <= alone < GIB // 4


@pytest.mark.parametrize(
    ("command", "size", "code", "said"),
    [
        ("solve --disks 13 --count", 2 * GIB, 0, "97"),  # OEIS A007664
        ("solve --disks 18 --count", 2 * GIB, 3, "a search of 18 disks would need"),
        ("solve --disks 13 --count", GIB * 2 // 5, 3, "a search of 13 disks would need"),
        ("compare frame_stewart --disks 18 --from a", 2 * GIB, 3, "a search of 18 disks would need"),
    ],
)
def test_a_search_keeps_within_a_limit_on_addresses(command, size, code, said):
    done = cli(*command.split(), "--pegs", 4, preexec_fn=limited(resource.RLIMIT_AS, size))
    assert done.returncode == code
    assert said in done.stdout + done.stderr


def test_a_record_whose_optimum_needs_too_much_memory_is_judged_without_it(tmp_path):
    replies = [{"n": 1, "reply": "1 a->d"}, {"n": 18, "reply": "1 a->b"}, {"n": 1, "reply": "1 a->d"}]
    path = tmp_path / "replies.jsonl"
    path.write_text("\n".join(json.dumps(reply) for reply in replies))
    options = ["--pegs", 4, "--text-field", "reply", "--disks-field", "n", "--json"]
    done = cli("check", path, *options, preexec_fn=limited(resource.RLIMIT_AS, 2 * GIB))
    judged = [(row["verdict"], row["optimum"]) for row in records(done)]
    assert judged == [("optimal", "1"), ("unfinished", None), ("optimal", "1")]
