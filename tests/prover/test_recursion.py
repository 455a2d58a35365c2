"""Verdicts on claims about recursions, from the spec to the certificate."""

import json

import pytest
from recursions import DEFINE, ON_A_SIZE, ON_A_STATE, Solution
from support import MOVE_GRAPHS, decided, invoke, program, records, spec, toml, used_by

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.recursion import shapes
from hanoi_proofs.prover.result import Verdict
from hanoi_proofs.puzzle import Move, Peg

HANOI, CYCLIC, GATHER = ON_A_SIZE[0], ON_A_SIZE[-3], ON_A_STATE[0]
THREE_PEGS = "for p in pegs for q in pegs if p != q"


def text_of(claim, disks="0..", define=""):
    return toml(claim, disks, used_by(claim + define, DEFINE) + "\n" + define)


def method_for(solution):
    """With no method named, a claim that is not decided would be evaluated without end."""
    return "induction" if solution.puzzle else "automata"


def changed(solution, old, new, disks=None):
    assert old in solution.define
    return solution.text(define=solution.define.replace(old, new, 1), disks=disks)


@pytest.mark.parametrize("solution", ON_A_SIZE + ON_A_STATE, ids=lambda x: x.moves)
def test_a_right_recursion_is_proved_optimal_for_every_n(solution):
    assert decided(solution.text(), method_for(solution)).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "claim",
    [
        f"all(solves(hanoi(n, p, q, third(p, q)), tower(p), tower(q)) {THREE_PEGS})",
        "all(solves(hanoi(n, a, c, b), tower(p), tower(q)) == (n == 0 or (p, q) == (a, c)) "
        "for p in pegs for q in pegs)",
        "solves(parity(n, 0), tower(a), tower(c)) == (n % 2 == 1 or n == 0)",
        "not solves(hanoi(n + 1, a, c, b), tower(a), tower(c))",
        "solves(hanoi(n, a, b, c) + hanoi(n, b, c, a), tower(a), tower(c))",
        "solves(hanoi(n + 2, a, c, b), tower(a, n + 2), tower(c, n + 2))",
        "all(solves(hanoi(d, a, c, b), tower(a, d), tower(c, d)) for d in disks)",
        "len(hanoi(n + 1, a, c, b)) == 2 * len(hanoi(n, a, b, c)) + 1",
        "len(line(n, a, c)) == 3^n - 1 and solves(line(n, a, c), tower(a), tower(c))",
        "all(distance(s, tower(c)) <= len(hanoi(n, a, c, b)) for s in states)",
        "all(cost(s, n, p) == distance(s, tower(p)) for s in states for p in pegs)",
        "all(sum(cost(s, n, p) for p in pegs) == 2 * (2^n - 1) for s in states)",
        "max(len(gather(s, n, a)) for s in states) == 2^n - 1",
        "all(solves(gather(s, n, a) + scatter(s, n, a), s, s) for s in states)",
        "all(solves(shortest_path(s, tower(c)), s, tower(p)) == (p == c or n == 0) for s in states for p in pegs)",
        "cost(tower(a), n, c) == 2^n - 1",
    ],
)
def test_true_claims_are_proved(claim):
    assert decided(text_of(claim), "automata").verdict is Verdict.PROVED


@pytest.mark.parametrize("arcs", [MOVE_GRAPHS[i] for i in (2, 9, 12)], ids=",".join)
def test_the_recursion_that_follows_the_arcs_is_optimal(arcs):
    allowed = ", ".join(f"({arc[0]}, {arc[-1]})" for arc in arcs)
    direct = "go(k-1, p, r, q) + [(p, q)] + go(k-1, r, q, p)"
    round_about = "go(k-1, p, q, r) + [(p, r)] + go(k-1, q, p, r) + [(r, q)] + go(k-1, p, q, r)"
    define = f'[define]\n"go(k, p, q, r)" = "[] if k == 0 else {direct} if (p, q) in [{allowed}] else {round_about}"'
    solution = Solution("go(n, a, c, b)", puzzle=f"moves = {json.dumps(arcs)}")
    assert decided(solution.text(define=define), "induction").verdict is Verdict.PROVED


def test_a_list_may_be_named_and_passed_to_a_definition():
    define = 'moves = "hanoi(n, a, c, b)"\n"best(xs, s, t)" = "solves(xs, s, t) and len(xs) == distance(s, t)"'
    assert decided(text_of("best(moves, tower(a), tower(c))", define=define)).verdict is Verdict.PROVED


LATE = "[(p, r if k == 30 else q)]"


def test_a_late_illegal_move_is_found_with_its_position():
    found = decided(changed(HANOI, "[(p, q)]", LATE)).counterexample
    assert (found.n, found.wrong_moves.number, found.wrong_moves.move) == (30, 2**29, Move(30, Peg.a, Peg.b))
    assert "move 536870912, a->b, is illegal: disk 30 would lie on the smaller disk 1 on b" in found.facts


def test_the_json_of_a_refutation_has_the_wrong_move(tmp_path, shared_workers):
    (tmp_path / "late.toml").write_text(changed(HANOI, "[(p, q)]", "[(p, r if k == 2 else q)]"))
    (record,) = records(invoke("prove", "late.toml", "--json", cwd=tmp_path))
    reason = "disk 2 would lie on the smaller disk 1 on b"
    expected = {"number": 2, "move": "2 a->b", "state": "<a:[2], b:[1]>", "reason": reason}
    assert record["counterexample"]["wrong_moves"] == expected


@pytest.mark.parametrize(
    "claim",
    [
        "all(len(again(s, n + 1, a)) >= 0 for s in states)",
        "len(again(tower(b, n + 1), n + 2, a)) >= 0",
        "all(cost(without_largest(s), n, a) >= 0 for s in states)",
        "solves(shortest_path(tower(a), tower(c)), tower(b), tower(c))",
    ],
)
def test_a_state_that_does_not_fit_gives_no_proof(claim):
    assert decided(text_of(claim, "1.."), "automata").verdict in (Verdict.UNKNOWN, Verdict.ERROR)


def test_a_closed_range_is_judged_up_to_its_end():
    assert decided(text_of("len(hanoi(n, a, c, b)) == 2^n - 1", "1..64")).methods["automata"].last == 64
    assert decided(changed(HANOI, "[(p, q)]", LATE, "1..29")).verdict is Verdict.PROVED
    assert decided(changed(HANOI, "[(p, q)]", LATE, "1..64")).counterexample.n == 30
    assert decided(changed(HANOI, "[(p, q)]", LATE, "40..64")).counterexample.n == 40


@pytest.mark.parametrize(
    ("solution", "old", "new", "n", "number"),
    [
        (HANOI, "[(p, q)]", "([] if k == 20 else [(p, q)])", 20, 2**20 - 2),
        (HANOI, "[(p, q)]", "[(r if k == 20 else p, q)]", 20, 2**19 + 1),
        (HANOI, "[(p, q)]", "[(p, p if k % 17 == 16 else q)]", 16, 2**15),
        (HANOI, "[(p, q)]", "[(p, p if 2^k > 10^6 else q)]", 20, 2**19),
        pytest.param(HANOI, "[(p, q)]", "[(p, p if k == 200 else q)]", 200, 2**199, id="200"),
        (HANOI, "[(p, q)]", "([(r, p), (p, r), (p, q)] if k == 20 else [(p, q)])", 20, None),
        (ON_A_SIZE[1], "[(k, p, q)]", "[(k if k < 20 else 19, p, q)]", 20, 2**19),
        (ON_A_SIZE[-2], "[(p, b)]", "[(p, q if k == 20 else b)]", 20, 3**19),
        (ON_A_SIZE[-1], "[(p, q), (p, q)]", "([(p, q)] if k == 20 else [(p, q), (p, q)])", 20, 2**21 - 3),
        (CYCLIC, "[(next(p), next(next(p)))]", "([(next(p), next(next(p)))] if k != 20 else [])", 20, ...),
        (GATHER, "[(peg(s, k), p)]", "[(peg(s, k), peg(s, k) if k == 20 else p)]", 20, 2**19),
        (
            GATHER,
            "gather(s, k-1, third(peg(s, k), p))",
            "([] if k == 20 else gather(s, k-1, third(peg(s, k), p)))",
            20,
            2,
        ),
        (GATHER, "[(p, q)]", "([(p, q), (q, p), (p, q)] if k == 20 else [(p, q)])", 21, None),
    ],
)
def test_a_late_slip_is_refuted_at_its_least_n(solution, old, new, n, number):
    found = decided(changed(solution, old, new), method_for(solution)).counterexample
    assert found.n == n
    assert found.facts
    if number is not ...:
        assert (found.wrong_moves and found.wrong_moves.number) == number


@pytest.mark.parametrize("size", [5_000, 1_000_000])
def test_a_slip_beyond_reach_is_never_proved_for_every_n(size):
    slip = f"[(p, r if k == {size} else q)]"
    assert decided(changed(HANOI, "[(p, q)]", slip, "1..64"), "automata").verdict is Verdict.PROVED
    assert decided(changed(HANOI, "[(p, q)]", slip), "automata").verdict is Verdict.UNKNOWN


def test_a_late_fault_is_an_error_and_a_late_endless_recursion_is_no_proof():
    result = decided(changed(HANOI, "[(p, q)]", "[(p, [q][k // 30])]"), "automata")
    assert result.verdict is not Verdict.PROVED
    result = decided(changed(HANOI, "[(p, q)]", "[(p, [q][1 if k == 30 else 0])]"))
    assert result.verdict is Verdict.ERROR
    assert "n = 30" in result.problem.message
    endless = "(hanoi(k, p, q, r) if k == 30 else [(p, q)])"
    assert decided(changed(HANOI, "[(p, q)]", endless), "automata").verdict is Verdict.UNKNOWN


def test_a_call_whose_value_is_dropped_must_still_have_one():
    define = '"first(x, y)" = "x"\n"f(k)" = "[] if k == 0 else first(f(k-1), g(k))"\n'
    define += '"g(k)" = "[] if k == 0 else [1 / (0 if k == 30 else 1)] + g(k-1)"'
    assert decided(text_of("len(f(n)) == 0", define=define), "automata").verdict is Verdict.ERROR


@pytest.mark.parametrize(
    ("claim", "define", "reason"),
    [
        ("hanoi(n, a, c, b)[0] == (a, c)", "", "may only be joined"),
        ("hanoi(n, a, c, b) == pairs(n, a, c, b)", "", "may only be joined"),
        ("all(p != q for p, q in hanoi(n, a, c, b))", "", "may only be joined"),
        ("len(hanoi(2 * n, a, c, b)) > 0", "", "must be called with a size"),
        ("len(f(n)) == n", '"f(k)" = "[] if k == 0 else f(k-1) + [n]"', "may not use n"),
        ("len(f(n, 0)) == n", '"f(k, i)" = "[] if k == 0 else f(k-1, i+1) + [i]"', "at most 300 values"),
        ("len(f(n)) == n", '"f(k)" = "[] if k == 0 else f(k-1) + ([1] if len(f(k-1)) < 50 else [])"', "recursion may"),
        ("len(f(n)) == n", '"f(k)" = "[] if k == 0 else f(k-1) + [all(x > 0 for x in range(k, k))]"', "may be empty"),
        (
            "all(f(s, n) == 0 for s in states)",
            '"f(s, k)" = "0 if k == 0 or s == tower(a, k) else f(s, k-1)"',
            "recursion may",
        ),
        ("all(f(s, n) > 0 for s in states)", '"f(s, k)" = "1 if k == 0 else 2 * f(s, k-1)"', "only one call"),
        ("all(solves(gather(s, n, a), t, tower(a)) for s in states for t in states)", "", "must be towers"),
    ],
)
def test_other_recursions_are_declined_with_a_reason(claim, define, reason):
    with pytest.raises(Unsupported, match=reason):
        lower(check_claim(spec(text_of(claim, "1..", define))))


def test_a_refutation_by_a_broken_replay_is_caught_by_evaluation(monkeypatch):
    monkeypatch.setattr(shapes.Board, "are_equal", lambda *arguments: False)
    result = decided(HANOI.text(disks="20.."), "automata")
    assert (result.verdict, result.own_fault) == (Verdict.ERROR, True)


@pytest.mark.parametrize("solution", [HANOI, CYCLIC, GATHER], ids=lambda x: x.moves)
def test_a_certificate_is_valid_for_its_own_definitions_only(solution, tmp_path, shared_workers):
    (tmp_path / "moves.toml").write_text(solution.text())
    assert invoke("prove", "moves.toml", "--certificates", ".", cwd=tmp_path).returncode == 0
    assert invoke("verify", "moves.json", cwd=tmp_path).returncode == 0
    text = (tmp_path / "moves.json").read_text()
    spoiled = text.replace("[] if k == 0 else", "[] if k == 0 or k == 30 else")
    assert json.loads(spoiled) != json.loads(text)
    (tmp_path / "spoiled.json").write_text(spoiled)
    assert invoke("verify", "spoiled.json", cwd=tmp_path).returncode == 1


def test_mona_declines_a_recursion(tmp_path, shared_workers):
    (tmp_path / "moves.toml").write_text(HANOI.text())
    program("mona")
    invoke("prove", "moves.toml", "--certificates", ".", cwd=tmp_path)
    checked = invoke("verify", "moves.json", "--with", "mona", cwd=tmp_path)
    assert checked.stdout.startswith("UNKNOWN")
    assert "mona cannot check this claim" in checked.stdout
