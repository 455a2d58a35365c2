"""The library is built once, and a build that is unfinished or damaged is never used. A tiny library stands for it."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from support import MEMORY, program

from hanoi_proofs.lean import caching, project
from hanoi_proofs.lean.toolchain import Toolchain, find_toolchain
from hanoi_proofs.limits import OutOfReach

UNCHECKED = """\
import Lean.Elab.Command
set_option debug.skipKernelTC true
open Lean in
run_meta addDecl <| .thmDecl { name := `cheat, levelParams := [], type := mkConst ``False, value := mkConst ``trivial }
"""


@pytest.fixture(scope="module")
def toolchain():
    program("lake")
    return find_toolchain(600)


@pytest.fixture
def sources(monkeypatch):
    files = {name: text for name, text in project.library_files().items() if not name.endswith(".lean")}
    files["Hanoi/Small.lean"] = "theorem small : 1 = 1 := rfl\n"
    monkeypatch.setattr(caching, "library_files", lambda: files)
    return files


@pytest.fixture
def programs_run(monkeypatch):
    names = []
    run = Toolchain.run

    def recorded(self, command, *rest):
        names.append(command[0])
        return run(self, command, *rest)

    monkeypatch.setattr(Toolchain, "run", recorded)
    return names


@pytest.fixture
def build(toolchain, sources, tmp_path):
    return lambda: caching.built_library(toolchain, tmp_path, MEMORY)


def test_runs_at_the_same_time_and_later_ones_share_one_build(build, programs_run):
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda _: build(), range(2))
    assert first == second == build()
    assert (first / "Hanoi/Small.olean").is_file()
    assert programs_run == ["lake", "leanchecker"]


def test_another_text_or_another_lean_has_its_own_build(build, sources, toolchain, tmp_path):
    first = build()
    sources["Hanoi/Small.lean"] = "theorem different : 2 = 2 := rfl\n"
    second = build()
    third = caching.built_library(replace(toolchain, build="another commit"), tmp_path, MEMORY)
    assert len({first, second, third}) == 3
    assert b"different" in (second / "Hanoi/Small.olean").read_bytes()
    assert b"different" not in (first / "Hanoi/Small.olean").read_bytes()


def test_a_damaged_module_is_built_again(build):
    module = build() / "Hanoi/Small.olean"
    sound = module.read_bytes()
    module.unlink()
    module.write_bytes(sound[:100])
    assert (build() / "Hanoi/Small.olean").read_bytes() == sound


def test_a_build_that_was_interrupted_before_its_check_is_checked_by_the_next_run(build, programs_run, monkeypatch):
    run = Toolchain.run

    def interrupted(self, command, *rest):
        if command[0] == "leanchecker":
            raise KeyboardInterrupt
        return run(self, command, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Toolchain, "run", interrupted)
        with pytest.raises(KeyboardInterrupt):
            build()
    build()
    assert programs_run == ["lake", "lake", "leanchecker"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("theorem wrong : 1 = 2 := rfl", "could not build its library: error"), (UNCHECKED, "leanchecker did not accept")],
    ids=["an error", "the kernel switched off"],
)
def test_a_library_with_a_false_theorem_is_not_kept(build, sources, tmp_path, text, reason):
    sources["Hanoi/Small.lean"] = text
    with pytest.raises(OutOfReach, match=reason):
        build()
    assert list(tmp_path.rglob("*.olean")) == []


def test_a_cache_that_cannot_be_written_is_named_with_the_way_out(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OutOfReach, match=r"cannot be built in .*file: .*set HANOI_CACHE_DIR"):
        caching.built_library(Toolchain(tmp_path, "4", "no Lean"), tmp_path / "file", MEMORY)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have their own folders")
def test_the_cache_is_the_chosen_folder_or_else_among_the_users_caches(monkeypatch, tmp_path):
    monkeypatch.setenv("HANOI_CACHE_DIR", str(tmp_path / "chosen"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert caching.cache_folder() == tmp_path / "chosen"
    monkeypatch.delenv("HANOI_CACHE_DIR")
    assert caching.cache_folder() == tmp_path / "caches/hanoi-proofs"
    monkeypatch.delenv("XDG_CACHE_HOME")
    assert caching.cache_folder() == tmp_path / ".cache/hanoi-proofs"
