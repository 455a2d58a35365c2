"""Claims as their authors write them. Those that ship under specs/ are not repeated."""

import pytest
from support import ROOT, decided, toml, used_by

from hanoi_proofs.notation.states import read_state
from hanoi_proofs.solvers import routes

DEFINE = """[define]
P = "shortest_path(tower(a), tower(c))"
Q = "[(m.source, m.target) for m in P]"
"on_a_path(s)" = "any(on_shortest_path(s, tower(p), tower(q)) for p in pegs for q in pegs)"
"far(s, t)" = "distance(s, t) >= 2^n"
"H(k, x, y, z)" = "0 if k == 0 else H(k-1, x, z, y) + (1 if x == a and y == c else 0) + H(k-1, z, y, x)"
"G(k)" = "0 if k == 0 else 2*G(k-1) + 1"
"f(k)" = "k if k < 16 else 3*f(k-16) + k"
"""
PAIRS = "for s in states for t in states"


def verdict(claim, disks="1..", method="automata"):
    return decided(toml(claim, disks, used_by(claim, DEFINE)), method)


@pytest.mark.parametrize(
    "claim",
    [
        f"max(distance(s, t) {PAIRS}) == 2^n - 1",
        f"any(distance(s, t) == 2^n - 1 {PAIRS}) and all(distance(s, t) < 2^n {PAIRS})",
        f"not any(far(s, t) {PAIRS})",
        f"len([s {PAIRS} if far(s, t)]) == 0",
        "sum(distance(s, tower(a)) == distance(s, tower(b)) for s in states) == 1",
        "distance(state([a if d % 2 == 1 else b for d in disks]), tower(c)) == floor(5/7*2^n)",
        "all(len({(index(m.target) - index(m.source)) % 3 for m in P if m.disk == d}) == 1 for d in disks)",
        "not any(Q[i:i+k] == Q[i+k:i+2*k] for i in range(len(Q)) for k in range(1, (len(Q) - i)//2 + 1))",
        """all(index(peg(s, d)) == ((-1)^(d-1) * floor((k/2^(d-1) + 1)/2)) % 3 for d in disks
        for k, s in enumerate(shortest_path(tower(a), tower(b if n % 2 == 1 else c)).states))""",
        "sum(len(neighbours(s)) for s in states) / 2 == 3*(3^n - 1)/2",
        "sum(min(distance(s, tower(p)) for p in pegs) == 0 for s in states) == 3",
        "[m.disk for m in P] == [m.disk for m in P][::-1]",
        "sum(m.disk for m in P) == 2^(n+1) - n - 2",
        "all(sum(len(stack(s, p)) for p in pegs) == n for s in states)",
        f"mean(distance(s, t) {PAIRS}) / (2^n - 1) > 466/885",
        "sum(m.source == a and m.target == c for m in P) == H(n, a, c, b)",
        "all(distance(tower(a, k), tower(c, k)) == G(k) for k in range(n + 1))",
        "all(d^2 <= 2^d + 1 for d in disks)",
        "sum(m.disk == 1 for m in shortest_path(tower(a, 3), tower(c, 3))) == distance(tower(a, 2), tower(b, 2))^2 - 5",
        "max(2^n, n^2 + 5) >= 2^n",
        "all(k >= 0 for k in range((10^400)^n))",
        "all(path[0].disk == 1 for s in states for path in shortest_paths(tower(a), s) if s != tower(a))",
        "n > 0 or [m for m in P if False][0].disk == 1",
    ],
)
def test_a_true_claim_is_proved_for_every_n(claim):
    result = verdict(claim)
    assert (result.verdict, result.methods["automata"].last) == ("proved", None)


@pytest.mark.parametrize(
    ("claim", "n", "holds_for"),
    [
        ("not on_a_path(state([a if d % 2 == 1 else c for d in disks]))", 1, "for every n ≥ 3, and"),
        ("min(max(distance(s, t) for t in states) for s in states) == 3*2^(n-2)", 1, "for every n ≥ 2, and"),
        ("n^2 <= 2^n", 3, "for n = 1..2 and every n ≥ 4, and"),
        ("3^n % 101 != 5", 96, "for every n ≥ 1 with n % 100 in [0..95, 97..99], and"),
        ("max(0, n - 40) == 0", 41, "for n = 1..40, and"),
        ("P[0].target == c", 2, "for every odd n ≥ 1, and"),
        ("len(P) % 7 == 0", 1, "for every n ≥ 3 with n % 3 in [0], and"),
        ("sum(m.disk == 25 for m in P) == 0", 25, "for n = 1..24, and"),
        ("sum(max(0, d - 30) for d in disks) + 3^n == len(states)", 31, "for n = 1..30, and"),
        ("1.01^n < n^3 + 1", 2339, "for n = 1..2338, and"),
        ("f(n) <= n", 17, "for n = 1..16, and"),
        ("all(d < 0 for d in disks if d > 3)", 4, "for n = 1..3, and for no other n ≥ 1, but no instance was shown"),
        (f"sum(distance(s, t) {PAIRS}) == 0", 1, "for no n ≥ 1"),
    ],
)
def test_a_false_claim_has_its_first_failure_and_the_n_for_which_it_holds(claim, n, holds_for):
    result = verdict(claim)
    assert (result.verdict, result.counterexample.n) == ("refuted", n)
    assert holds_for in result.holds_for


def test_a_deep_counterexample_has_its_states():
    found = verdict(f"all(distance(s, t) < 10^9 {PAIRS})").counterexample
    moves = routes.length(routes.shortest(*(read_state(found.bindings[name], sizes=30) for name in "st")))
    assert (found.n, moves >= 10**9) == (30, True)
    assert found.facts == (f"distance(s, t) = {moves}, but 10^9 = 1000000000",)


def test_a_deep_counterexample_has_its_moves_and_numbers():
    found = verdict("all(m.disk < 21 for k, m in enumerate(P, 1))").counterexample
    assert (found.n, found.bindings) == (21, {"k": str(2**20), "m": "21 a->c"})


def test_a_failure_of_a_count_under_a_quantifier_names_the_variable():
    found = verdict("all(sum(m.disk == d for m in P) == 2^(n-d) + (d // 7) for d in disks)").counterexample
    assert (found.n, found.bindings) == (7, {"d": "7"})


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("all(1/(distance(s, tower(a)) - 5000) != 7 for s in states)", "division by zero, at n = 13, where s = <"),
        (f"all(len(shortest_path(s, t)) >= 0 {PAIRS})", "lists them, at n = 2, where s = <"),
        ("all(k < 2^30 or P[k + 1].disk > 0 for k in range(len(P)))", f"at n = 31, where k = {2**31 - 2}"),
    ],
)
def test_a_fault_at_any_depth_is_an_error_with_its_variables(claim, message):
    result = verdict(claim)
    assert (result.exit_code, message in result.problem.message) == (2, True)


def test_a_fault_that_a_loop_never_comes_to_is_none():
    assert verdict("any(k == 0 or 1/(k - 1) > 0 for k in range(2^n))").verdict == "proved"
    assert verdict("any([k == 0 or 1/(k - 1) > 0 for k in range(2^n)])").verdict == "error"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [(f"all(False {PAIRS} if far(s, t))", "vacuous"), ("all(d > 0 for d in disks if d > 500)", "proved")],
)
def test_a_quantifier_needs_an_instance_at_some_n_however_large(claim, expected):
    assert verdict(claim).verdict == expected


@pytest.mark.parametrize(
    ("claim", "part"),
    [
        ("all(distance(s, tower(c)) >= n - len(stack(s, c)) for s in states)", "distance(s, tower(c)) >= n - len("),
        ("n > 0 and all(k * k >= k for k in range(2^n))", "k * k >= k (line 1, column 24)"),
        ("n^n > 0", "n^n (line 1, column 10)"),
    ],
)
def test_outside_the_fragment_the_users_own_words_are_named(claim, part):
    result = verdict(claim)
    assert (result.verdict, part in result.reason) == ("unknown", True)


@pytest.mark.parametrize(
    "settled",
    ["all(distance(s, tower(c)) <= 3^n for s in states)", "all(sum(m.disk == d for m in P) == 2^(n-d) for d in disks)"],
)
def test_a_part_that_its_bounds_settle_is_not_blamed_for_another(settled):
    result = verdict(f"{settled} and all(k * k >= k for k in range(2^n))")
    assert "cannot take k * k >= k" in result.reason


def test_a_failure_beyond_the_limit_on_n_is_no_pass():
    result = verdict("n % 101 != 100 or n % 103 != 102")
    assert (result.verdict, result.holds_to) == ("unknown", 10_000)
    assert "first fails at n = 10,402" in result.reason


RULES = {
    "largest_first": """all(
        any(holds_targets(u, s, p) and following(s, u) == path.states[1] for u in states)
        and path[1:] == run("largest_first", path.states[1], tower(p))
        for s in states for p in pegs if s != tower(p) for path in [run("largest_first", s, tower(p))])""",
    "alternating": """all(
        following(path.states[k], k) == path.states[k + 1]
        for path in [run("alternating", tower(a), tower(c))] for k in range(len(path)))""",
}


@pytest.mark.parametrize("solver", RULES)
def test_a_solvers_code_follows_the_rule_that_is_proved(solver):
    text = (ROOT / f"specs/solvers/{solver}_rule.toml").read_text()
    disks = "1..4" if solver == "largest_first" else "1..9"
    assert decided(toml(RULES[solver], disks, text[text.index("[define]") :]), "search").verdict == "proved"
