"""On a move graph, Lean's definitions agree with plain search, and it accepts an invariant only if that is right."""

import json
import random
import re
from itertools import product

import pytest
from support import MOVE_GRAPHS, ROOT, spec, toml, used_by

from hanoi_proofs import load_spec
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.invariants import facts, goals, registers
from hanoi_proofs.lean.invariants.expressions import constant
from hanoi_proofs.lean.invariants.simplex import ONE, Simplex
from hanoi_proofs.lean.library_files import LIBRARY
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.statement import move_graph
from hanoi_proofs.lean.terms import WITH_ARCS
from hanoi_proofs.prover.certificates.files import invariants_of
from hanoi_proofs.puzzle import Puzzle, successors
from hanoi_proofs.puzzle.graph import Exploration

DEFINITIONS = """[define]
"D(k)" = "distance(tower(a, k), tower(c, k))"
"Q(k)" = "0 if k == 0 else 2*R(k-1) + 1"
"R(k)" = "0 if k == 0 else 2*R(k-1) + Q(k-1) + 2"
"""


def theorem_of(moves, claim, disks="1..", failing_n=None, certified=()):
    read = spec(toml(claim, disks, f'[puzzle]\nmoves = "{moves}"\n{used_by(claim, DEFINITIONS)}'))
    shown = read.disks if failing_n is None else DiskRange(failing_n, failing_n)
    return exported("test", "", check_claim(read), shown, failing_n is None, 600, certified)


def shipped(name, certified=()):
    read = load_spec(ROOT / f"specs/variants/{name}.toml")
    return exported("test", "", check_claim(read), read.disks, True, 600, certified)


def in_lean(state):
    return "[" + ", ".join("abc"[state.peg_of(disk)] for disk in range(1, state.size + 1)) + "]"


def test_the_definitions_agree_with_plain_search_on_every_move_graph(lean):
    """The least lengths are taken from the lists of paths themselves, and with more disks from the table."""
    choices = random.Random(0)
    lines = ["import Hanoi.Folds.Table", "open Hanoi"]
    for moves in MOVE_GRAPHS:
        puzzle = Puzzle(3, moves)
        arcs = explicit(move_graph.arcs_of(puzzle))
        for state in puzzle.states(2):
            following = ", ".join(in_lean(result) for _, result in successors(puzzle, state))
            lines.append(f"#guard neighbours_along {arcs} {in_lean(state)} = [{following}]")
        start, goal = choices.sample(list(puzzle.states(2)), 2)
        ends = f"{arcs} {in_lean(start)} {in_lean(goal)}"
        length = Exploration(puzzle, start).distance_to(goal)
        lines.append(f"#guard (List.range {length + 1}).filter (paths_along {ends} · ≠ []) = [{length}]")
        start, goal = choices.sample(list(puzzle.states(4)), 2)
        length = Exploration(puzzle, start).distance_to(goal)
        claim = f"distance_along {arcs} {in_lean(start)} {in_lean(goal)} = {length}"
        lines.append(f"example : {claim} := by rw [Quick.distance_along_eq]; decide +kernel")
    done = lean.run("\n".join(lines))
    assert (done.code, done.output) == (0, "")


def test_each_word_that_rests_on_the_move_rule_takes_the_arcs_or_is_declined():
    text = (LIBRARY / "Hanoi/Definitions.lean").read_text(encoding="utf-8")
    without_comments = re.sub(r"/-.*?-/", "", text, flags=re.DOTALL)
    on_the_rule = {"CanMove"}
    for name, body in re.findall(r"(?:def|abbrev) (\w+)(.*?)\n\n", without_comments, re.DOTALL):
        if on_the_rule.intersection(re.findall(r"\w+", body)):
            on_the_rule.add(name)
    words = on_the_rule & WORDS.keys()
    assert {"distance", "shortest_path"} < words <= {*WITH_ARCS, *move_graph._ONLY_ON_THE_CLASSIC_PUZZLE}


def test_the_statement_names_the_arcs_and_passes_every_check(lean):
    theorem = shipped("line_end_to_end")
    assert "[(a, b), (b, a), (b, c), (c, b)]" in theorem.statement
    assert "distance_along arcs (tower a n) (tower c n) = 3 ^ n - 1" in theorem.statement
    assert lean.objection_to(theorem) is None


@pytest.mark.parametrize("name", ["line_diameter", "cyclic_closed_form"])
def test_lean_accepts_a_shipped_theorem(lean, name):
    assert lean.accepts(shipped(name))


SMALLER = "distance(without_largest(s), tower(c, n-1))"
KINDS = {
    "sizes and remainders": ("cyclic", "D(n+1) == 2*D(n) + 2*D(n-1) + 3 and D(n) % 2 == 1 and D(5) == 163", "2.."),
    "particular states": ("cyclic", 'distance(state("012"), tower(c, 3)) < [n, 19][-1] <= D(n+2)', "1.."),
    "pegs": ("cyclic", f"all(distance(s, tower(c)) == {SMALLER} for s in states if peg(s, n) == c)", "1.."),
    "moves": ("cyclic", "all(after(s, a, b) != s for s in states if peg(s, 1) == a and n > 0)", "1.."),
    "any": ("line", "any(distance(s, tower(a)) == len(states) - 1 for s in states)", "0.."),
    "a closed range": ("line", "all(distance(s, tower(c)) < 3^7 for s in states)", "5..7"),
}


@pytest.mark.parametrize(("moves", "claim", "disks"), KINDS.values(), ids=KINDS)
def test_lean_accepts_a_claim_of_each_kind(lean, moves, claim, disks):
    assert lean.accepts(theorem_of(moves, claim, disks))


def test_lean_accepts_a_refutation_at_an_n_that_is_too_large_to_search(lean):
    theorem = theorem_of("line", "all(distance(s, t) < 10^12 for s in states for t in states)", failing_n=26)
    assert theorem.statement.endswith("¬ claim 26")
    assert lean.accepts(theorem)


def test_a_true_claim_that_no_tower_shows_is_evaluated_as_a_whole(lean):
    assert lean.accepts(theorem_of("line", "any(distance(tower(a), s) == 1 for s in states)", "5"))


def test_a_claim_with_a_fault_after_its_loop_has_stopped_is_declined():
    with pytest.raises(Declined, match="has no value"):
        theorem_of("cyclic", "any(after(s, a, b) != s for s in states)", "1..2")


@pytest.fixture
def certificate_without_finders(monkeypatch):
    monkeypatch.setattr(goals.SamplingFinder, "for_whole_range", lambda self: None)
    path = ROOT / "tests/data/certificates/line_passes_every_state.json"
    return invariants_of(json.loads(path.read_text(encoding="utf-8")))


def test_the_invariant_of_a_certificate_becomes_the_proof(lean, certificate_without_finders):
    with pytest.raises(Declined, match="no invariant"):
        shipped("line_passes_every_state")
    assert lean.accepts(shipped("line_passes_every_state", certificate_without_finders))


WRONG_INVARIANTS = {
    "false at the start": ["= distance_a_c 5"],
    "lost in a step": ["<= distance_a_c 30"],
    "unreadable": ["frobnicate 1 2"],
}


@pytest.mark.parametrize("lines", WRONG_INVARIANTS.values(), ids=WRONG_INVARIANTS)
def test_a_wrong_invariant_in_a_certificate_proves_nothing(lines):
    with pytest.raises(Declined, match="no invariant"):
        theorem_of("line", "D(n) <= 30", certified=[lines])


def test_lean_rejects_an_invariant_that_is_false_at_the_start(lean, monkeypatch):
    """The invariant survives each step, and the exporter is made to believe that it holds of no disks."""
    monkeypatch.setattr(facts, "substitute", lambda fact, start: True)
    lines = ["<= 1 distance_a_c", "<= 0 distance_c_a", "and #0 #1"]
    assert not lean.accepts(theorem_of("line", "D(n) >= 1", "0..", certified=[lines]))


def test_lean_rejects_an_invariant_that_a_step_breaks(lean, monkeypatch):
    """The exporter is made to believe that no distance ever grows."""
    monkeypatch.setattr(facts.Cores, "reasons_for", lambda self, *arguments: self._facts)
    monkeypatch.setattr(registers.Registers, "_routes", lambda *arguments: constant(0))
    assert not lean.accepts(theorem_of("line", "D(n) <= 30", certified=[["<= distance_a_c 30"]]))


def test_a_wrong_answer_of_z3_gives_no_proof(monkeypatch):
    monkeypatch.setattr(facts.Cores, "reasons_for", lambda self, *arguments: self._facts)
    with pytest.raises(Declined, match="no certificate"):
        theorem_of("line", "D(n) <= 30", certified=[["<= distance_a_c 30"]])


@pytest.mark.parametrize(
    ("claim", "part", "cause"),
    [
        ("len(shortest_path(tower(a), tower(c))) > 0", "shortest_path(", "only for the classic puzzle"),
        ("sum(distance(s, tower(c)) for s in states) > 0", "sum(", "goes over all states"),
        ("all(distance(s, tower(c)) >= 0 * top(s, a) for s in states)", "top(s, a)", "uses 'top'"),
        ("max(distance(s, tower(c)) for s in states) == D(n) + 1", "", "no invariant"),
    ],
)
def test_a_claim_is_declined_with_the_part_that_is_in_the_way(claim, part, cause):
    with pytest.raises(Declined) as declined:
        theorem_of("cyclic", claim)
    assert str(declined.value).startswith(part)
    assert cause in str(declined.value)


def test_the_simplex_gives_a_solution_or_a_contradiction_and_a_cut_leaves_out_the_solution():
    choices = random.Random(0)
    keys = [ONE - 1, ONE - 2, ONE - 3]
    points = [{ONE: 1, **dict(zip(keys, row, strict=True))} for row in product(range(-2, 3), repeat=3)]
    cuts = 0
    for _ in range(60):
        simplex = Simplex()
        while isinstance(simplex, Simplex):
            solution = {ONE: 1} | {key: simplex.rows.get(key, {}).get(ONE, 0) for key in keys}
            assert all(value_at(solution, form) >= 0 for form in simplex.forms)
            cut = simplex.cut()
            if cut is not None:
                cuts += 1
                assert -1 < value_at(solution, cut) < 0
                assert all(type(factor) is int for factor in cut.values())
            forms = [*simplex.forms, {key: choices.randint(-4, 4) for key in [ONE, *keys]}]
            simplex = simplex.with_form(forms[-1])
        assert min(simplex.values()) > 0
        totals = {sum(factor * value_at(point, forms[at]) for at, factor in simplex.items()) for point in points}
        assert len(totals) == 1
        assert totals.pop() < 0
    assert cuts > 60


def value_at(point, form):
    return sum(factor * point[key] for key, factor in form.items())
