from collections import Counter

import pytest
from support import MEMORY, value

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.source import Source
from hanoi_proofs.finite import path_counts
from hanoi_proofs.finite.evaluator import FiniteEvaluator
from hanoi_proofs.methods.search import PlainSearch, Search
from hanoi_proofs.puzzle import CLASSIC, Puzzle, successors

PUZZLES = [(CLASSIC, 3), (Puzzle(4), 3), (Puzzle(4, "cyclic"), 3), (Puzzle(3, "a>b,b>c,c>a,b>a", 2), 2)]


def by_walks(puzzle, n):
    """For each pair, the number of all walks of the first length that has any."""
    counts = {}
    for s in puzzle.states(n):
        walks = Counter([s])
        while len(counts.setdefault(s, {})) < puzzle.count_states(n):
            counts[s] = {**walks, **counts[s]}
            longer = Counter()
            for state, ways in walks.items():
                longer.update({following: ways for _, following in successors(puzzle, state)})
            walks = longer
    return counts


@pytest.mark.parametrize(("puzzle", "n"), PUZZLES, ids=str)
def test_the_counts_are_those_of_walks_whichever_end_stays(puzzle, n):
    counts, states = by_walks(puzzle, n), list(puzzle.states(n))
    for expression, expected in [
        ("count_shortest_paths(s, t)", [counts[s][t] for s in states for t in states]),
        ("count_shortest_paths(t, s)", [counts[t][s] for s in states for t in states]),
    ]:
        each = f"[{expression} for s in states for t in states]"
        assert list(value(each, n, puzzle)) == expected
        plain = Evaluator(check_expression(Source.alone("<test>", each), puzzle), PlainSearch(puzzle, MEMORY))
        assert list(plain.evaluate(n)) == expected

        search = Search(puzzle, MEMORY)
        search.offers = lambda sizes, search=search: search._compiled is not None
        sums = check_expression(Source.alone("<test>", f"[sum({expression} for t in states) for s in states]"), puzzle)
        size = len(states)
        assert list(FiniteEvaluator(sums, search, search).evaluate(n)) == [
            sum(expected[i : i + size]) for i in range(0, size * size, size)
        ]


def test_all_pairs_take_a_few_distances_each_and_about_one_search_for_each_source(monkeypatch):
    asked, search, method = Counter(), path_counts._search, PlainSearch(Puzzle(4), MEMORY)
    distance = method.distance
    monkeypatch.setattr(path_counts, "_search", lambda *given: asked.update(["search"]) or search(*given))
    method.distance = lambda *pair: asked.update(["distance"]) or distance(*pair)
    value("sum(count_shortest_paths(s, t) for s in states for t in states)", 3, Puzzle(4), method)
    assert asked["distance"] < 4 * 64**2
    assert asked["search"] < 2 * 64
