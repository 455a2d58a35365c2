"""Words, sets and operations on bits, each against a definition that does not use it."""

import math

import pytest
from support import decided, problem, toml, value

from hanoi_proofs.claims.meaning.values import Fault, write
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import Puzzle

PUZZLES = [Puzzle(), Puzzle(4, "star"), Puzzle(3, "cyclic"), Puzzle(copies=2), Puzzle(copies=2, labelled=True)]


def value_or_none(expression, n, puzzle):
    try:
        return value(expression, n, puzzle)
    except Fault:
        return None


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_after_makes_each_legal_move_and_no_other(puzzle):
    for state in list(puzzle.states(2))[:40]:
        for p in puzzle.all_pegs:
            for q in puzzle.all_pegs:
                source, target = state.stacks[p], state.stacks[q]
                is_legal = (p, q) in puzzle.arcs and bool(source) and all(source[0] <= disk for disk in target)
                found = value_or_none(f"after(state('{state}'), {p}, {q})", 5, puzzle)
                expected = (source[1:], source[:1] + target) if is_legal else None
                assert (found and (found.stacks[p], found.stacks[q])) == expected


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_top_and_state_agree_with_the_stacks(puzzle):
    assert value("all(top(s, p) == min(stack(s, p) + [n + 1]) for s in states for p in pegs)", 2, puzzle)
    assert value("all(state(p for _ in disks) == tower(p) for p in pegs)", 3, puzzle)
    assert value("[set(stack(state([b, a, b]), p)) for p in [a, b]] == [{2}, {1, 3}]", 1, puzzle)


@pytest.mark.parametrize("puzzle", PUZZLES[:4], ids=str)
def test_shortest_path_has_a_value_exactly_if_there_is_one_such_path(puzzle):
    counts = set()
    for state in list(puzzle.states(2))[:16]:
        for goal in ("10", "01", "22"):
            ends = f"state('{state}'), state('{goal}')"
            paths = value(f"shortest_paths({ends})", 2, puzzle)
            found = value_or_none(f"shortest_path({ends}).states", 2, puzzle)
            assert found == (paths[0].states if len(paths) == 1 else None)
            counts.add(len(paths))
    assert 1 in counts


def test_binomials_are_pascals_triangle():
    row = [1]
    for m in range(12):
        assert value(f"[binomial({m}, k) for k in range(-1, {m} + 2)]") == (0, *row, 0)
        row = [x + y for x, y in zip([0, *row], [*row, 0], strict=True)]
    assert value("binomial(10^400, 2)") == math.comb(10**400, 2)


@pytest.mark.parametrize(
    "claim",
    [
        "all(state([peg(s, d) for d in disks]) == s for s in states)",
        "all(m.disk == 1 + trailing_zeros(k) for k, m in enumerate(shortest_path(tower(a), tower(c)), 1))",
        """all(index(m.source) == (k & k - 1) % 3 and index(m.target) == ((k | k - 1) + 1) % 3
           for k, m in enumerate(shortest_path(tower(a), tower(c if n % 2 == 1 else b)), 1))""",
        "distance(state([a if d % 2 == 1 else b for d in disks]), tower(c)) == floor(5/7*2^n)",
        "mean(distance(s, tower(a)) for s in states) == 2/3*(2^n - 1)",
        """mean(distance(s, t) for s in states for t in states) == 466/885*2^n - 1/3 - 3/5*(1/3)^n
           + (12/59 + 18/1003*sqrt(17))*((5 + sqrt(17))/18)^n + (12/59 - 18/1003*sqrt(17))*((5 - sqrt(17))/18)^n""",
        "len({distance(s, tower(a)) for s in states}) == 1 << n",
        "sum({distance(s, tower(a)) for s in states}) == binomial(2^n, 2)",
    ],
)
def test_known_results_hold(claim):
    assert [value(claim, n) for n in range(1, 5)] == [True] * 4


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("(state('011122'), state([]), top(tower(a, 5), b))", "[<a:[6], b:[3,4,5], c:[1,2]>, <>, 6]"),
        ("enumerate({c, a}) + enumerate((p for p in [b]), -1)", "[[0, c], [1, a], [-1, b]]"),
        ("({3, 1, 3, 2}, set([]), set(k % 2 for k in disks))", "[{3, 1, 2}, {}, {1, 0}]"),
        ("({3, 1, 2} & {2, 3}, {3, 1} | {2, 3}, {3, 1, 2} - {1})", "[{3, 2}, {3, 1, 2}, {3, 2}]"),
        ("({1, 2} == {2, 1}, {1} < {1}, {1} <= {2}, {2} <= {1}, {1, 2} > {2})", "[True, False, False, False, True]"),
        ("{{1, 2}, {2, 1}, {k for k in range(1, 3)}}", "{{1, 2}}"),
        ("{(1, 2), [1, 2], range(1, 3)} | {[2/2, sqrt(4)]}", "{[1, 2]}"),
        ("(len({tower(a), tower(a, 2)}), tower(a, 1) in {tower(a)})", "[2, False]"),
        ("(mean({1, 1, 4}), mean([True, False]), max({1, 2}), zip({2, 1}, pegs))", "[5/2, 1/2, 2, [[2, a], [1, b]]]"),
        ("[{n for n in [7]}, {n}]", "[{7}, {3}]"),
        ("(-6 & 7, -6 | 1, -3 << 2, -3 >> 1, 0 << 10^30, -1 >> 10^30)", "[2, -5, -12, -2, 0, -1]"),
        ("(n & 1 == 1, 0 < (n & 1) < 2, 1 << n - 1, 4 | -n)", "[True, True, 4, -3]"),
        ("[trailing_zeros(k) for k in [1, 12, -12, -1, 2^99]]", "[0, 2, 2, 0, 99]"),
    ],
)
def test_an_expression_has_its_value(expression, expected):
    assert write(value(expression)) == expected


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("shortest_path(state('01'), state('10'))", "several shortest paths"),
        ("shortest_path(tower(a), tower(a, 2))", "different sizes"),
        ("after(tower(a), b, c)", "no disk on b"),
        ("after(tower(a), a, a)", "must change its peg"),
        ("after(state('01'), a, b)", "on the smaller disk 1"),
        ("any(True for _ in enumerate(1 / k for k in [1, 0]))", "division by zero"),
        ("any({1 / k > 0 for k in [1, 0]})", "division by zero"),
        ("enumerate(disks, 0.5)", "whole number"),
        ("mean([])", "mean of nothing"),
        ("binomial(-1, 0)", "needs m >= 0"),
        ("binomial(1, 0.5)", "whole number"),
        ("trailing_zeros(0)", "no lowest one"),
        *((f"0.5 {operator} 1", "whole number") for operator in ("&", "|", "<<", ">>")),
        *((f"0 {operator} -1", "negative") for operator in ("<<", ">>")),
    ],
)
def test_a_word_outside_its_domain_is_a_fault(expression, cause):
    with pytest.raises(Fault, match=cause):
        value(expression)


@pytest.mark.parametrize(
    "expression", ["1 << 10^6", "1 << 10^30", "binomial(1100000, 550000)", "binomial(10^400, 10^399)"]
)
def test_what_is_past_a_limit_is_not_computed(expression):
    with pytest.raises(OutOfReach):
        value(expression)


@pytest.mark.parametrize(
    ("claim", "cause", "hint"),
    [
        ("(n > 0) & (n < 9)", "not a truth value", "'and'"),
        ("(n > 0) | n == 9", "not a truth value", "'or'"),
        ("n > 0 & n < 9", "binds more tightly", "'and'"),
        ("(a) == a | b == (b)", "binds more tightly", "'or'"),
        ("|n - 1| > 0", "stands between", "abs(x)"),
        ("2|n| - 1 < 0", "stands between", "abs(x)"),
        ("2^{n+1} > 0", "round brackets", ""),
        ("2*{n+1} > 0", "not a set", "brackets are ( )"),
        ("{1} == {}", "no dictionaries", "set([])"),
        ("{1} == [1]", "cannot be compared", ""),
        ("[{1}] < [{2}]", "neither less nor greater", ""),
        ("{1, a} == {1}", "must be alike", ""),
        ("{1} - [1] == {1}", "must be alike", ""),
        ("{1} + {2} == {1}", "cannot be added", "x | y"),
        ("{1}[0] == 1", "cannot be indexed", "sorted"),
        ("max({1}, {2}) == {1}", "not a set", ""),
        ("sorted([{1}]) == []", "not a list of sets", ""),
        ("state({a}) == tower(a)", "or a list of pegs", ""),
        ("state('013') == tower(a)", "from 0 to 2", ""),
        ("len(run(a, tower(a))) > 0", "text in quotes", ""),
        ("len(enumerate(disks, a)) > 0", "needs a number", ""),
        ("len({k for k in disks}) == k", "unknown name", ""),
        ("len({1, 2)) == 2", "closes no bracket", ""),
    ],
)
def test_a_misused_word_is_refused_with_a_hint(claim, cause, hint):
    found = problem(toml(claim))
    assert cause in found.message
    assert hint in found.hint


def test_a_definition_may_subtract_sets_or_numbers_and_its_memo_keeps_their_order():
    define = '[define]\n"less(x, y)" = "x - y"\n"first(xs)" = "[x for x in xs][0]"\n"rest(x)" = "less(x, x) | x"'
    claim = "less(3, 1) == 2 and rest({1}) == {1} and first({1, 2}) == 1 and first({2, 1}) == 2"
    assert decided(toml(claim, 1, define), "search").verdict == "proved"


def test_a_refutation_shows_the_shortest_path():
    found = decided(toml("len(shortest_path(tower(a), tower(c))) < 3"), "search").counterexample
    assert (found.n, list(map(str, found.paths[0].moves))) == (2, ["1 a->b", "2 a->c", "1 b->c"])


def test_all_of_an_empty_set_proves_nothing():
    assert decided(toml("all({k < 0 for k in disks if k > 9})"), "search").verdict != "proved"


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_solves_takes_a_path_written_in_each_way_and_no_part_of_it(puzzle):
    ends = "tower(a), tower(c)"
    for move in ("m", "(m.source, m.target)", "(m.disk, m.source, m.target)"):
        moves = f"[{move} for m in shortest_paths({ends})[0]]"
        assert value(f"solves({moves}, {ends})", 2, puzzle)
        assert not value(f"solves({moves}[1:], {ends}) or solves({moves}[:-1], {ends})", 2, puzzle)


@pytest.mark.parametrize(
    "moves",
    [
        "[(a, c), (a, c), (c, a), (c, a)]",  # A disk is laid on a smaller one.
        "[(b, c), (c, b)]",
        "[(a, a)]",
        "[(2, a, b), (2, b, a)]",
        "[(1, a, b), (3/2, b, a)]",
    ],
)
def test_illegal_moves_solve_nothing(moves):
    assert value("solves([], tower(a), tower(a)) and solves([(a, b), (b, a)], tower(a), tower(a))")
    assert not value(f"solves({moves}, tower(a), tower(a))")


def test_solves_needs_moves_and_states_of_one_size():
    assert "list of moves" in problem(toml("solves([a, c], tower(a), tower(c))")).message
    assert "a state" in problem(toml("solves([(a, c)], a, c)")).message
    with pytest.raises(Fault, match="different sizes"):
        value("solves([], tower(a), tower(a, 1))")
