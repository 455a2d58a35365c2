"""The examples in the docs are run, and the reference tables are held against the code."""

import doctest
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import typer
from papers import compiled_text
from support import COMMAND, ROOT, cli, decided, program, toml
from typer.testing import CliRunner

import hanoi_proofs
from hanoi_proofs.claims.files.schema import PuzzleTable, SpecFile
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.cli import app
from hanoi_proofs.solvers import SOLVERS

pytestmark = pytest.mark.usefixtures("shared_workers")

PAGES = {page.name: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXT = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}
# Only a process of its own shows a missing import. Other tests start one for the commands that these pages lack.
AS_PROCESSES = ("README.md", "tutorial.md", "citing.md", "teaching.md")
TESTED_APART = ("citing.md", "lean.md")
BLOCK = re.compile(r"^```(toml|console|pycon|python|text|latex)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def without_times(text):
    return re.sub(r"\d+\.\d s", "some s", text)


def run(command, is_own_process):
    """What it prints. As in a shell, `> FILE` takes its standard output."""
    command, _, file = command.partition(" > ") if re.search(r" > [\w.]+$", command) else (command, "", "")
    name, *arguments = shlex.split(command)
    start = {"hanoi-proofs": COMMAND, "pytest": [*COMMAND[:2], "pytest"]}.get(name) or [program(name)]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    if name == "hanoi-proofs" and not is_own_process:
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        done = subprocess.CompletedProcess(arguments, result.exit_code, result.output)
    else:
        done = subprocess.run([*start, *arguments], text=True, errors="replace", **streams)
    if file or name not in ("hanoi-proofs", "pytest"):
        assert done.returncode == 0, done.stdout
    if file:
        Path(file).write_text(done.stdout, encoding="utf-8")
    return "" if file else done.stdout


@pytest.mark.parametrize("name", [name for name in PAGES if BLOCK.search(TEXT[name]) and name not in TESTED_APART])
def test_the_examples_do_as_the_page_says(name, tmp_path, monkeypatch):
    follow(name, tmp_path, monkeypatch)


def test_the_examples_of_lean_do_as_the_page_says(lean, tmp_path, monkeypatch):
    follow("lean.md", tmp_path, monkeypatch)


def test_the_readmes_lean_statement_is_the_one_that_its_spec_exports(tmp_path):
    (tmp_path / "mine.toml").write_text(BLOCK.search(TEXT["README.md"])[2], encoding="utf-8")
    (outcome,) = hanoi_proofs.export(tmp_path / "mine.toml", out=tmp_path / "lean")
    assert f"```lean\n{outcome.statement}\n```" in TEXT["README.md"]


def test_the_docs_lead_from_a_new_conjecture_to_a_compiled_paper(tmp_path, monkeypatch):
    assert "(docs/citing.md#a-paper)" in TEXT["README.md"]
    assert not list((ROOT / "specs").rglob("nearest.toml"))
    follow("citing.md", tmp_path, monkeypatch)
    text = compiled_text(tmp_path / "paper.pdf")
    for piece in (
        "Theorem1(“Everystateisatmost2n−1−1movesfromsometower”)Provedforeveryn≥1:all(min(distance(s,",
        "Theorem1wasprovedbymachine[1].Figure1shows",
        "themostmovestothenearesttower",  # The figure's legend.
        "References[1]Provedforeveryn≥1:all(min(distance(s,",
    ):
        assert piece in text
    assert "Overfull" not in (tmp_path / "paper.log").read_text(errors="replace")


def follow(name, tmp_path, monkeypatch):
    """A TOML, Python, LaTeX or text block begins with its file's name. A spec that no command names must pass."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "specs", "specs")
    for language, block in BLOCK.findall(TEXT[name]):
        if language == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
                pair = without_times(expected), without_times(printed := run(command, name in AS_PROCESSES))
                assert doctest.OutputChecker().check_output(*pair, doctest.ELLIPSIS), f"{command}\n{printed}"
        elif language == "pycon":
            outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, name, name, 0))
            assert outcome.attempted > outcome.failed == 0
        else:
            head, _, rest = block.partition("\n")
            (path := tmp_path / (file := head[2:])).parent.mkdir(exist_ok=True)
            path.write_text(rest if language == "text" else block, encoding="utf-8")
            is_named = re.search(rf"^\$ .*{re.escape(file)}", TEXT[name], re.MULTILINE)
            if language not in ("text", "latex") and file != "pyproject.toml" and not is_named:
                assert hanoi_proofs.prove(file).passed


@pytest.mark.parametrize("word", WORDS.values(), ids=list(WORDS))
def test_the_vocabulary_has_each_words_own_line(word):
    usage = ", ".join(f"`{form}`" for form in word.usage.split(" or "))
    assert f"| {usage} | {word.doc} |" in TEXT["specs.md"]


EDGES = re.findall(r"^\| [^|`]+ \| `([^`]+)` \| `([^`]+)` \|$", TEXT["automata.md"], re.MULTILINE)


@pytest.mark.parametrize(("inside", "outside"), EDGES)
def test_each_edge_of_the_fragment_is_where_the_page_says(inside, outside):
    assert [decided(toml(claim, "1.."), "automata").verdict for claim in (inside, outside)] == ["proved", "unknown"]
    assert decided(toml(outside, "1..4"), "search").verdict == "proved"


def test_every_key_solver_command_and_option_is_documented():
    assert [
        key
        for key in (*SpecFile.model_fields, *PuzzleTable.model_fields)
        if not re.search(rf"\| `.*\b{key}\b", TEXT["specs.md"])
    ] == []
    assert [name for name in SOLVERS if f"| `{name}` |" not in TEXT["solvers.md"]] == []
    for name, command in typer.main.get_command(app).commands.items():
        assert f"## `{name}`" in TEXT["commands.md"]
        parameters = [x for part in (command, *getattr(command, "commands", {}).values()) for x in part.params]
        flags = [flag for parameter in parameters for flag in parameter.opts if flag.startswith("--")]
        assert [flag for flag in flags if f"`{flag}" not in TEXT["commands.md"]] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files_and_to_their_headings(name):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", TEXT[name]):
        path = PAGES[name].parent / target if target else PAGES[name]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], target


def test_the_readmes_picture_is_what_draw_gives(tmp_path):
    cli("draw", "graph", "--disks", 4, "--tower-paths", "--mark", "<a:[1,3], c:[2,4]>", "--out", tmp_path / "new.svg")
    assert (tmp_path / "new.svg").read_text() == (ROOT / "docs/off_path_state.svg").read_text()


def test_the_citation_file_has_this_version():
    assert f"\nversion: {hanoi_proofs.__version__}\n" in (ROOT / "CITATION.cff").read_text()
