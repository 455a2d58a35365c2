"""The formulas for a recursion, against evaluation: of right definitions, and of many that were spoiled."""

import random
from collections import Counter

import pytest
from meaning import Meaning
from recursions import ON_A_SIZE, mutated

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.source import Source
from hanoi_proofs.explain.moves import RopeEvaluator
from hanoi_proofs.logic.formula import N, Unsupported
from hanoi_proofs.logic.lowering.walk import lower

EARLY = ["", "", "k == 3", "k > 3", "k % 2 == 0", "k % 3 == 1"]
LATE = ["k == 12", "k >= 9", "k % 7 == 6", "k > 8 and k % 2 == 1", "2^k > 1000"]


@pytest.fixture(autouse=True)
def shallow_recursion(monkeypatch):
    monkeypatch.setattr(limits, "CALL_DEPTH", 100)


def outcomes(solution, define, evaluator_class, sizes):
    """Requires each formula to agree with the evaluator wherever it has no gap, and counts what was compared."""
    loaded = solution.spec(define=define)
    counts = Counter()
    for text in (f"solves({solution.moves}, {solution.ends})", f"len({solution.moves})"):
        program = check_expression(Source.alone("<test>", text), loaded.puzzle, loaded.definitions)
        try:
            claim = lower(program)
        except Unsupported:
            counts["declined"] += 1
            continue
        evaluator = evaluator_class(program, None)
        for n in sizes:
            meaning = Meaning(claim.registers)
            trouble = next((x for x in claim.faults if meaning.of(x.happens, {N: n})), None)
            if trouble and trouble.is_gap:
                counts["gap"] += 1
            elif trouble:
                with pytest.raises(Fault):
                    evaluator.evaluate(n)
                counts["fault"] += 1
            else:
                expected = evaluator.evaluate(n)
                assert meaning.of(claim.value, {N: n}) == expected, (text, define, n)
                counts[expected if isinstance(expected, bool) else "length"] += 1
    return counts


@pytest.mark.parametrize("solution", ON_A_SIZE, ids=lambda x: x.moves)
def test_a_right_recursion_has_no_gap(solution):
    assert outcomes(solution, None, RopeEvaluator, range(1, 41)) == {True: 40, "length": 40}


@pytest.mark.parametrize("solution", ON_A_SIZE, ids=lambda x: x.moves)
def test_a_spoiled_recursion_has_the_value_that_evaluation_gives(solution):
    chance = random.Random(solution.moves)
    counts = Counter()
    for _ in range(6):
        counts += outcomes(solution, mutated(solution.define, chance, EARLY), Evaluator, range(7))
        counts += outcomes(solution, mutated(solution.define, chance, LATE), RopeEvaluator, range(0, 50, 3))
    assert min(counts[True], counts[False]) > 0
    assert counts["length"] > counts["gap"]
