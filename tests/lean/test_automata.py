"""The automata for Lean agree with brute force, and Lean accepts their certificates unless they are damaged."""

import random
import re
from dataclasses import dataclass, replace
from itertools import permutations, product

import pytest

from hanoi_proofs.lean.automata import blocks, packing, projection
from hanoi_proofs.lean.automata.machine import Machine
from hanoi_proofs.lean.automata.prover import FALSE, TRUE, AutomataProver, TooLarge, Track
from hanoi_proofs.lean.automata.script import Script

X, Y, Z = (Track(name, 2) for name in "xyz")
S, T = (Track(name, 3) for name in "st")
# Every quantifier of a random formula is guarded to stay below this, so that brute force is exact.
LIMIT = 6

HEADER = """\
import Hanoi.Definitions
import Hanoi.Automata.Sound
open Hanoi
attribute [default_instance 2000] Rat.instOfNat
set_option linter.unusedVariables false
set_option maxRecDepth 100000
"""

# A fixed atom that mixes the bases: a binary and two ternary numbers add up to a multiple of 5.
FIFTHS = Machine(
    name="fifths",
    lean_machine="fifthsMachine",
    bases=(2, 3, 3),
    start=0,
    step=lambda summary, digits: (2 * (summary % 5) + digits[0]) % 5 + 5 * ((3 * (summary // 5) + sum(digits[1:])) % 5),
    accepting=lambda summary: (summary % 5 + summary // 5) % 5 == 0,
)
FIFTHS_MACHINE = """
def fifthsMachine : Machine [2, 3, 3] fun values => values.sum % 5 = 0 where
  start := 0
  step summary digits :=
    (2 * (summary % 5) + digits.headD 0) % 5 + 5 * ((3 * (summary / 5) + digits.tail.sum) % 5)
  accepting summary := (summary % 5 + summary / 5) % 5 == 0
  Describes summary values := summary % 5 = values.headD 0 % 5 ∧ summary / 5 = values.tail.sum % 5
  describes_start := by decide
  describes_step summary values length := by
    match values, length with
    | [x, s, t], _ =>
      simp
      omega
  accepting_iff summary values length := by
    match values, length with
    | [x, s, t], _ =>
      simp
      omega
"""
FIFTHS_TEXT = FIFTHS_MACHINE + FIFTHS.lean_text("[v0, v1, v2].sum % 5 = 0")


def assert_accepted(done):
    assert (done.code, done.output) == (0, "")


def holds(answer, values):
    return answer.table.accepts([values[track] for track in answer.arguments]) != answer.negated


@dataclass(frozen=True)
class Formula:
    """A formula's answer, its Lean text, a proof that the answer bounds it, and its meaning in Python."""

    answer: object
    text: str
    proof: str
    meaning: object


class Formulas:
    """Builds formulas in the way that a proof of a claim does."""

    def __init__(self, seed=0, **options):
        self.random = random.Random(seed)
        self.script = Script()
        self.prover = AutomataProver(self.script, **options)

    def linear(self, terms, relation, bound):
        answer, same = self.prover.linear(terms, relation, bound)
        values = ", ".join(track.value for _, track in terms)
        text = f"(dot {[factor for factor, _ in terms]} [{values}] {relation} ({bound}))"

        def meaning(values):
            total = sum(factor * values[track] for factor, track in terms)
            return total <= bound if relation == "≤" else total == bound

        return Formula(answer, text, f"(Bound.of_iff {same}.symm)", meaning)

    def fifths(self, *tracks):
        names = [track.value for track in tracks]
        return Formula(
            self.prover.library_answer(FIFTHS.table, tracks),
            f"([{', '.join(names)}].sum % 5 = 0)",
            f"(Bound.of_iff (fifths_accepts {' '.join(names)}).symm)",
            lambda values: sum(values[track] for track in tracks) % 5 == 0,
        )

    def negation(self, inner):
        answer, same = self.prover.negation(inner.answer)
        proof = f"(Bound.via {same} (Bound.not {inner.proof}))"
        return Formula(answer, f"(¬ {inner.text})", proof, lambda values: not inner.meaning(values))

    def combination(self, connective, left, right):
        answer, same = self.prover.combination(connective, left.answer, right.answer)
        lemma, meaning = {
            "∧": ("and", lambda values: left.meaning(values) and right.meaning(values)),
            "∨": ("or", lambda values: left.meaning(values) or right.meaning(values)),
            "→": ("implies", lambda values: not left.meaning(values) or right.meaning(values)),
        }[connective]
        proof = f"(Bound.via {same} (Bound.{lemma} {left.proof} {right.proof}))"
        return Formula(answer, f"({left.text} {connective} {right.text})", proof, meaning)

    def exists(self, track, body, side):
        answer, bound = self.prover.projection(body.answer, track, side)
        proof = f"(Bound.trans {bound} (exists_bound fun {track.value} => {body.proof}))"

        def meaning(values):
            return any(body.meaning({**values, track: value}) for value in range(LIMIT))

        return Formula(answer, f"(∃ {track.value} : Nat, {body.text})", proof, meaning)

    def any_formula(self, depth, side):
        choose = self.random.choice
        match choose(["not", "both", "both", "both", "exists", "exists"] if depth else ["linear"] * 3 + ["fifths"]):
            case "linear":
                tracks = self.random.sample([X, Y, Z], choose([0, 1, 2, 2, 2, 3, 3]))
                terms = [(self.random.randint(-4, 4), track) for track in tracks]
                return self.linear(terms, choose("≤≤="), self.random.randint(-6, 9))
            case "fifths":
                return self.fifths(choose([X, Y, Z]), choose([S, T]), choose([S, T]))
            case "not":
                return self.negation(self.any_formula(depth - 1, not side))
            case "both":
                connective = choose("∧∨→")
                left = self.any_formula(depth - 1, side != (connective == "→"))
                return self.combination(connective, left, self.any_formula(depth - 1, side))
            case "exists":
                track = choose([X, Y, Z])
                guard = self.linear([(1, track)], "≤", LIMIT - 1)
                return self.exists(track, self.combination("∧", guard, self.any_formula(depth - 1, side)), side)

    def lean_text(self, claims):
        """A theorem for each pair of a side and a formula, after all that they need."""
        theorems = [
            f"example (x y z s t : Nat) : Bound {str(side).lower()} {formula.answer.text()} {formula.text} :=\n"
            f"  {formula.proof}\n"
            for side, formula in claims
        ]
        return EXISTS_BOUND + FIFTHS_TEXT + self.script.text(theorems) + "".join(theorems)


EXISTS_BOUND = """
theorem exists_bound {side : Bool} {A P : Nat → Prop} (bound : ∀ x, Bound side (A x) (P x)) :
    Bound side (∃ x, A x) (∃ x, P x) := by
  cases side <;> exact Exists.imp bound
"""


def random_claims(formulas, count, depth):
    return [(side, formulas.any_formula(depth, side)) for side in [True, False] * (count // 2)]


@pytest.mark.parametrize("seed", range(5))
def test_random_formulas_agree_with_brute_force(seed):
    formulas = Formulas(seed)
    for _, formula in random_claims(formulas, 20, depth=3):
        for _ in range(60):
            values = {track: formulas.random.randrange(formulas.random.choice([4, 40])) for track in (X, Y, Z, S, T)}
            assert holds(formula.answer, values) == formula.meaning(values), (formula.text, values)


def test_lean_accepts_random_formulas(lean):
    formulas = Formulas(seed=100)
    assert_accepted(lean.run(HEADER + formulas.lean_text(random_claims(formulas, 8, depth=2))))


def test_lean_accepts_certificates_in_blocks_and_pages(lean, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_COST", 100)
    monkeypatch.setattr(projection, "PROJECTION_BLOCK_COST", 100)
    monkeypatch.setattr(packing, "PAGE_BITS", 64)
    formulas = Formulas(seed=101)
    large_atom = formulas.linear([(1, X), (-41, Y)], "=", 7)
    text = formulas.lean_text([*random_claims(formulas, 10, depth=1), (True, large_atom)])
    for part in ("Passed (Automata.Product", "Passed (Automata.Projection", "Passed (Automata.Linear", "joined"):
        assert part in text
    assert_accepted(lean.run(HEADER + text))


def unguarded_claims(formulas):
    """Quantifiers whose witnesses are longer than the other values or in base 3, with what each formula means."""
    for side in (True, False):
        larger = formulas.linear([(1, Y), (-9, X)], "=", 1000)
        yield side, formulas.exists(Y, larger, side), lambda x: True
        third = formulas.linear([(1, X), (-3, Y)], "=", 1)
        yield side, formulas.exists(Y, third, side), lambda x: x % 3 == 1
        yield side, formulas.exists(S, formulas.fifths(X, S, S), side), lambda x: True
        both = formulas.combination("∧", formulas.fifths(X, S, S), formulas.fifths(Y, S, S))
        seven = formulas.combination("∧", both, formulas.linear([(1, Y)], "=", 7))
        yield side, formulas.exists(Y, formulas.exists(S, seven, side), side), lambda x: x % 5 == 2


def test_quantifiers_range_over_all_numbers():
    for _, formula, meaning in unguarded_claims(Formulas()):
        assert [holds(formula.answer, {X: x}) for x in range(50)] == [meaning(x) for x in range(50)]


def test_lean_accepts_quantifiers_over_all_numbers(lean):
    formulas = Formulas()
    assert_accepted(
        lean.run(HEADER + formulas.lean_text([(side, formula) for side, formula, _ in unguarded_claims(formulas)]))
    )


HUGE_ATOMS = [
    ([(1, X)], "=", 2**1000),
    ([(1, X), (-1, Y)], "≤", 2**64 - 1),
    ([(1, X), (-1, Y)], "=", -(2**64)),
    ([(2**64, X), (-(2**64), Y)], "≤", 5),
    ([(2**64, X), (1, Y)], "≤", 5),
    ([(-3, X), (-1, Y)], "≤", -(10**20)),
]


@pytest.mark.parametrize(("terms", "relation", "bound"), HUGE_ATOMS, ids=range(len(HUGE_ATOMS)))
def test_huge_constants_are_exact(terms, relation, bound):
    formula = Formulas().linear(terms, relation, bound)
    near = [max(0, middle + step) for middle in (0, 5, abs(bound), abs(bound) // 3) for step in range(-2, 3)]
    points = [{X: x, Y: y} for x, y in product(near, near)]
    expected = [formula.meaning(values) for values in points]
    assert set(expected) == {True, False}
    assert [holds(formula.answer, values) for values in points] == expected


def test_lean_accepts_huge_constants(lean):
    formulas = Formulas()
    atoms = [formulas.linear(*atom) for atom in HUGE_ATOMS]
    claims = [(True, atom) for atom in atoms] + [(side, formulas.exists(X, atoms[0], side)) for side in (True, False)]
    assert_accepted(lean.run(HEADER + formulas.lean_text(claims)))


def test_lean_accepts_many_tracks_and_large_sets(lean):
    script = Script()
    prover = AutomataProver(script)
    tracks = [Track(f"x{index}", 2) for index in range(12)]
    halves = [prover.linear([(1, track) for track in half], "≤", 2)[0] for half in (tracks[::2], tracks[1::2])]
    both, both_proof = prover.combination("∧", *halves)
    multiple, _ = prover.linear([(3001, X), (-1, Y)], "≤", 0)
    always, always_proof = prover.projection(multiple, Y, side=True)
    assert (len(both.tracks), always) == (12, TRUE)
    assert_accepted(lean.run(HEADER + script.text([both_proof, always_proof])))


def test_every_term_has_its_type_with_and_without_an_expected_one(lean):
    script = Script()
    prover = AutomataProver(script)
    atom, _ = prover.linear([(1, X), (-2, Y)], "≤", 3)
    answers = [TRUE, FALSE, atom, prover.negation(atom)[0], prover.library_answer(FIFTHS.table, [X, S, S])]
    steps = []
    for x in answers:
        result, term = prover.negation(x)
        steps.append((f"{result.text()} ↔ ¬ {x.text()}", term))
        for side in (True, False):
            result, term = prover.projection(x, Y, side)
            steps.append((f"Bound {str(side).lower()} {result.text()} (∃ y : Nat, {x.text()})", term))
        for connective, y in product("∧∨→", answers):
            result, term = prover.combination(connective, x, y)
            steps.append((f"{result.text()} ↔ ({x.text()} {connective} {y.text()})", term))
    examples = [
        f"example (x y s : Nat) : {statement} := {proof}\n"
        for statement, term in steps
        for proof in (term, f"have inferred := {term}; inferred")
    ]
    assert_accepted(lean.run(HEADER + FIFTHS_TEXT + script.text(examples) + "".join(examples)))


def damaged_tables(table):
    """The table with one wrong answer, with one wrong transition, and with one letter in a wrong column."""
    *rows, last = table.rows
    yield replace(table, accepting=(*table.accepting[:-1], not table.accepting[-1]))
    yield replace(table, rows=(*rows, ((last[0] + 1) % len(table.rows), *last[1:])))
    yield replace(table, columns=(*table.columns[:-1], (table.columns[-1] + 1) % table.width))


def test_lean_rejects_damaged_tables(lean):
    script = Script()
    prover = AutomataProver(script)
    atom, atom_proof = prover.linear([(1, X), (-3, Y)], "=", 1)
    other, _ = prover.linear([(1, X), (-1, Z)], "≤", 2)
    steps = [(atom, atom_proof), prover.combination("∧", atom, other)]
    cases = [(answer.table, script.text([proof])) for answer, proof in steps]
    cases.append((FIFTHS.table, FIFTHS_TEXT))
    texts = [
        text.replace(packing.automaton(table), packing.automaton(damaged))
        for table, text in cases
        for damaged in damaged_tables(table)
    ]
    # The complement is wrong for both sides of a projection, though one wrong answer need not be.
    for side in (True, False):
        answer, proof = prover.projection(atom, Y, side)
        wrong = packing.automaton(answer.table.complement())
        texts.append(script.text([proof]).replace(packing.automaton(answer.table), wrong))

    sections = [f"namespace Case{number}\n{text}\nend Case{number}\n" for number, text in enumerate(texts)]
    errors = re.findall(r"error: (.*)", lean.run(HEADER + "".join(sections)).output)
    assert len(errors) == len(texts)
    assert all("`decide` proved that the proposition" in error for error in errors)


def test_equal_automata_are_shared_in_any_order_of_their_tracks():
    prover = AutomataProver(Script())
    answers = {prover.linear(terms, "≤", 4)[0] for terms in permutations([(1, X), (-2, Y), (3, Z)])}
    answers.add(prover.negation(prover.linear([(-2, X), (4, Y), (-6, Z)], "≤", -9)[0])[0])
    assert len(answers) == 1


def test_an_operation_on_other_tracks_adds_no_theorem():
    script = Script()
    prover = AutomataProver(script)
    small, _ = prover.linear([(1, X), (-1, Y)], "≤", 0)
    odd, _ = prover.linear([(1, X), (-2, Z)], "=", 1)
    first, first_proof = prover.combination("∨", small, odd)
    renaming = {X: Z, Z: Track("(x + 1)", 2)}
    second, second_proof = prover.combination("∨", small.renamed(renaming), odd.renamed(renaming))
    assert second == first.renamed(renaming)
    assert script.text([first_proof]) == script.text([second_proof])


def test_an_answer_has_only_the_tracks_that_matter():
    prover = AutomataProver(Script())
    small, _ = prover.linear([(1, X), (0, Z)], "≤", 3)
    both, _ = prover.combination("∧", small, prover.linear([(1, Y)], "=", 2)[0])
    assert small.tracks == (X,)
    assert prover.combination("∨", both, small)[0] == small
    assert prover.combination("→", both, small)[0].constant is True
    assert prover.linear([(2, X), (-4, Y)], "=", 1)[0] == FALSE


def test_large_operations_are_declined():
    prover = AutomataProver(Script(), most_transitions=2000)
    with pytest.raises(TooLarge):
        prover.linear([(2**64, X), (-1, Y)], "≤", 0)
    left, _ = prover.linear([(1, X), (-101, Y)], "=", 0)
    right, _ = prover.linear([(1, Z), (-103, Y)], "≤", 0)
    with pytest.raises(TooLarge):
        prover.combination("∨", left, right)
    with pytest.raises(TooLarge):
        prover.linear([(1, Track(f"x{index}", 2)) for index in range(40)], "≤", 0)


def test_too_many_letters_are_declined():
    prover = AutomataProver(Script())
    tracks = [Track(f"x{index}", 2) for index in range(18)]
    left, _ = prover.linear([(1, track) for track in tracks[:9]], "≤", 2)
    right = left.renamed(dict(zip(tracks, tracks[9:], strict=False)))
    with pytest.raises(TooLarge, match="letters"):
        prover.combination("∧", left, right)


def test_a_time_out_stops_an_operation():
    def tick():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        AutomataProver(Script(), tick=tick).linear([(1, X)], "≤", 5)


def test_a_script_gives_only_what_its_roots_need():
    script = Script()
    one = script.define("number", "Nat", "1")
    unused = script.define("number", "Nat", "2")
    positive = script.prove("fact", "", f"0 < {one}", "by decide")
    assert script.define("other", "Nat", "1") == one != unused
    assert re.findall(r"(?:def|theorem) (\w+)", script.text([positive])) == [one, positive]
