import ast
import math
import re
import statistics
from dataclasses import replace
from fractions import Fraction

import generated
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import decided, toml, value

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.values import Fault, write
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import Move, Peg, Puzzle
from hanoi_proofs.solvers import SOLVERS


class Exactly(ast.NodeTransformer):
    """Python's own meaning, but with `/`, `**` and decimals in fractions."""

    def visit_Constant(self, node):
        return ast.parse(f"Fraction('{node.value}')", mode="eval").body if isinstance(node.value, float) else node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div | ast.Pow):
            node.left = ast.Call(ast.Name("Fraction", ast.Load()), [node.left], [])
        return node


def in_python(text, n):
    code = compile(ast.fix_missing_locations(Exactly().visit(ast.parse(text, mode="eval"))), "<claim>", "eval")
    names = {"n": n, "disks": list(range(1, n + 1)), "Fraction": Fraction, "range": lambda *ends: list(range(*ends))}
    names |= {"floor": math.floor, "ceil": math.ceil, "mean": lambda xs: statistics.mean(map(Fraction, xs))}
    found = eval(code, names)
    return tuple(found) if isinstance(found, list) else found


@settings(max_examples=1000)
@given(
    st.one_of([generated.expressions(generated.ARITHMETIC, kind) for kind in ("number", "truth", "numbers")]),
    st.integers(0, 4),
    st.booleans(),
)
def test_generated_expressions_have_pythons_meaning(text, n, with_caret):
    typed = text.replace("**", "^") if with_caret else text
    try:
        expected = in_python(text, n)
    except (ZeroDivisionError, IndexError, ValueError):
        with pytest.raises(Fault):
            value(typed, n)
    else:
        assert value(typed, n) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2^n - 1", "7"),
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("2ⁿ⁺¹ − 2·n × 2", "4"),
        ("2³", "8"),
        ("-n²", "-9"),
        ("2⁻¹", "1/2"),
        ("0.1 + 0.2 == 0.3", "True"),
        ("1e30 + 1 - 10^30", "1"),
        ("[1, 2, 3][4 / 2]", "3"),
        ("(-7 // 2, -7 % 2, 7.5 % 2)", "[-4, 1, 3/2]"),
        ("1 ≤ 2 ≠ 3 ≥ 3", "True"),
        ("(popcount(0b1011), xor(6, 3))", "[3, 5]"),
        ("1 +  # a remark\n  2", "3"),
        ("(1, 2, 3) == [1, 2, 3] == disks == range(1, 4)", "True"),
        ("[range(2)] == [[0, 1]]", "True"),
        ("10^12 in range(10^30) and len(range(10^30)) == 10^30", "True"),
        ("any(1 / (1 - k) > 0 for k in range(2))", "True"),
        ("[größe for größe in range(2)]", "[0, 1]"),
        ("[a for a in range(2)] + [index(C)]", "[0, 1, 2]"),
        ("[p for p in pegs if p > a]", "[b, c]"),
        ('stack(state("[[3,1],[],[4,2]]"), c)', "[2, 4]"),
        ('without_largest(state("<a:[1,3], c:[2,4]>"))', "<a:[1,3], c:[2]>"),
        ("(tower(b, 0), peg(tower(b), n), len(states))", "[<>, b, 27]"),
        ("neighbours(tower(a))", "[<a:[2,3], b:[1]>, <a:[2,3], c:[1]>]"),
        ('run("recursive", tower(a, 2), tower(c, 2))', "[1 a->b, 2 a->c, 1 b->c]"),
        ('run("recursive", tower(a, 1), tower(b, 1)).states', "[<a:[1]>, <b:[1]>]"),
        ('count_shortest_paths(state("<a:[2], b:[1]>"), state("<a:[1], b:[2]>"))', "2"),
        ("shortest_paths(tower(a), tower(a))", "[[]]"),
    ],
)
def test_an_expression_has_its_value(expression, expected):
    assert write(value(expression)) == expected


def test_numbers_beyond_pythons_limit_on_digits_are_read_and_written():
    assert write(value("9" * 5000 + " + 1")) == "1" + "0" * 5000


def test_the_deepest_permitted_nesting_is_evaluated():
    assert value("+".join("1" * 900)) == 900
    assert value("all(" * 99 + "True" + " for _ in [1])" * 99) is True


@pytest.mark.parametrize("puzzle", [Puzzle(), Puzzle(4), Puzzle(3, "cyclic")], ids=str)
def test_the_path_words_agree_with_each_other(puzzle):
    assert value(
        """all(
          len(paths) == count_shortest_paths(s, t)
          and all(len(p) == distance(s, t) and p.states[0] == s and p.states[-1] == t for p in paths)
          and all(on_shortest_path(x, s, t) == any(x in p.states for p in paths) for x in states)
          and sum(p == q for p in paths for q in paths) == len(paths)
          for s in states for t in states for paths in [shortest_paths(s, t)])""",
        2,
        puzzle,
    )


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 / (n - 3)", "division by zero"),
        ("0 ^ -1", "division by zero"),
        ("4 ^ 0.5", "exponent must be a whole number"),
        ("disks[3]", "no index 3"),
        ("disks[n - 4]", "only a literal index may be negative"),
        ("disks[:n - 4]", "only a literal index may be negative"),
        ("min(k for k in disks if k > 5)", "min of nothing"),
        ("[x for x, y in [[1, 2, 3]]]", "do not unpack"),
        ("tower(a) != tower(a, 2)", "different sizes"),
        ("[tower(a)] != [tower(a, 2)]", "different sizes"),
        ("tower(a, 2) not in states", "different sizes"),
        ("tower(a, 2) not in neighbours(tower(a))", "different sizes"),
        ("distance(tower(a), tower(a, 2))", "different sizes"),
        ("peg(tower(a), 0)", "no disk 0"),
        ("tower(a, -1)", "no tower"),
        ('run("recursive", neighbours(tower(a))[0], tower(c))', "covers only"),
    ],
)
def test_a_fault_is_never_a_value(expression, cause):
    with pytest.raises(Fault, match=cause):
        value(expression)


@pytest.mark.parametrize(
    "expression", ["2^(10^9)", "3^999999", "9^9^9^9", "sorted(range(10^8))", "2^600000 * 2^600000"]
)
def test_what_is_past_a_limit_is_not_computed(expression):
    with pytest.raises(OutOfReach):
        value(expression)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([Move(2, Peg.a, Peg.c)], "cheats"),
        ([Move(1, Peg.a, Peg.c)], "stops at"),
        ([Move(1, Peg.a, Peg.b), Move(1, Peg.b, Peg.a)] * 10**4, "does not stop"),
    ],
)
def test_a_faulty_solver_is_a_fault(monkeypatch, moves, cause):
    monkeypatch.setitem(SOLVERS, "recursive", replace(SOLVERS["recursive"], moves=lambda *problem: iter(moves)))
    with pytest.raises(Fault, match=cause):
        value('run("recursive", tower(a), tower(c))')


@pytest.mark.parametrize(
    "step", ["2*H(k-1) + 1", "sum(H(k-1) for _ in range(2)) + 1", "max([2*H(j) for j in [k-1]]) + 1"]
)
def test_recursion_goes_as_deep_as_the_limit(step):
    result = decided(toml("H(20000) == 2^20000 - 1", 1, f'[define]\n"H(k)" = "1 if k == 1 else {step}"'))
    assert result.verdict == "proved"


def test_endless_recursion_is_an_error_with_the_variables():
    result = decided(toml("all(H(d) > 0 for d in disks)", 1, '[define]\n"H(k)" = "2*H(k-1) + 1"'))
    assert (result.verdict, result.exit_code) == ("error", 2)
    assert re.search(r"20,000 calls, at n = 1, where d = 1, k = -\d+", result.problem.message)


@pytest.mark.parametrize("body", ["n", "len(disks)", "len(states) - 2", "len(stack(tower(a), a))", "g(0)", "g(k) + 0"])
def test_a_memo_does_not_outlive_the_n_that_it_depends_on(body):
    result = decided(toml("f(0) == 1", "1..2", f'[define]\n"f(k)" = "{body}"\n"g(k)" = "size"\nsize = "n"'))
    assert (result.verdict, result.counterexample.n) == ("refuted", 2)


def test_a_memo_tells_apart_equal_paths_from_different_starts():
    claim = "all(start(p) == tower(a) for q in pegs for p in shortest_paths(tower(q), tower(q)))"
    assert decided(toml(claim, 1, '[define]\n"start(p)" = "p.states[0]"')).verdict == "refuted"


def test_definitions_are_exact_mutually_recursive_and_used_at_several_types():
    define = """[define]
    tenth = 0.1
    table = [[1, 0x2], ["n"]]
    "even(k)" = "k == 0 or odd(k - 1)"
    "odd(k)" = "k != 0 and even(k - 1)"
    "first(xs)" = "xs[0]"
    "up(k)" = "[] if k == 0 else up(k - 1) + [k]"
    """
    claim = """3*tenth == 0.3 and even(10) and first(pegs) == a and first(first(table)) == 1
    and up(n) == disks and table[1] == [n]"""
    assert decided(toml(claim, "1..3", define)).verdict == "proved"


def test_the_largest_power_of_two_has_as_many_bits_as_the_limit():
    assert value(f"2^{limits.INTEGER_BITS - 1}").bit_length() == limits.INTEGER_BITS
    with pytest.raises(OutOfReach):
        value(f"2^{limits.INTEGER_BITS}")
