"""A name is the user's first: no word, present or future, changes what a spec means."""

import subprocess
import sys

import pytest
from support import MEMORY, decided, problem, spec, toml, value

from hanoi_proofs.claims.advice.hiding import hidden_words
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim, check_expression
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import Definition
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC

NAMES = [*WORDS, "a", "C", "NOT", "AND", "OR", "mod", "implies"]


def value_with(expression, head, body):
    definition = Definition(Source.alone("<head>", head), Source.alone("<body>", body))
    program = check_expression(Source.alone("<test>", expression), CLASSIC, [definition])
    return Evaluator(program, PlainSearch(CLASSIC, MEMORY)).evaluate(3)


@pytest.mark.parametrize("name", NAMES)
def test_any_name_can_be_a_constant_a_function_a_parameter_or_a_variable(name):
    assert value_with(f"[k + {name} for k in [1]]", name, "40") == (41,)
    assert value_with(f"{name}(k for k in [5, 6])", f"{name}(xs)", "xs[1] * 7") == 42
    assert value_with("f([43])", f"f({name})", f"[k for k in {name}]") == (43,)
    assert value(f"[{name} - 1 for {name} in [45]]") == (44,)


def test_a_call_is_the_function_and_a_bare_name_is_the_value():
    assert value_with("distance(tower(a), tower(c)) == a(n)", "a(k)", "2^k - 1") is True
    assert value_with("top + top(tower(a), b)", "top", "10") == 14
    assert value_with("n(n)", "n(k)", "2*k") == 6
    assert value("max(top(tower(a), top) for top in pegs)") == 4


@pytest.mark.parametrize(
    ("claim", "define", "verdict"),
    [
        ("2^n < 1000", "n = 3", "proved"),
        ("distance(tower(a), tower(c)) == 2^n - 1", "n = 1", "refuted"),
        ("all(k < 0 for k in pegs_at(0))", '"all(xs)" = "False"\n"pegs_at(k)" = "[]"', "refuted"),
        ("all(s == tower(a) for s in states)", 'states = "[tower(a)]"', "proved"),
        ("distance(tower(a), tower(c)) == 2^n - 1", '"distance(s, t)" = "1"', "refuted"),
        ("distance(tower(a), tower(c)) == a(n)", '"a(k)" = "1 if k == 1 else 2*a(k - 1) + 1"', "proved"),
    ],
)
@pytest.mark.parametrize("method", [None, "search"])
def test_a_verdict_is_about_the_definition(claim, define, verdict, method):
    assert decided(toml(claim, "1..4", f"[define]\n{define}"), method).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "define", "hidden"),
    [
        ("True", 'c = "a"', ["'c' is defined in this spec, and is not the peg c"]),
        ("True", "B = 1\nd = 2\nx = 3", ["'B' is defined in this spec, and is not the peg b"]),
        ("True", '"a(k)" = "k"', []),
        ("True", '"distance(s, t)" = 0', ["'distance' is defined in this spec, and is not the built-in word"]),
        (
            "abs(abs) > 0",
            "abs = 1",
            ["'abs' is defined in this spec, and is not the built-in word, except where it is called"],
        ),
    ],
)
def test_each_definition_that_hides_something_is_pointed_out(claim, define, hidden):
    assert hidden_words(check_claim(spec(toml(claim, 1, f"[define]\n{define}")))) == tuple(hidden)


@pytest.mark.parametrize(
    ("claim", "hint"),
    [
        ("H(n) > 0", 'under [define], as in "H(k)" = '),
        ("a(n) > 0", 'under [define], as in "a(k)" = '),
        ("counts(disks) > 0", 'If not, a function can be defined under [define], as in "counts(k)" = '),
        ("NOT (n < 0)", "'not', in lower case"),
        ("n mod 2 == 0", "write %"),
        ("mod(n, 2) == 0", "write %"),
        ("n > 0 implies n > 1", "not p or q"),
        ("all(k(k + 1) > 0 for k in disks)", "write * to multiply"),
    ],
)
def test_an_unknown_name_gets_a_hint(claim, hint):
    assert hint in problem(toml(claim)).hint


def test_the_evaluator_alone_does_not_load_numpy():
    script = "import sys, hanoi_proofs.claims.evaluation.evaluator; print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
