"""The deepest permitted expressions are decided on every version of Python."""

import subprocess
import sys

import pytest
from support import decided, toml

DEPTH = 900
LONG_SUM = "+".join(["n"] * DEPTH) + f" == {DEPTH}*n"
MANY_CASES = "".join(f"n>0 if n=={k} else " for k in range(DEPTH)) + "True"
# Python 3.12 limits only the recursion that passes through C. On any version, that overflows a small stack.
ON_A_SMALL_STACK = """
import sys, threading
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.source import Source
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.reduction.shapes import Shapes
from hanoi_proofs.logic.substitution import Substitution
from hanoi_proofs.logic.formula import N, TRUE
from hanoi_proofs.logic.nodes import number
from hanoi_proofs.puzzle import CLASSIC

def work():
    formula = lower(program).value
    with room_to_recurse():
        Shapes().of(formula)
        print(Substitution({N: number(5)})(formula) is TRUE)

program = check_expression(Source.alone("<test>", sys.stdin.read()), CLASSIC)
threading.stack_size(256 * 1024)
threading.Thread(target=work).start()
"""


@pytest.mark.parametrize("method", ["automata", "induction"])
def test_a_long_sum_is_proved_for_every_n(method):
    assert decided(toml(LONG_SUM, "1.."), method).verdict == "proved"


@pytest.mark.parametrize("claim", [LONG_SUM, MANY_CASES, "not " * DEPTH + "n > 0"], ids=["sum", "cases", "not"])
def test_walks_over_a_deep_claim_do_not_recurse_through_c(claim):
    done = subprocess.run([sys.executable, "-c", ON_A_SMALL_STACK], input=claim, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "True\n", "")
