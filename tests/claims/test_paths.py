"""The paths that a counterexample shows."""

import pytest
from support import decided, toml

from hanoi_proofs.publish.records import result_record
from hanoi_proofs.puzzle import CLASSIC, replay

GREEDY, SHORTEST = "the path of the solver 'greedy': 9", "a shortest path: 7"
RUN = 'run("greedy", tower(a))'


def shown(claim, rest="", method="search"):
    return decided(toml(claim, 3, rest), method).counterexample.paths


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (f"all(len(p) == distance(tower(a), p.states[-1]) for p in [{RUN}])", [GREEDY, SHORTEST]),
        (f"all(distance(tower(a), p.states[-1]) == len(p) for p in [{RUN}])", [GREEDY, SHORTEST]),
        (f"distance(tower(a), tower(b)) == len({RUN})", [GREEDY, SHORTEST]),
        ("best(b) == len(made)", [GREEDY, SHORTEST]),
        (f"sum(m.disk for m in {RUN}) == 0", [GREEDY]),
        (f"all(m.disk < 3 for p in [{RUN}] for m in p)", [GREEDY]),
        (f"all(distance(s, tower(b)) < 7 for p in [{RUN}] for s in p.states)", [SHORTEST, GREEDY]),
        (f"(len({RUN}) if n > 3 else best(b)) == 0", [SHORTEST]),
        ("any(best(p) > 7 for p in pegs)", [SHORTEST, SHORTEST]),
        ('max(distance(state("002"), tower(p)) for p in pegs) == 0', [SHORTEST]),
        ('min(distance(state("002"), tower(p)) for p in pegs) == 0', ["a shortest path: 1"]),
        ("sum(distance(s, tower(c)) for s in states) == 0", []),
        ("any(k < 0 for k in range(1000))", []),
    ],
)
def test_the_path_that_breaks_the_claim_comes_first(claim, expected):
    paths = shown(claim, f"[define]\nmade = '{RUN}'\n'best(p)' = 'distance(tower(a), tower(p))'")
    assert [path.caption.split(" move")[0] for path in paths] == expected
    assert [len(path.moves) for path in paths] == [int(text.split()[-1]) for text in expected]


@pytest.mark.parametrize("method", ["search", "automata"])
def test_each_instance_of_a_failed_any_has_its_own_path(method):
    claim = "all(any(on_shortest_path(s, tower(p), tower(q)) for p in pegs for q in pegs if p != b) for s in states)"
    result = decided(toml(claim, 3), method)
    found, ends = result.counterexample, []
    for path in found.paths:
        states = list(replay(CLASSIC, path.start, path.moves))
        ends.append(f"for p = {states[0].peg_of(1)}, q = {states[-1].peg_of(1)}")
        assert path.source == f"on_shortest_path(s, tower(p), tower(q)), {ends[-1]}"
        assert found.bindings["s"] not in map(str, states)
    assert len(set(ends)) == 4
    record = result_record(result)["counterexample"]
    assert record["paths"][0] == record["path"] | {"source": found.paths[0].source, "caption": found.paths[0].caption}


def test_automata_show_the_path_that_attains_a_min():
    moved = "sum(m.disk == n for m in path) for path in shortest_paths(s, tower(c))"
    (path,) = shown(f"all(min({moved}) == 0 for s in states)", method="automata")
    assert (path.source, [move.disk for move in path.moves].count(3)) == ("path", 1)


def test_a_path_through_a_state_is_called_so():
    (path,) = shown('not on_shortest_path(state("002"), tower(a), tower(c))')
    assert path.caption == "a shortest path that visits <a:[2,3], c:[1]>: 7 moves from the tower on a to the tower on c"
