"""Correct programs are changed at random, and what is read from them is compared with real runs.

A change applies only where some variable is 5, so that most mutants pass the run from which their reading is taken.
"""

import ast
import copy

import pytest
from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st
from solver_files import OPTIONS, PROGRAMS, TUTORIALS, call_in, examination
from support import MEMORY

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.methods.search import PlainSearch

pytestmark = pytest.mark.usefixtures("shared_workers")

FROM_A_TOWER = [*TUTORIALS, *(path for name, path in PROGRAMS.items() if "start" not in OPTIONS.get(name, {}))]
FROM_ANY_STATE = [PROGRAMS[name] for name, options in OPTIONS.items() if "start" in options]
QUICK = settings(deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
_SIZES = {"n", "N", "k", "i", "m", "disk", "disks", "discs", "ndisks", "height"}


def _places(function):
    """Each statement of a function, and each expression that is evaluated, as a parent with a field and an index."""
    for parent in ast.walk(function):
        for field, value in ast.iter_fields(parent):
            for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
                is_value = isinstance(child, ast.Name | ast.Constant | ast.BinOp | ast.Compare | ast.Subscript)
                is_loaded = isinstance(getattr(child, "ctx", ast.Load()), ast.Load)
                is_statement = isinstance(child, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.If)
                is_text = isinstance(parent, ast.JoinedStr) or field in ("func", "annotation", "returns", "defaults")
                if is_statement or (is_value and is_loaded and not is_text and field != "decorator_list"):
                    yield parent, field, index, child


def _sizes_in(function):
    return sorted({node.id for node in ast.walk(function) if isinstance(node, ast.Name)} & _SIZES)


@st.composite
def mutants(draw, paths):
    """A file with its source, in which one statement or expression is another if a variable is 5."""
    chance = draw(st.randoms(use_true_random=True))
    path = chance.choice(paths)
    tree = ast.parse(path.read_text())
    functions = [x for x in ast.walk(tree) if isinstance(x, ast.FunctionDef) and _sizes_in(x) and x.name != "main"]
    function = chance.choice(functions or [x for x in ast.walk(tree) if isinstance(x, ast.FunctionDef)])
    places = list(_places(function))
    parent, field, index, old = chance.choice(places)
    is_statement = isinstance(old, ast.stmt)
    other = copy.deepcopy(chance.choice([x for *_, x in places if isinstance(x, ast.stmt) == is_statement]))
    size = chance.choice(_sizes_in(function) or ["n"])
    test = ast.parse(f"{size} {chance.choice(['==', '>='])} 5", mode="eval").body
    if is_statement:
        new = ast.If(test, chance.choice([[ast.Pass()], [other], [old, other], [old, old]]), [old])
    else:
        shifted = ast.BinOp(old, chance.choice([ast.Add(), ast.Sub(), ast.Mult(), ast.Mod()]), ast.Constant(1))
        new = ast.IfExp(test, chance.choice([other, other, shifted]), old)
    if index is None:
        setattr(parent, field, new)
    else:
        getattr(parent, field)[index] = new
    return path, ast.unparse(ast.fix_missing_locations(tree))


def _examined(folder, mutant, disks):
    path, source = mutant
    (folder / "mutant.py").write_text(source)
    return examination(f"{folder / 'mutant.py'}:{call_in(path)}", disks, seconds=3, **OPTIONS.get(path.stem, {}))


def _holds(spec, n):
    try:
        return Evaluator(check_claim(spec), PlainSearch(spec.puzzle, MEMORY)).evaluate(n)
    except Fault:
        return False


def _compare_with_runs(folder, mutant, sizes):
    examined = _examined(folder, mutant, f"{sizes[0]}..{sizes[-1]}")
    try:
        spec = examined.spec()
    except ValueError:
        event("not read")
        return
    true_at = [n for n in sizes if _holds(spec, n)]
    event(f"the claim holds at {len(true_at)} of {len(sizes)} sizes")
    for n in true_at:
        (run,) = _examined(folder, mutant, n).results()
        assert run.passed, (n, run)


@settings(QUICK, max_examples=60)
@given(mutants(FROM_A_TOWER))
def test_where_the_claim_holds_a_real_run_is_optimal(tmp_path, mutant):
    _compare_with_runs(tmp_path, mutant, (5, 6))


@settings(QUICK, max_examples=5)
@given(mutants(FROM_ANY_STATE))
def test_where_the_claim_holds_a_real_run_from_every_state_is_optimal(tmp_path, mutant):
    _compare_with_runs(tmp_path, mutant, (5,))


@settings(QUICK, max_examples=12)
@given(mutants(FROM_A_TOWER))
def test_the_verdict_without_runs_agrees_with_the_runs(tmp_path, monkeypatch, mutant):
    monkeypatch.setattr("hanoi_proofs.computing.examinations._MOVES_TO_CONFIRM", 0)
    result = _examined(tmp_path, mutant, "1..")._decide()
    *_, last_run = _examined(tmp_path, mutant, "1..6").results()
    event(result.verdict)
    if result.is_about_a_range:
        assert last_run.passed or result.disks is None or last_run.start.size not in result.disks
    elif result.start.size > 6:
        assert last_run.passed
    else:
        assert (last_run.passed, last_run.start.size) == (False, result.start.size)
        assert last_run.verdict != result.verdict or last_run.at == result.at
