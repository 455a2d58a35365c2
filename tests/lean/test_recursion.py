"""Recursive definitions are stated as the user wrote them, and Lean accepts an induction only for right ones."""

import pytest
from support import spec, toml

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.lean.proof.recursion import following

TEXTBOOK = "[] if k == 0 else hanoi(k-1, p, r, q) + [(p, q)] + hanoi(k-1, r, q, p)"
SOLVES = "solves(hanoi(n, a, c, b), tower(a), tower(c))"


def theorem_of(claim, definitions, disks="0..", failing_n=None):
    lines = "\n".join(f'"{head}" = "{body}"' for head, body in definitions.items())
    read = spec(toml(claim, disks, f"[define]\n{lines}"))
    shown = read.disks if failing_n is None else DiskRange(failing_n, failing_n)
    return exported("test", "", check_claim(read), shown, failing_n is None, 600)


def test_lean_accepts_the_textbook_recursion(lean):
    claim = f"{SOLVES} and len(hanoi(n, a, c, b)) == distance(tower(a), tower(c))"
    theorem = theorem_of(claim, {"hanoi(k, p, q, r)": TEXTBOOK})
    assert "hanoi (k - 1) p r q ++ [(p, q)] ++ hanoi (k - 1) r q p" in theorem.statement
    assert lean.objection_to(theorem) is None


def test_lean_accepts_moves_with_disks_from_a_base_case_of_one(lean):
    definitions = {
        "other(p, q)": "pegs[3 - index(p) - index(q)]",
        "go(p, q, k)": "[(1, p, q)] if k == 1 else go(p, other(p, q), k-1) + [(k, p, q)] + go(other(p, q), q, k-1)",
    }
    assert lean.accepts(theorem_of("solves(go(a, c, n), tower(a), tower(c))", definitions, "1.."))


def test_lean_accepts_recurrences_that_call_each_other_at_the_same_size(lean):
    definitions = {"Q(k)": "0 if k == 0 else 2*R(k-1) + 1", "R(k)": "0 if k == 0 else Q(k) + Q(k-1) + 1"}
    assert lean.accepts(theorem_of("R(n) == 2*R(n-1) + 2*R(n-2) + 3", definitions, "2.."))


def test_lean_accepts_a_bound_by_a_recurrence_that_is_a_power_of_two_less_one(lean):
    definitions = {"H(k)": "1 if k == 1 else 2*H(k-1) + 1"}
    assert lean.accepts(theorem_of("H(n) % 2 == 1 and H(n) < 2^n", definitions, "1.."))


THIRD = {"third(p, q)": "pegs[3 - index(p) - index(q)]"}
GATHER = (
    "[] if k == 0 else gather(s, k-1, p) if peg(s, k) == p "
    "else gather(s, k-1, third(peg(s, k), p)) + [(peg(s, k), p)] + hanoi(k-1, third(peg(s, k), p), p, peg(s, k))"
)
GATHERS = "all(solves(gather(s, n, c), s, tower(c)) for s in states)"
COST = "0 if k == 0 else cost(s, k-1, p) if peg(s, k) == p else 2^(k-1) + cost(s, k-1, third(peg(s, k), p))"
COSTS = "all(cost(s, n, c) == distance(s, tower(c)) for s in states)"


def test_lean_accepts_a_recursion_from_any_state(lean):
    assert lean.accepts(theorem_of(GATHERS, THIRD | {"hanoi(k, p, q, r)": TEXTBOOK, "gather(s, k, p)": GATHER}))


def test_a_recursion_on_a_state_with_a_late_fault_has_no_proof():
    late = GATHER.replace("peg(s, k) == p", "peg(s, k) == p or k == 9")
    with pytest.raises(Declined, match="could not be proved"):
        theorem_of(GATHERS, THIRD | {"hanoi(k, p, q, r)": TEXTBOOK, "gather(s, k, p)": late})
    assert theorem_of(COSTS, THIRD | {"cost(s, k, p)": COST})
    with pytest.raises(Declined, match="could not be proved"):
        theorem_of(COSTS, THIRD | {"cost(s, k, p)": COST.replace("2^(k-1)", "2^min(k-1, 8)")})


FAULTY = [
    TEXTBOOK.replace("[(p, q)]", "[(p, r) if k == 30 else (p, q)]"),
    TEXTBOOK.replace("[(p, q)]", "([(p, r)] if k == 30 else [(p, q)])"),
    TEXTBOOK.replace("[(p, q)]", "[(min(k, 40), p, q)]"),
    TEXTBOOK.replace("k == 0", "k % 50 == 0"),
]


@pytest.mark.parametrize("body", FAULTY)
def test_a_recursion_with_a_late_fault_has_no_proof(body):
    with pytest.raises(Declined):
        theorem_of(SOLVES, {"hanoi(k, p, q, r)": body})


def test_lean_accepts_the_refutation_of_a_faulty_recursion(lean):
    body = TEXTBOOK.replace("hanoi(k-1, r, q, p)", "hanoi(k-1, q, r, p)")
    assert lean.accepts(theorem_of(SOLVES, {"hanoi(k, p, q, r)": body}, failing_n=2))


def test_lean_rejects_a_faulty_recursion_that_the_exporter_believes(lean, monkeypatch):
    """The exporter is made to believe that a move from a peg to itself goes to c."""
    after = following.after_move

    def lenient(pegs, source, target):
        if source != target:
            return after(pegs, source, target)
        return after(pegs, source, following.PEGS[2])

    monkeypatch.setattr(following, "after_move", lenient)
    body = f"hanoi(k-1, a, b, c) + [(a, a)] + hanoi(k-1, b, c, a) if k == 20 and p == a and q == c else {TEXTBOOK}"
    assert not lean.accepts(theorem_of(SOLVES, {"hanoi(k, p, q, r)": body}))


def test_a_recurrence_that_leaves_its_pattern_late_has_no_proof():
    with pytest.raises(Declined, match="could not be proved"):
        theorem_of("H(n) == 2^n - 1", {"H(k)": "0 if k == 0 or k == 150 else 2*H(k-1) + 1"})
