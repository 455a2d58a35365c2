"""Claims about three and four free states, against whole tables of distances and against automata built in full."""

import itertools
import math
from random import Random

import many_states
import numpy as np
import pytest
from support import MEMORY, decided, invoke, spec, toml

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.formula import And, Exists, Le, N, Not, conjuncts, variable
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.states import Within, distance, moved
from hanoi_proofs.methods.automata import analysis, blocks, candidates, dfa, effort, joining, product, room, searching
from hanoi_proofs.methods.automata.method import analysis_of
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.solvers import routes

THREE = "for s in states for t in states for u in states"
FOUR = f"{THREE} for v in states"
DEFINE = '[define]\n"d(x, y)" = "distance(x, y)"'
DETOUR = "d(s, t) + d(t, u) + d(u, v)"
QUADRILATERAL = f"all(d(s, v) <= {DETOUR} {FOUR})"


def verdict(claim, disks="1..", rest="", **options):
    return decided(toml(claim, disks, f"{rest}\n{DEFINE}"), "automata", **options)


def decision_of(claim):
    with limited(math.inf):
        return effort.decision_within(check_claim(spec(toml(claim))), DiskRange(1, None), math.inf, MEMORY)


def generated(seed, names):
    random = Random(seed)
    body = many_states.body(random, names)
    word = random.choice(["all", "all", "any"])
    return many_states.quantified(random, word, body, names), word, body


def on_tables(word, body, names, sizes):
    return [bool(getattr(np, word)(body.value(many_states.World(n, names)))) for n in sizes]


@pytest.mark.parametrize(
    "claim",
    [
        QUADRILATERAL,
        f"all(abs(d(s, t) - d(u, v)) <= d(s, u) + d(t, v) {FOUR})",
        f"all(d(s, t) + d(u, v) <= max(d(s, u) + d(t, v), d(s, v) + d(t, u)) + 2^n {FOUR})",
        f"all(min(d(s, t), d(s, u), d(s, v), d(t, u), d(t, v), d(u, v)) < 2^(n-1) {FOUR})",
        f"all(d(s, tower(a)) <= {DETOUR} + d(v, tower(a)) {FOUR} if s != v)",
        f"all(d(s, v) <= {DETOUR} and d(s, u) - d(t, v) <= d(s, t) + d(u, v) {FOUR})",
        f"all(all(d(s, v) <= {DETOUR} for u in states for v in states if u != v) for s in states for t in states)",
        f"any({DETOUR} > d(s, v) + 2^n {FOUR})",
        f"any(all(d(s, v) <= {DETOUR} {FOUR.removeprefix('for s in states')}) for s in states)",
        f"max({DETOUR} - d(s, v) {FOUR}) == 3*(2^n - 1)",
    ],
)
def test_a_true_claim_is_proved_for_every_n(claim):
    result = verdict(claim)
    assert (result.verdict, result.methods["automata"].last) == ("proved", None)


@pytest.mark.parametrize(
    "claim",
    [
        f"all({DETOUR} <= d(s, v) + 10^6 {FOUR})",
        f"all(all({DETOUR} <= d(s, v) + 10^6 for v in states) {THREE})",
        f"all(d(s, v) <= {DETOUR} and {DETOUR} <= d(s, v) + 10^6 {FOUR})",
    ],
)
def test_a_false_claim_has_its_smallest_n_and_its_states(claim):
    """A tour of the three towers has 3*(2^n - 1) moves, and no detour is longer. That first passes 10^6 at n = 19."""
    result = verdict(claim)
    s, t, u, v = (read_state(result.counterexample.bindings[name], sizes=19) for name in "stuv")
    *detour, direct = (routes.length(routes.shortest(*ends)) for ends in [(s, t), (t, u), (u, v), (s, v)])
    assert (result.counterexample.n, sum(detour) > direct + 10**6) == (19, True)
    assert "n = 1..18, and for no other" in result.holds_for


def test_a_false_claim_about_a_greatest_value_shows_that_value():
    found = verdict(f"max({DETOUR} - d(s, v) {FOUR}) <= 100").counterexample
    assert (found.n, f"= {3 * 63}," in found.facts[0]) == (6, True)


def test_a_filter_that_no_four_states_pass_is_vacuous():
    assert verdict(f"all(False {FOUR} if d(s, v) > {DETOUR})").verdict == "vacuous"


@pytest.mark.parametrize("seed", range(24))
def test_a_generated_claim_holds_where_it_does_on_the_tables(monkeypatch, seed):
    """The small automata are kept from answering first, so that each claim comes to a search."""
    monkeypatch.setattr(room, "_PARTS", 10**9)
    names = "stuv" if seed % 3 else "stu"
    claim, word, body = generated(seed, names)
    sizes = range(1, 8 - len(names))
    holds = decision_of(claim).holds
    assert [holds[n] for n in sizes] == on_tables(word, body, names, sizes)
    found = decided(toml(claim, "1.."), "automata").counterexample
    if found and word == "all" and found.n <= 5:
        chosen = {name: read_state(found.bindings[name], sizes=found.n) for name in names}
        assert not body.value(many_states.World(found.n, names, chosen))


@pytest.mark.parametrize("seed", range(100, 110))
def test_the_bounds_are_right_even_if_the_narrow_search_finds_nothing(monkeypatch, seed):
    def out_of_room(searcher, block):
        raise room.OutOfRoom

    monkeypatch.setattr(room, "_PARTS", 10**9)
    monkeypatch.setattr(searching.Searcher, "all_sizes", out_of_room)
    monkeypatch.setattr(searching.Searcher, "some_sizes", lambda searcher, block: ~dfa.EVERYTHING)
    claim, word, body = generated(seed, "stu")
    holds = decision_of(claim).holds
    expected = on_tables(word, body, "stu", range(1, 5))
    assert holds[1] is expected[0]
    assert all(holds[n] in (None, value) for n, value in enumerate(expected, 1))


@pytest.mark.parametrize("constant", range(4))
@pytest.mark.parametrize(
    "body",
    [
        "distance(s, u) + {} != distance(s, t) + 2*distance(t, u)",
        "distance(s, t) + distance(t, u) + distance(u, s) + {} < 3*2^n - 2",
        "distance(s, t) != distance(t, u) + {} or 3*distance(s, tower(b)) != 2^n - 1 or peg(u, 1) == c",
    ],
)
def test_a_search_finds_the_same_n_as_automata_that_are_built_in_full(monkeypatch, body, constant):
    claim = lower(check_claim(spec(toml(f"all({body.format(constant)} {THREE})"))))
    block = blocks.to_search(Not(claim.value))
    monkeypatch.setattr(searching, "_FEW_STATES", 1)
    monkeypatch.setattr(blocks, "has_many_distances", lambda node: False)
    with analysis_of(claim, DiskRange(0, None), math.inf) as automata:
        searched = automata.compiler.searcher.all_sizes(block)
        built = automata.compiler.among_proper(Not(claim.value), [N])
    assert (~dfa.equivalence(searched, built)).is_empty


def test_a_full_search_reaches_every_state_that_a_plain_search_does(monkeypatch):
    monkeypatch.setattr(product, "_LEAST_BATCH", 1)  # Most states then wait for many batches.
    monkeypatch.setattr(product, "_LARGEST_BATCH", 4)
    claim = lower(check_claim(spec(toml(f"all(d(s, u) <= d(s, t) + d(t, u) {THREE})", rest=DEFINE))))
    with analysis_of(claim, DiskRange(0, None), math.inf) as automata:
        searched = automata.compiler.searcher.product(blocks.to_search(Not(claim.value)).conditions)
    parts = searched._parts
    tables = [x.table[:, np.broadcast_to(x.columns_over(searched.tracks), searched.shape).ravel()] for x in parts]
    dead = [x.is_sink & ~x.accepts for x in parts]
    seen = set()
    pending = [(0,) * len(parts)]
    while pending:
        targets = np.array([table[q] for table, q in zip(tables, pending.pop(), strict=True)])
        is_dead = np.any([sinks[row] for sinks, row in zip(dead, targets, strict=True)], axis=0)
        new = set(map(tuple, targets.T[~is_dead].tolist())) - seen
        seen |= new
        pending += new
    codes = np.ravel_multi_index(tuple(zip(*seen, strict=True)), [len(x.table) for x in parts])
    reached = np.concatenate(list(searched.reached()))
    assert sorted(reached) == sorted(set(searched.representatives(codes)))
    assert len(seen) > 5 * len(reached) > 4_000


def test_the_image_of_a_state_accepts_its_words_with_the_pegs_renamed():
    s, t, k = variable("state"), variable("state"), variable("number")
    automaton = dfa.on_tracks(analysis._automaton_of(candidates.distance()), [s, t, k])
    letters = list(itertools.product(range(3), range(3), range(2)))
    renamings = itertools.permutations(range(3))
    for renaming, images in zip(renamings, product._images(automaton), strict=True):
        (states,) = np.nonzero(images >= 0)
        assert len(states) >= len(automaton.table) - 1  # Only the start tells the pegs apart.
        for word in itertools.product(letters, repeat=2):
            here, there = states, images[states]
            for x, y, digit in word:
                here = automaton.table[here, automaton.columns[renaming[x], renaming[y], digit]]
                there = automaton.table[there, automaton.columns[x, y, digit]]
            assert (automaton.accepts[here] == automaton.accepts[there]).all()


def test_a_distance_gets_no_name_if_it_may_have_no_value_or_its_states_are_bound_within():
    s, t = variable("state"), variable("state")
    after_move = Le(distance(moved(s, (0, 1)), t), 3)
    hidden = Exists([s], And(Within(s, N), Le(3, distance(s, t))))
    for body in (after_move, And(hidden, Le(distance(s, t), 2))):
        assert blocks.with_named_distances(body) == conjuncts(body)


def test_a_wrong_automaton_for_distance_proves_nothing_by_a_search(monkeypatch):
    """If no number is a distance, the search finds no counterexample to any claim."""
    nothing = candidates.distance()._replace(accepting=frozenset())
    monkeypatch.setattr(candidates, "distance", lambda: nothing)
    result = verdict(f"all(d(s, v) < {DETOUR} {FOUR})")
    assert (result.verdict, result.exit_code) == ("error", 4)


def test_the_order_of_a_search_changes_no_answer(monkeypatch):
    random = np.random.default_rng(0)
    monkeypatch.setattr(product, "_shortest_words", lambda x: random.integers(9, size=len(x.table)))
    monkeypatch.setattr(product, "_BITS_AT_A_TIME", 5_000)
    assert verdict(f"all(d(s, u) <= d(s, t) + d(t, u) {THREE})").verdict == "proved"
    assert verdict(f"all(d(s, t) + d(t, u) <= d(s, u) + 100 {THREE})").counterexample.n == 6


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_another_order_of_projections_is_tried_if_the_first_has_no_room(order):
    """It accepts if y has a 1, or x and z both have one 12 digits from the end. Dropping x first takes 2^12 sets."""

    def step(state, x, y, z):
        if (y and state != dfa.START) or state == "y has a 1":
            return "y has a 1"
        if isinstance(state, int):
            return min(state + 1, 13)
        if state == dfa.START:
            return None if x or y else "waiting"
        return 0 if x and z else "waiting"

    tracks = [variable("number") for _ in range(3)]
    automaton = dfa.on_tracks(dfa.build([2, 2, 2], step, lambda state: state in (12, "y has a 1")), tracks)
    with room.within(room.Room(6_000, "in this test")):
        with pytest.raises(room.OutOfRoom):
            dfa.projection(automaton, tracks[0], is_signed=True)
        assert (~joining.without([tracks[i] for i in order], [automaton])).is_empty


def test_automata_grow_past_the_modest_room_if_memory_allows(monkeypatch):
    monkeypatch.setattr(effort, "MODEST", room.Room(20_000, "in this test"))
    assert verdict(QUADRILATERAL).verdict == "proved"


def test_unknown_names_the_limit_on_memory():
    result = verdict(QUADRILATERAL, memory=800_000)
    assert result.verdict == "unknown"
    assert "over 20,000 transitions, which is the limit for 0.8 MB of free memory" in result.reason


def test_unknown_names_the_limit_that_follows_the_time_out(monkeypatch):
    monkeypatch.setattr(effort, "MODEST", room.Room(10_000, "in this test"))
    monkeypatch.setattr(effort, "_TRANSITIONS_IN_A_SECOND", 20)
    result = verdict(QUADRILATERAL, rest="timeout = 1000")
    assert result.verdict == "unknown"
    assert "over 20,000 transitions, which is the limit for its share of the time-out" in result.reason


def test_the_certificate_of_a_claim_about_four_states_is_valid(tmp_path):
    (tmp_path / "four.toml").write_text(toml(QUADRILATERAL, "1..", DEFINE))
    proving = invoke("prove", "four.toml", "--method", "automata", "--certificates", ".", cwd=tmp_path)
    checking = invoke("verify", "four.json", cwd=tmp_path)
    assert (proving.returncode, checking.returncode, checking.stdout[:5]) == (0, 0, "VALID")
