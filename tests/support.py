"""Ways to drive the tool that many tests share."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import chdir, suppress
from itertools import combinations, permutations
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.files.decoding import decode
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.loading import read_spec
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import Definition
from hanoi_proofs.cli import app
from hanoi_proofs.finite.evaluator import FiniteEvaluator
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.prover.api import Options, prove_one
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.workers.worker import perform
from hanoi_proofs.puzzle import CLASSIC, Puzzle

ROOT = Path(__file__).parents[1]
LEMMAS = Lemmas()
MEMORY = 2 * 10**9
COMMAND = [sys.executable, "-m", "hanoi_proofs"]
OPTIMAL = "distance(tower(a), tower(c)) == 2^n - 1"
ENDLESS = "all(k * k >= 0 for k in range(10^15))"


def _move_graphs():
    arcs = [f"{p}>{q}" for p, q in permutations("abc", 2)]
    for chosen in (chosen for size in range(3, 7) for chosen in combinations(arcs, size)):
        with suppress(ValueError):
            yield Puzzle(3, chosen).moves


MOVE_GRAPHS = list(_move_graphs())  # Those on three pegs in which every peg reaches every other.


def value(expression, n=3, puzzle=CLASSIC, method=None):
    checked = check_expression(Source.alone("<test>", expression), puzzle)
    return FiniteEvaluator(checked, method or PlainSearch(puzzle, MEMORY)).evaluate(n)


def has_fault_if_no_loop_ends_early(checked, n):
    """Hides `all` and `any` behind definitions, since the argument of a definition is worked out in full."""
    texts = {"all(items)": "False not in items", "any(items)": "True in items"}
    eager = [Definition(Source.alone("<test>", head), Source.alone("<test>", body)) for head, body in texts.items()]
    changed = check_expression(checked.source, checked.puzzle, [*checked.definitions, *eager])
    try:
        Evaluator(changed, PlainSearch(checked.puzzle, MEMORY)).evaluate(n)
    except Fault:
        return True
    return False


def toml(claim, disks="1..3", rest=""):
    return f"claim = {json.dumps(claim, ensure_ascii=False)}\ndisks = {json.dumps(disks)}\n{rest}\n"


def used_by(claim, define):
    """The table `[define]`, one entry to a line, without those that the claim does not reach: each costs time."""
    head, *entries = define.strip().splitlines()
    names, count = set(re.findall(r"\w+", claim)), None
    while count != (count := len(names)):
        used = [entry for entry in entries if re.search(r"\w+", entry)[0] in names]
        names.update(re.findall(r"\w+", " ".join(used)))
    return "\n".join([head, *used])


def spec(text):
    return read_spec(decode("spec.toml", text if isinstance(text, bytes) else text.encode()))


def problem(text):
    with pytest.raises(SpecError) as caught:
        spec(text)
    return caught.value.problem


def decided(text, method=None, memory=MEMORY, lemmas=LEMMAS):
    """The result, with each worker's job done in this process, where a test can break it."""
    return prove_one(spec(text), Options(method=method), lemmas, memory, work=perform)


def ranges(result):
    return {method: str(disks) for method, disks in result.methods.items()}


def cli(*arguments, **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)
    assert "Traceback" not in done.stderr
    return done


def invoke(*arguments, input=None, cwd="."):
    """As `cli`, but in this process, which is quicker."""
    with chdir(cwd):
        done = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def program(name):
    """The path of a program that a test needs. Without it the test is skipped, except where CI has installed it."""
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("HANOI_REQUIRE_TOOLS") else pytest.skip)(f"{name} is not installed")
    return path


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def eventually(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("the condition never came true")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
