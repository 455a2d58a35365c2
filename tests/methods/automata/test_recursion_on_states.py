"""The formulas for a recursion on a state, against evaluation at one state after another."""

import math
import random
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from recursions import DEFINE, ON_A_STATE, mutated
from support import spec, toml, used_by

from hanoi_proofs import limits
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.explain.moves import RopeEvaluator
from hanoi_proofs.logic.formula import N, Unsupported, variable
from hanoi_proofs.logic.lowering.symbols import StateSymbol
from hanoi_proofs.logic.lowering.walk import Lowering, lower, within_limits
from hanoi_proofs.methods.automata.method import analysis_of
from hanoi_proofs.methods.automata.points import Point
from hanoi_proofs.notation.states import state_from_pegs
from hanoi_proofs.puzzle import CLASSIC, Peg

CONDITIONS = ["", "k == 2", "k == 3", "k > 3", "k % 2 == 0", "k == 6", "k == 12", "k > 1 and peg(s, k-1) == b"]
PARTS = [
    *(f"solves({x.moves}, {x.ends})" for x in ON_A_STATE),
    *(f"len({x.moves}) == x" for x in ON_A_STATE),
    "cost(s, n, b) == x",
    "cost(s, n - 1, peg(s, n)) == x",
]


def samples(chance):
    """All states of up to three disks, and larger ones, among them some that come early in the order of `states`."""
    small = [pegs for n in range(1, 4) for pegs in product(range(3), repeat=n)]
    large = [chance.choices(range(3), k=n) for n in (4, 6, 12, 25) for _ in range(5)]
    early = [[0] * (n - 2) + list(top) for n in (6, 12, 13) for top in product(range(3), repeat=2)]
    return small + large + early


def outcomes(part, define, chance):
    """Requires the formula of a part to agree with the evaluator wherever it has no gap, and counts the cases."""
    loaded = spec(toml(f"all({part} for s in states for x in [0])", "1..", define))
    program = check_claim(loaded)
    node = program.tree.args[0].elt
    state, number = variable("state"), variable("number")
    lowering = Lowering(program)
    try:
        with within_limits():
            formula = lowering.symbol(node, {"s": StateSymbol(state, N), "x": number})
    except Unsupported:
        return Counter(["declined"])
    evaluator = RopeEvaluator(program, None)
    code = evaluator.compile(getattr(node, "left", node))
    counts = Counter()
    any_claim = lower(check_claim(spec(toml("n == n"))))
    with analysis_of(any_claim, loaded.disks, math.inf) as analysis:
        for pegs in samples(chance):
            n = len(pegs)
            evaluator.evaluate(n, sample=())  # This sets its n.
            tracks = {N: 2**n, state: sum(peg * 3**d for d, peg in enumerate(pegs))}
            trouble = next((x for x in lowering.context.faults if Point(analysis, tracks).holds(x.happens)), None)
            scope = {"s": state_from_pegs([Peg(peg) for peg in pegs], CLASSIC)}
            if trouble and trouble.is_gap:
                counts["gap"] += 1
            elif trouble:
                with pytest.raises(Fault):
                    code(scope)
                counts["fault"] += 1
            else:
                expected = code(scope)
                is_amount = not isinstance(expected, bool)
                point = Point(analysis, tracks | {number: int(expected)})
                with suppress(limits.OutOfReach):  # An amount that also counts disks has no automaton.
                    assert point.holds(formula) == (expected == int(expected) if is_amount else expected), (
                        define,
                        pegs,
                    )
                    counts["amount" if is_amount else expected] += 1
    return counts


@pytest.mark.parametrize("part", PARTS)
def test_a_recursion_on_a_state_has_the_value_that_evaluation_gives(part, monkeypatch):
    monkeypatch.setattr(limits, "CALL_DEPTH", 100)
    chance = random.Random(part)
    define = used_by(part, DEFINE)
    assert outcomes(part, define, chance).keys() in ({True}, {"amount"})
    counts = Counter()
    for _ in range(3):
        counts += outcomes(part, mutated(define, chance, CONDITIONS), chance)
    assert counts[True] + counts[False] + counts["amount"] > 10
