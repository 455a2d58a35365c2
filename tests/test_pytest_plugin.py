import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import OPTIMAL, ROOT, toml


@pytest.fixture
def project(pytester):
    pytester.makeini("[pytest]\nhanoi_specs = conjectures\ntestpaths = tests")
    pytester.makepyfile(**{"tests/test_other": "def test_other(): assert 1 + 1 == 2"})
    pytester.makefile(".toml", **{"conjectures/build/true": toml(OPTIMAL), "tests/settings": "not = a spec"})
    return pytester


def test_dropping_a_file_into_the_folder_adds_a_proof_and_other_toml_is_left_alone(project):
    result = project.runpytest_subprocess("-m", "proofs", "--strict-markers")
    result.assert_outcomes(passed=1, deselected=1)
    result.stdout.fnmatch_lines(["PROVED   true    n = 1..3", f"  claim: {OPTIMAL}"], consecutive=True)
    project.runpytest_subprocess(".").assert_outcomes(passed=2)


@pytest.mark.parametrize(
    ("claim", "shown"),
    [
        ("all(distance(s, tower(c)) < 2^n - 1 for s in states)", "  s = <a:[1]>"),
        ("all([])", "VACUOUS"),
        ("2^2^99 > 0", "UNKNOWN"),
        ("n = 1", "conjectures/new.toml:1:12: error:"),
    ],
)
def test_a_spec_that_does_not_pass_shows_why_and_no_traceback(project, claim, shown):
    project.makefile(".toml", **{"conjectures/new": toml(claim)})
    result = project.runpytest_inprocess("-m", "proofs")
    result.assert_outcomes(passed=1, failed=1)
    assert shown in result.stdout.str()
    assert "hanoi_proofs/" not in result.stdout.str()


def test_a_folder_with_no_specs_is_an_error(project):
    result = project.runpytest_inprocess("-o", "hanoi_specs=conjecturs")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert "no such folder" in result.stderr.str()


def test_without_the_option_no_toml_is_collected(project):
    project.makeini("[pytest]")
    project.runpytest_inprocess().assert_outcomes(passed=1)


def test_specs_behind_a_link_or_outside_the_project_are_not_skipped(pytester, monkeypatch):
    pytester.makefile(
        ".toml", **{"outside/one": toml("False"), "linked/two": toml("False"), "p/specs/three": toml("True")}
    )
    pytester.makefile(".ini", **{"p/pytest": "[pytest]\nhanoi_specs = specs ../outside"})
    (pytester.path / "p/specs/more").symlink_to(pytester.path / "linked")
    monkeypatch.chdir("p")
    pytester.runpytest_subprocess("-m", "proofs").assert_outcomes(passed=1, failed=2)


def test_under_xdist_each_spec_runs_once_with_a_share_of_the_memory(project):
    large = "distance(tower(a), tower(c)) > 0"
    project.makefile(".toml", **{"conjectures/false": toml("n < 3"), "conjectures/large": toml(large, 99)})
    project.makeconftest("from hanoi_proofs import machine\nmachine.shared_memory = lambda: 10**9")
    result = project.runpytest_subprocess("-m", "proofs", "-n", "2")
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines_random(["PROVED   true    n = 1..3", "REFUTED  false    False: the smallest *3 disks*"])
    project.makefile(".toml", **{"conjectures/large": toml(large, 99, "[puzzle]\npegs = 4")})
    project.runpytest_subprocess("-k", "large", "-n", "2").stdout.fnmatch_lines(["*and 0.2 GB is free for it*"])


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        (["--ignore=conjectures"], []),
        (["--ignore=conjectures/build"], ["other"]),
        ([".", "--ignore=conjectures/build"], ["other"]),
        (["--ignore=conjectures/other.toml"], ["true"]),
        (["--ignore-glob=conj*"], []),
        (["--ignore-glob=*/build"], ["other"]),
        (["conjectures/build", "--ignore=conjectures"], ["true"]),
    ],
)
def test_what_is_ignored_is_not_collected(project, arguments, left):
    project.makefile(".toml", **{"conjectures/other": toml("True")})
    items, _ = project.inline_genitems("-m", "proofs", *arguments)
    assert [item.name for item in items if item.path.suffix == ".toml"] == left


def test_k_selects_the_shipped_specs_without_hypothesis(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    # A plugin that hides the package: in `sys.modules`, None stands for one that is not installed.
    pytester.makepyfile(without="import sys\nsys.modules['hypothesis'] = None")
    monkeypatch.setenv("PYTHONPATH", str(pytester.path), prepend=os.pathsep)
    plugins = ["-p", "without", "-p", "hanoi_proofs.pytest_plugin", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *plugins, "--collect-only"]
    monkeypatch.chdir(ROOT)
    chosen = pytester.run(*command, "-q", "-k", "off_path_state")
    assert (chosen.ret, chosen.outlines[0]) == (0, "specs/off_path_state.toml::off_path_state")
    assert pytester.run(*command).ret == pytest.ExitCode.USAGE_ERROR


@pytest.fixture
def socket_workers(project):
    """The options for two of xdist's socket workers, on the loopback address."""
    serve = (
        "from execnet.script.socketserver import *; from execnet.gateway_base import get_execmodel\n"
        "import execnet.script.socketserver as server; server.execmodel = get_execmodel('thread')\n"
        "listener = bind_and_listen('127.0.0.1:0', server.execmodel)\n"
        "print(listener.getsockname()[1], flush=True); startserver(listener)"
    )
    with ExitStack() as stack:
        options = []
        for _ in range(2):
            server = stack.enter_context(subprocess.Popen([sys.executable, "-c", serve], stdout=subprocess.PIPE))
            stack.callback(server.kill)
            options += ["--tx", f"socket=127.0.0.1:{int(server.stdout.readline())}//chdir={project.path}"]
        yield options


def test_specs_run_once_each_on_socket_workers(project, socket_workers):
    project.makefile(".toml", **{"conjectures/false": toml("n < 3"), "conjectures/more": toml("n > 0")})
    result = project.runpytest_subprocess("-m", "proofs", "-v", "-d", *socket_workers, timeout=120)
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines_random(
        ["[[]gw0[]]*ED *", "[[]gw1[]]*ED *", "PROVED   true    n = 1..3", "REFUTED  false *"]
    )


@pytest.mark.parametrize("ageing", ["pytest.version_tuple = (7, 1, 3)", "del pytest.version_tuple, pytest.StashKey"])
def test_an_old_pytest_is_refused_only_where_there_are_specs(project, ageing, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    project.makepyfile(old=f"import pytest\n{ageing}")
    plugins = ["-p", "old", "-p", "hanoi_proofs.pytest_plugin"]
    project.runpytest_subprocess(*plugins).stderr.fnmatch_lines(["*hanoi_specs needs pytest 7.2 or later*"])
    project.makeini("[pytest]")
    project.runpytest_subprocess(*plugins).assert_outcomes(passed=1)
