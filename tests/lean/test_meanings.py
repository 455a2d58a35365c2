"""Lean's kernel evaluates statements for small n, and must find what the evaluator finds."""

import ast
import random
from fractions import Fraction

import pytest
import quantified
from support import MEMORY, has_fault_if_no_loop_ends_early, spec, toml, value

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim, check_expression
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.values import Fault, Path, Set
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean import names
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.modules import SETTINGS
from hanoi_proofs.lean.proof.evaluation import cost, evaluated
from hanoi_proofs.lean.proof.expansion import Expander
from hanoi_proofs.lean.statement.statement import statement_of
from hanoi_proofs.lean.statement.translation import Translator
from hanoi_proofs.lean.statement.values import as_data
from hanoi_proofs.lean.terms import TRUE, Variable, call, numeral, replaced
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC, Move, Peg, State

OPENING = f"""\
import Hanoi.Quick
{SETTINGS}
set_option linter.all false
noncomputable section
"""
NUMBERS = "[-6, -1, 0, 1, 5, 12]"
FRACTIONS = "[-7/2, -1, 0, 1/3, 2, 5/2]"
ENDS = ["", "0", "2", "9", "-1", "-3", "-9", "n"]
# Each has its value for n = 2 compared, item by item and in order.
EXPRESSIONS = [
    "(n, disks, pegs, states, [index(p) for p in [A, b, C]])",
    '([tower(p) for p in pegs], tower(b, 0), tower(c, 4), state("<a:[1,3], c:[2,4]>"), state("120"), state([c, a]))',
    "[(without_largest(s), [peg(s, d) for d in disks], neighbours(s)) for s in states]",
    "[(stack(s, p), top(s, p)) for s in states for p in pegs]",
    "[after(s, p, q) for s in states for p in pegs for q in pegs if top(s, p) < top(s, q)]",
    "[(distance(s, t), count_shortest_paths(s, t)) for s in states for t in states]",
    "[on_shortest_path(x, s, tower(c)) for x in states for s in states]",
    "[[path.states for path in shortest_paths(state([c, a]), t)] for t in states]",
    "[(m, m.disk, m.source, m.target) for m in shortest_path(tower(a, 3), state([b, a, c]))]",
    f"[(abs(x), floor(x), ceil(x), -x, +x, 0.25 * x) for x in {FRACTIONS}]",
    f"[(x / y, x // y, x % y, x - y, min(x, y), max(x, y, 1)) for x in {FRACTIONS} for y in {FRACTIONS} if y != 0]",
    f"[x^k for x in {FRACTIONS} for k in [-2, 0, 3] if x != 0 or k >= 0]",
    f"[(x & y, x | y, xor(x, y)) for x in {NUMBERS} for y in {NUMBERS}]",
    f"[(x << k, x >> k) for x in {NUMBERS} for k in [0, 2]]",
    f"([trailing_zeros(x) for x in {NUMBERS} if x != 0], [popcount(x) for x in range(9)])",
    "[binomial(m, k) for m in range(5) for k in range(-1, 6)]",
    "[(range(i), range(i, 3), range(i, 6, 2), range(7, i, -3)) for i in [-2, 0, 3, 8]]",
    "(enumerate(pegs), enumerate(disks, -1), zip(pegs, disks), zip(pegs, range(9), pegs[1:]))",
    "[(all(xs), any(xs), sum(xs), len(xs)) for xs in [[], [True], [n > 5, n > 1], [False]]]",
    f"(sum({FRACTIONS}), mean({FRACTIONS}), mean(d > 1 for d in disks), min({FRACTIONS}), max({FRACTIONS}))",
    "(sorted([3, 1, 3, 1/2]), sorted([c, a, c, b]), min(c, b), max([a, c, b]), [p < b for p in pegs])",
    "(set([3, 1, 3]), {3, 1, 2} & {2, 3}, {3, 1} | {2, 3}, {3, 1, 2} - {1}, {d % 2 for d in range(3, 9)})",
    "[(x == y, x != y, x < y, x <= y, x > y, x >= y) for x in [{1, 2}, {2}] for y in [{2, 1}, {3}, {2}]]",
    "([(1, 2) == [1, 2], (1, 2) + (3,) == [1, 2, 3], (a, 1) in zip(pegs, disks), 3 not in disks], (a, 2, True)[-1])",
    "[x + y + z for x, (y, z) in [(1, [2, 3]), (4, [5, 6])]] + [disks[0], disks[-1], disks[n - 1]]",
    "shortest_path(tower(a, 1), tower(b, 1)) == shortest_path(state([a, c]), state([b, c]))",
    "[solves([(p, q), (a, c)], s, t) for p in pegs for q in [a, b] for s in [tower(a)] for t in states]",
    "[solves([(d, a, b), (2, a, c)], tower(a), state([b, c])) for d in [0, 1, 2]] + [solves([], tower(a), tower(a))]",
    "[solves(shortest_path(tower(a), tower(c))[:k], tower(a), tower(c)) for k in [2, 3]]",
    "[(x + y*sqrt(12))^3 / (1 - sqrt(3)) == -18 - 14*sqrt(3) for x in [1, -1] for y in [1/2, 1]] + [sqrt(9) == 3]",
    "[(-sqrt(5) if x else 1) * sqrt(5) - 1 != -6 for x in [True, False]] + [sqrt(0.5) == 1 / sqrt(2)]",
    *[
        "[" + ", ".join(f"range(5)[{start}:{stop}:{step}]" for start in ENDS for stop in ENDS) + "]"
        for step in ["", "2", "-1", "-2"]
    ],
]


def in_lean(item):
    """A value of the evaluator, written for Lean with no help from the translation."""
    if isinstance(item, bool):
        return str(item).lower()
    if isinstance(item, Peg):
        return "abc"[item]
    if isinstance(item, int | Fraction):
        return f"({item} : Number)"
    if isinstance(item, State):
        return "[" + ", ".join(in_lean(item.peg_of(disk)) for disk in range(1, item.size + 1)) + "]"
    assert isinstance(item, Move)
    return f"(Move.mk {in_lean(item.disk)} {in_lean(item.source)} {in_lean(item.target)})"


def written(item, shape):
    """As `in_lean`, for collections too. The Lean type says whether a sequence is a list or nested pairs."""
    if not isinstance(item, tuple | Set) or isinstance(item, State | Move):
        return in_lean(item)
    if isinstance(item, Path):
        return written(item.states, shape)
    if shape.name == "List":
        return "[" + ", ".join(written(part, shape.parameters[0]) for part in item) + "]"
    first, *others = item
    rest = others[0] if len(others) == 1 else tuple(others)
    return f"({written(first, shape.parameters[0])}, {written(rest, shape.parameters[1])})"


def assert_accepted(lean, text):
    done = lean.run(OPENING + text)
    assert (done.code, done.output) == (0, "")


def test_the_expressions_use_every_word_that_has_a_definition_in_lean():
    used = {node.id for text in EXPRESSIONS for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    assert WORDS.keys() - used == {"run"}


def test_each_word_and_operator_has_the_evaluators_value(lean):
    script = Script()
    theorems = []
    for text in EXPRESSIONS:
        program = check_expression(Source.alone("<test>", text), CLASSIC)
        translator = Translator(program)
        term = replaced(as_data(translator.value(program.tree, {})), {translator.n: numeral(2)})
        expanded = Expander(statement_of(check_claim(spec(toml("True"))), DiskRange(2, 2), True), "").expanded
        expected = Variable(written(value(text, 2), term.type), term.type)
        theorems.append(evaluated(call("=", expanded(term), expected), script))
    assert_accepted(lean, script.text(theorems))


def comparison_with_the_evaluator(program, n, namespace):
    """Lean text that holds only if the statement's own text has the evaluator's value, and its faults, for this n."""
    statement = statement_of(program, DiskRange(n, n), True)
    try:
        truth = Evaluator(program, PlainSearch(CLASSIC, MEMORY)).evaluate(n)
    except Fault:
        assert statement.has_value != TRUE, program.source.text
        expected = {"has_value": (statement.has_value, False)}
    else:
        expected = {"claim": (statement.claim, truth)}
        if statement.has_value != TRUE and not has_fault_if_no_loop_ends_early(program, n):
            expected["has_value"] = (statement.has_value, True)
    script = Script()
    examples = []
    for name, (formula, holds) in expected.items():
        closed = replaced(Expander(statement, namespace).expanded(formula), {statement.n: numeral(n)})
        if cost(closed, n) > 20_000:
            raise Declined("too slow for a test")
        theorem = evaluated(closed if holds else call("¬", closed), script)
        examples.append(f"example : {'' if holds else '¬'} {name} {n} := {theorem}\n")
    return f"namespace {namespace}\n{statement.text}\n{script.text(examples)}{''.join(examples)}end {namespace}\n"


def test_generated_claims_have_the_evaluators_values_and_faults(lean, pytestconfig):
    choices = random.Random(0)
    texts = []
    while len(texts) < 20 * pytestconfig.getoption("lean_claims"):
        program = check_claim(spec(toml(quantified.phrase(choices, "truth", 2))))
        try:
            texts.append(comparison_with_the_evaluator(program, choices.randrange(3), f"case{len(texts)}"))
        except Declined:
            continue
    assert any("¬ has_value" in text for text in texts)
    assert_accepted(lean, "".join(texts))


FAULTS = [
    "1 / (n - 2) == 0",
    "1 // (n - 2) == 0",
    "1 % (n - 2) == 1",
    "0^(1 - n) == 0",
    "2^(1/n) == 1",
    "(1/n) & 1 == 0",
    "1 | (1/n) == 1",
    "xor(1/n, 0) == 0",
    "1 << (1 - n) > 0",
    "(1/n) >> 1 == 0",
    "popcount(-n) == 0",
    "trailing_zeros(n - 2) == 0",
    "binomial(-n, 0) == 1",
    "len(range(1/n)) == 1",
    "len(range(0, 3, n - 2)) == 0",
    "len(enumerate(pegs, 1/n)) == 3",
    "mean(stack(tower(a), b)) == 0",
    "max(d for d in disks if d > n) == 0",
    "disks[n] == 0",
    "disks[-3] == 0",
    "disks[1 - n] == 1",
    "disks[1 - n:] == disks",
    "all(x < y for x, y in [[1, 2, 3]])",
    "peg(tower(a), 0) == a",
    "all(peg(without_largest(s), d) in pegs for s in states for d in disks)",
    "tower(a, 1 - n) == tower(b, 0)",
    "without_largest(tower(a, 0)) == tower(a, 0)",
    "after(tower(a), a, a) == tower(a)",
    "distance(tower(a), tower(a, 1)) >= 0",
    "tower(a, 1) not in states",
    "[(1, tower(a))] != [(1, tower(a, 1))]",
    "len(shortest_path(state([c, a]), state([a, c]))) == 3",
]


def test_each_kind_of_fault_makes_has_value_false(lean):
    texts = []
    for position, claim in enumerate(FAULTS):
        texts.append(comparison_with_the_evaluator(check_claim(spec(toml(claim))), 2, f"case{position}"))
        assert "example : ¬ has_value 2" in texts[-1], claim
    assert_accepted(lean, "".join(texts))


RECURSIVE = """[define]
"F(k)" = "k if k < 2 else F(k-1) + F(k-2)"
"Q(k)" = "0 if k == 0 else 2*R(k-1) + 1"
"R(k)" = "0 if k == 0 else Q(k) + Q(k-1) + 1"
"odd(k)" = "k != 0 and not odd(k-1)"
"from_one(k)" = "1 if k == 1 else from_one(k-1)"
"inverses(k)" = "0 if k == 0 else inverses(k-1) + 1/(k-1)"
"moves(p, q, k)" = "[] if k <= 0 else moves(q, p, k-1) + [(k, p, q)]"
"""


def test_recursive_definitions_have_the_evaluators_values_and_faults(lean):
    claims = [
        "F(n + 5) == 13",
        "R(n) == 7 and Q(n) == 5",
        "odd(n)",
        "odd(n + 1)",
        "moves(a, b, n) == [(1, b, a), (2, a, b)]",
    ]
    texts = []
    for position, claim in enumerate([*claims, "from_one(n) == 1", "inverses(n) == 1"]):
        program = check_claim(spec(toml(claim, rest=RECURSIVE)))
        texts.append(comparison_with_the_evaluator(program, 2, f"case{position}"))
    assert "example : ¬ has_value 2" in texts[-1]
    endless = statement_of(check_claim(spec(toml("from_one(n) == 1", rest=RECURSIVE))), DiskRange(0, 0), True)
    texts.append(f"{endless.text}\nexample : ¬ has_value 0 := by unfold has_value; decide +kernel\n")
    assert_accepted(lean, "".join(texts))


@pytest.mark.parametrize(
    ("claim", "definitions"),
    [
        ("all(fun + end > at for fun in disks for end in disks)", "at = 1"),
        ("all(π > 0 and λ > 0 for π in disks for λ in disks for _ in disks)", ""),
        ("distance(n) == 7 and len(disks) == 2", 'n = 3\n"distance(k)" = "2^k - 1"'),
        ("all(peg(tower(a), k) == a for k in [statement, Nat]) and id(True)", 'statement = 1\nNat = 2\n"id(b)" = "b"'),
        ("same(a) == a and same(2) == 2 and all(all(n == 1 for n in [n]) for n in [1])", '"same(x)" = "x"'),
        ("(1 if odd(n) else 2) == 2 and 1/2 > 0 and 1 - 2 < 0", '"odd(k)" = "any(k == 2*j + 1 for j in range(k))"'),
    ],
)
def test_the_users_names_keep_their_meaning(lean, claim, definitions):
    program = check_claim(spec(toml(claim, rest=f"[define]\n{definitions}")))
    text = comparison_with_the_evaluator(program, 2, "case")
    assert "example :  claim 2" in text
    assert_accepted(lean, text)


AWKWARD = [
    ("sum(all(j > 0 for j in range(1, d + 1)) for d in disks) == n", ""),
    ("len([d for d in disks if any(j == d for j in range(1, n + 1))]) == n", ""),
    ("all(xor(x, y) == xor(y, x) for x in [1, 2] for y in [2])", ""),
    ("f(n)", '"f(k)" = "k == 0 or all(f(k-1) and x < y for x, y in [(1, 2)])"'),
    ("F(n) == _root_", '_root_ = 1\n"F(this)" = "this if this < 2 else F(this-1) + F(this-2)"'),
    ("f(n) == [[1]]", '"f(k)" = "[(1,)] if k == 0 else f(k-1)"'),
    ("f(n) == []", '"f(k)" = "() if k == 0 else f(k-1)"'),
    ("empty + [(a, b)] == [(a, b)] and empty + [[a]] == [[a]] and empty + [a] == [a]", "empty = []"),
    ("len(go(n, [])) == n", '"go(k, done)" = "done if k == 0 else go(k-1, done + [(a, b)])"'),
]


def test_lean_reads_statements_whose_types_or_names_are_awkward(lean):
    texts = []
    for position, (claim, definitions) in enumerate(AWKWARD):
        program = check_claim(spec(toml(claim, rest=f"[define]\n{definitions}")))
        texts.append(comparison_with_the_evaluator(program, 2, f"case{position}"))
        assert "example :  claim 2" in texts[-1], claim
    done = lean.run(OPENING + "".join(texts))
    assert done.code == 0, done.output  # Lean warns that the first call of `go`, with `[]`, does not recur.


def test_the_keywords_are_those_of_lean(lean):
    done = lean.run("""\
import Lean
open Lean
#eval show CoreM Unit from do
  unsafe enableInitializersExecution
  let core ← importModules #[{ module := `Init }] {} (loadExts := true)
  IO.println (" ".intercalate (Parser.getTokenTable core).values.toList)
""")
    words = {token for token in done.output.split() if token.isidentifier() and token.isascii()}
    assert words - {"_"} == names.KEYWORDS
