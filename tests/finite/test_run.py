"""Only the evaluator for one n at a time runs a solver."""

import pytest
from support import MEMORY, decided, toml, value

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.language.vocabulary import SOLVER_NAMES
from hanoi_proofs.claims.source import Source
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC
from hanoi_proofs.solvers import SOLVERS

SEVEN = 'len(run("worklist", tower(a, 3), tower(c, 3)))'  # It does not depend on n.


def test_a_claim_may_name_each_solver_and_no_other():
    assert tuple(SOLVERS) == SOLVER_NAMES


def test_the_plain_evaluator_gives_a_solver_neither_a_value_nor_a_fault():
    assert value(SEVEN) == 7
    program = check_expression(Source.alone("<test>", SEVEN), CLASSIC)
    with pytest.raises(OutOfReach, match="one n at a time"):
        Evaluator(program, PlainSearch(CLASSIC, MEMORY)).evaluate(3)


@pytest.mark.parametrize("method", ["automata", "induction"])
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (f"{SEVEN} == 7", "proved"),
        (f"{SEVEN} == 8", "refuted"),
        ("seven == 7", "proved"),
        ("first(1, seven) == 1", "proved"),
        ("len([seven, seven]) == 2", "proved"),
        ("n < 3 or seven == 8", "refuted"),
    ],
)
def test_a_kernel_declines_a_solver_even_in_a_part_that_does_not_depend_on_n(claim, verdict, method):
    text = toml(claim, "1..3", f"[define]\nseven = '{SEVEN}'\n'first(x, y)' = 'x'")
    result = decided(text, method)
    assert result.verdict == "unknown"
    assert "a solver's code is only run" in result.reason
    assert decided(text).verdict == verdict
