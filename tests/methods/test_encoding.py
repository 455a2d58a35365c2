"""The Z3 step relation against the move rule, on every pair of states."""

from itertools import product

import pytest
from support import OPTIMAL, decided, toml

from hanoi_proofs.methods.bounded import tuning
from hanoi_proofs.methods.bounded.encoding import NEXT, NOW, Encoding, at, gathered, no
from hanoi_proofs.methods.bounded.unrolling import Unrolling
from hanoi_proofs.puzzle import CLASSIC, Puzzle, successors


def mismatches(puzzle, n):
    """The pairs that Z3 allows wrongly and forbids wrongly, in a step that has all the learnt shortcuts."""
    encoding = Encoding(puzzle, n)
    unrolling = Unrolling(encoding)
    for clause in tuning.shortcuts(encoding):
        unrolling.learn(clause)
    unrolling.extend(2)
    states = list(puzzle.states(n))
    now, then = ({s: encoding.literals(time, s) for s in states} for time in (1, 2))
    allowed = {(s, t) for s, t in product(states, states) if unrolling.allows(now[s] + then[t])}
    legal = {(s, t) for s in states for _, t in successors(puzzle, s)} | {(s, s) for s in states}
    return allowed - legal, legal - allowed


@pytest.mark.parametrize(
    ("puzzle", "n"),
    [(CLASSIC, n) for n in (1, 2, 3, 4)]
    + [(Puzzle(3, moves), 3) for moves in ("cyclic", "line", "a>b,b>c,c>a,a>c")]
    + [(Puzzle(4, moves), 3) for moves in ("any", "cyclic", "line", "star")]
    + [(Puzzle(pegs), 2) for pegs in (5, 6, 7, 8)]
    + [(Puzzle(3, "any", 2), 3), (Puzzle(3, "cyclic", 3), 2), (Puzzle(4, "star", 2), 2)]
    + [(Puzzle(3, "any", 2, True), 2), (Puzzle(3, "line", 3, True), 1)],
    ids=str,
)
def test_one_step_is_one_legal_move_or_none(puzzle, n):
    assert mismatches(puzzle, n) == (set(), set())


LAX_RULES = {
    "large on small allowed": "no_disk_lands_on_a_smaller_one",
    "a covered disk moves": "a_covered_disk_stays",
    "two disks at once": "at_most_one_size_moves",
}


def forbid_a_legal_move(monkeypatch):
    step = Encoding.step
    monkeypatch.setattr(Encoding, "step", lambda self: [*step(self), [no(at(NOW, 1, 1)), no(at(NEXT, 1, 0))]])


@pytest.mark.parametrize("clauses", LAX_RULES.values(), ids=LAX_RULES)
def test_a_rule_that_allows_too_much_is_caught(monkeypatch, clauses):
    monkeypatch.setattr(Encoding, clauses, lambda self: [])
    # On three pegs a disk's move leaves no two pegs free for another, so the fourth shows two at once.
    wrongly_allowed, wrongly_forbidden = mismatches(Puzzle(4) if "size" in clauses else CLASSIC, 3)
    assert wrongly_allowed
    assert not wrongly_forbidden


def test_two_disks_at_once_are_caught_on_three_pegs(monkeypatch):
    monkeypatch.setattr(Encoding, "at_most_one_size_moves", lambda self: [])
    only_now = Encoding._smaller_disks
    monkeypatch.setattr(Encoding, "_smaller_disks", lambda self: (x for x in only_now(self) if NOW in x[2]))
    wrongly_allowed, _ = mismatches(CLASSIC, 2)
    assert wrongly_allowed
    assert all(s.peg_of(1) != t.peg_of(1) and s.peg_of(2) != t.peg_of(2) for s, t in wrongly_allowed)


def test_a_rule_that_forbids_a_legal_move_is_caught(monkeypatch):
    forbid_a_legal_move(monkeypatch)
    wrongly_allowed, wrongly_forbidden = mismatches(CLASSIC, 3)
    assert wrongly_forbidden
    assert not wrongly_allowed


@pytest.mark.parametrize("clauses", ["no_disk_lands_on_a_smaller_one", "a_covered_disk_stays"])
def test_a_lax_rule_gives_no_verdict_even_on_a_claim_that_it_satisfies(monkeypatch, clauses):
    monkeypatch.setattr(Encoding, clauses, lambda self: [])
    result = decided(toml("all(distance(s, tower(c)) <= 2^n - 1 for s in states)"), "bounded")
    assert (result.verdict, result.exit_code) == ("error", 4)


def test_a_strict_rule_gives_no_verdict_although_it_makes_every_bound_unsat(monkeypatch):
    forbid_a_legal_move(monkeypatch)
    result = decided(toml(OPTIMAL, "1..4"), "bounded")
    assert (result.verdict, result.exit_code) == ("error", 4)


def test_a_shortcut_that_does_not_follow_from_the_rule_is_not_learnt():
    unrolling = Unrolling(Encoding(CLASSIC, 2))
    largest_goes_a_to_c = [no(at(NOW, 2, 0)), no(at(NEXT, 2, 2))]
    assert unrolling.learn([*largest_goes_a_to_c, gathered(NOW, CLASSIC.all_pegs[1])])
    assert not unrolling.learn([*largest_goes_a_to_c, gathered(NOW, CLASSIC.all_pegs[0])])
    assert not unrolling.learn(largest_goes_a_to_c)
