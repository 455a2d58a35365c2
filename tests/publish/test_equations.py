"""Citations of formulas."""

import re
from dataclasses import replace
from fractions import Fraction
from math import floor

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from papers import paper
from support import decided, invoke, spec, toml

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.publish.citations.citation import citations
from hanoi_proofs.publish.citations.equations import equation
from hanoi_proofs.publish.citations.formats import FORMATS

pytestmark = pytest.mark.usefixtures("shared_workers")

EXPRESSIONS = st.recursive(
    st.sampled_from(["n", "2", "3", "7", "(" + " + ".join("n" * 20) + ")"]),
    lambda part: st.one_of(
        st.tuples(part, st.sampled_from(["+", "-", "*", "/", "//", "%"]), part).map(" ".join),
        *(part.map(form.format) for form in ("({})", "-{}", "({})**2", "({})**(n - 3)", "2**n * {}")),
    ),
    max_leaves=6,
)


def lines(claim, rest=""):
    return ["".join(text for _, text in line) for line in equation(check_claim(spec(toml(claim, "1..3", rest))))]


def value_in_python(text):
    return eval(
        re.sub(r"\d+", r"F(\g<0>)", text), {"F": Fraction, "n": Fraction(5), "floor": lambda x: Fraction(floor(x))}
    )


def as_a_reader_takes_it(latex):
    """`mod` and a slash are read as loosely as anyone might: over all that is within the same brackets."""
    text = re.sub(r"(\d) n", r"\1*n", latex)
    for mark, meaning in [
        *[(r"\bigl(", "("), (r"\bigr)", ")"), ("(", "(("), (")", "))"), ("{", "{("), ("}", ")}")],
        *[(r"\lfloor", "floor(("), (r"\rfloor", "))"), (r"\cdot", "*"), (r"\bmod", ")%("), ("^", "**")],
    ]:
        text = text.replace(mark, meaning)
    while "{" in text:
        text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1/\2)", re.sub(r"\*\*\{([^{}]*)\}", r"**\1", text))
    return value_in_python(f"({text})")


@given(EXPRESSIONS)
def test_a_formula_that_is_set_keeps_its_value(expression):
    try:
        expected = value_in_python(expression)
    except ZeroDivisionError:
        assume(False)
    (line,) = lines(f"n == {expression}")
    assert as_a_reader_takes_it(line.removeprefix("n = ")) == expected


@pytest.mark.parametrize(
    ("claim", "define", "expected"),
    [
        ("len(states) >= (1 + sqrt(3))^n / 2", "", [r"len(states) \geq \frac{\bigl(1 + \sqrt{3}\bigr)^{n}}{2}"]),
        ("H(n) == 1", '"H(k)" = "1 if k < 2 else 2*H(k-1)"', ["H(n) = 1", "where H(k) = 1 if k < 2, else 2 H(k - 1)"]),
        ("n == (1 if n % 2 == 0 else n)", "", [r"n = (1 if n \bmod 2 = 0, else n)"]),
        ("n == (1 if a in pegs else 2)", "", ["n = (1 if a in pegs else 2)"]),
        ("sqrt(n) == 1", '"sqrt(k)" = "len(pegs)"', [r"\mathit{sqrt}(n) = 1", "where sqrt(k) = len(pegs)"]),
        ("len(states) == 27", "", []),
        ("n in [1, 2]", "", []),
    ],
)
def test_only_arithmetic_is_set_as_mathematics(claim, define, expected):
    assert lines(claim, f"[define]\n{define}") == expected


def test_a_title_of_ones_own_is_kept():
    (citation,) = citations([decided(toml("len(states) == 3^n", "1..2", 'title = "There are many states"'))])
    assert all("There are many states" in write(citation) for write in FORMATS.values())
    assert "$= 3^{n}$" in FORMATS["latex"](citation)


def test_what_formula_found_is_cited_for_the_range_that_was_shown_and_compiles(tmp_path):
    found = {
        "pairs": ["sum(distance(s, t) for s in states for t in states)"],
        "guess": ["len(run('breadth_first', tower(a)))", "--moves", "line", "--disks", "1..6"],
    }
    for name, arguments in found.items():
        invoke("formula", *arguments, "--spec", tmp_path / f"{name}.toml")
    cited = citations(
        [
            decided((tmp_path / f"{name}.toml").read_text(), x)
            for name, x in zip(found, ["automata", "search"], strict=True)
        ]
    )
    cited = [replace(citation, key=name) for citation, name in zip(cited, found, strict=True)]
    (tmp_path / "results.bib").write_text("\n".join(map(FORMATS["bibtex"], cited)))
    text = paper(tmp_path, "\n".join(map(FORMATS["latex"], cited)) + r"\nocite{*}", tool="biber")
    for piece in ("Provedforeveryn≥0", "=466885·18n−13·9n", "35a(k−1)−395a(k−2)", "Provedforn=1..6only", "=3n−1=a(n)"):
        assert text.count(piece) == 2, piece
    assert "Overfull" not in (tmp_path / "paper-biber.log").read_text(errors="replace")
