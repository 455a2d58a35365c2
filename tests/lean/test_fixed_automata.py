"""The fixed automata of the Lean library, against direct computation on small values."""

from collections import deque
from fractions import Fraction
from itertools import permutations, product

import pytest

from hanoi_proofs.lean.tables import machine_for, module_text, table

State = tuple[int, ...]


def code(state: State) -> int:
    return sum(peg * 3**position for position, peg in enumerate(state))


def neighbours(state: State) -> list[State]:
    tops = [state.index(peg) if peg in state else len(state) for peg in range(3)]
    legal = [(tops[source], target) for source, target in permutations(range(3), 2) if tops[source] < tops[target]]
    return [(*state[:disk], target, *state[disk + 1 :]) for disk, target in legal]


def distances_from(start: State) -> dict[State, int]:
    """Searches the graph of legal moves, breadth first."""
    distances = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for moved in neighbours(state):
            if moved not in distances:
                distances[moved] = distances[state] + 1
                queue.append(moved)
    return distances


def shortest_path_counts_from(start: State) -> dict[State, int]:
    distances = distances_from(start)
    counts = {start: 1}
    for state in sorted(distances, key=distances.__getitem__)[1:]:
        counts[state] = sum(counts[before] for before in neighbours(state) if distances[before] < distances[state])
    return counts


@pytest.mark.parametrize("n", range(4))
def test_distance_accepts_only_the_length_of_a_shortest_path(n: int) -> None:
    automaton = table("Tables.distance")
    for start in product(range(3), repeat=n):
        for goal, distance in distances_from(start).items():
            accepted = [k for k in range(2 ** (n + 2)) if automaton.accepts([code(start), code(goal), k])]
            assert accepted == [distance]


@pytest.mark.parametrize("n", range(6))
def test_tied_accepts_the_states_with_two_shortest_paths(n: int) -> None:
    automaton = table("Tables.tied")
    for start in product(range(3), repeat=n):
        for goal, count in shortest_path_counts_from(start).items():
            assert count == (2 if automaton.accepts([code(start), code(goal)]) else 1)


@pytest.mark.parametrize(
    ("modulus", "low", "high"), [(1, 0, 0), (2, 1, 1), (5, 1, 3), (7, -1, 2.5), (3, 4, 4), (1000, 999, 999)]
)
def test_ones_are_counted_modulo_a_constant(modulus: int, low: float, high: float) -> None:
    automaton = machine_for("Atoms.HasOnes", [Fraction(modulus), Fraction(low), Fraction(high)]).table
    assert len(automaton.rows) <= modulus
    for x in [*range(300), 2**999 - 1, 2**1000 - 1, 2**2005 - 2**6]:
        assert automaton.accepts([x]) == (low <= x.bit_count() % modulus <= high)


def test_fits_accepts_the_codes_of_states() -> None:
    automaton = table("Tables.fits")
    for n in range(5):
        assert [x for x in range(300) if automaton.accepts([x, 2**n])] == list(range(3**n))


def test_is_power_accepts_the_powers_of_two() -> None:
    automaton = table("Tables.is_power")
    assert [x for x in range(100) if automaton.accepts([x])] == [2**n for n in range(7)]


@pytest.mark.parametrize(("digit", "peg"), list(enumerate("abc")))
def test_on_peg_reads_one_digit(digit: int, peg: str) -> None:
    automaton = table(f"Tables.on_{peg}")
    for x, position in product(range(81), range(6)):
        assert automaton.accepts([x, 2**position]) == (x // 3**position % 3 == digit)


def test_common_bits_is_the_bitwise_and() -> None:
    automaton = table("Tables.common_bits")
    for x, y, z in product(range(12), repeat=3):
        assert automaton.accepts([x, y, z]) == (x & y == z)


def test_a_table_has_the_name_under_which_the_module_defines_it() -> None:
    assert table("Tables.distance").name == "Tables.distance"
    assert "namespace Hanoi.Tables\n" in module_text()
    assert "def distance : Automaton" in module_text()


def test_an_unknown_table_is_refused() -> None:
    with pytest.raises(KeyError, match="no automaton called distance"):
        table("distance")
