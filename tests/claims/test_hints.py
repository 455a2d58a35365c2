"""What newcomers type gets a hint, and what a hint offers works."""

import pytest
from support import decided, invoke, problem, toml

from hanoi_proofs import SpecError, formula, prove

XS = '[define]\nxs = [3, 1]\nys = [1, 2]\n"f(x)" = "-x"\nbest = "max(f(x) for x in xs)"'


@pytest.mark.parametrize(
    ("claim", "offered", "value"),
    [
        ("max(xs, key=f) == 1", "max(f(x) for x in xs)", "-1"),
        ("max(xs, key=lambda x: -x) == 1", "[x for x in xs if f(x) == best]", "[1]"),
        ("max(xs, default=0) == 3", "max(xs) if len(xs) > 0 else 0", "3"),
        ("sum(xs, start=1) == 5", "1 + sum(xs)", "5"),
        ("enumerate(xs, start=1) != []", "enumerate(xs, 1)", "[(1, 3), (2, 1)]"),
        ("sorted(xs, reverse=True) == xs", "sorted(xs)[::-1]", "[3, 1]"),
        ("zip(xs, ys, strict=True) != []", "len(xs) == len(ys)", "True"),
    ],
)
def test_an_argument_by_name_is_shown_another_way(claim, offered, value):
    assert offered in problem(toml(claim, 1, XS)).hint
    assert decided(toml(f"({offered}) == {value}", 1, XS), "search").verdict == "proved"


def test_count_is_shown_a_sum_that_counts_and_is_not_mended_to_popcount():
    error = problem(toml("count(s for s in states) == 3^n"))
    offered = error.hint.partition("as in ")[2]
    assert not error.mended
    assert decided(toml(f"{offered} == 9", 3), "search").verdict == "proved"


def test_not_in_capitals_is_mended():
    assert problem(toml("NOT n < 0")).mended == 'claim = "not n < 0"'


def test_an_unknown_function_is_shown_a_definition_that_works_once_it_is_filled_in():
    form = problem(toml("fib(n) > 0")).hint.partition("under [define], as in ")[2]
    definition = form.replace("<an expression in k>", "k + 1")
    assert decided(toml("fib(n) > 0", rest=f"[define]\n{definition}")).verdict == "proved"


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        ("2n", "2*n"),
        ("len(neighbors(tower(a)))", "len(neighbours(tower(a)))"),
        ("len(run('recursiv', tower(a)))", "len(run('recursive', tower(a)))"),
        ("len(run('recursive', tower(a)).state)", "len(run('recursive', tower(a)).states)"),
    ],
)
def test_each_way_in_for_an_expression_gives_the_advice(expression, advice):
    assert advice in problem(toml(f"{expression} > 0")).mended
    assert advice in prove(claim=f"{expression} > 0", disks=1).problem.mended
    assert f"try: {advice}" in invoke("table", expression, "--disks", "1").stderr
    with pytest.raises(SpecError) as caught:
        formula(expression)
    assert caught.value.problem.mended == advice
