"""Hides one track of an automaton, and writes the certificate that `ProjectionCheck.lean` checks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, prod

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.blocks import BLOCK_COST, LONGEST_BLOCK
from hanoi_proofs.lean.automata.certificate import Certificate, Operand, last_track_least
from hanoi_proofs.lean.automata.minimal import Graph, Minimal, minimise
from hanoi_proofs.lean.automata.tables import Limits, Table, explore, numbered

# The sets of the certificate are far fewer than those of the exact projection, which only Python has to find.
EXACT_SETS_ALLOWANCE = 3
# What the kernel spends, counted in transitions of a product: on one member of a set, and on one move of the source.
MEMBER_COST = 0.5
MOVE_COST = 0.5
# The kernel keeps every number that it works out. One of this many bits takes as much memory as a transition.
BITS_PER_TRANSITION = 100_000
# A block works out again what earlier ones knew, so the blocks of a projection are larger than others.
PROJECTION_BLOCK_COST = 5 * BLOCK_COST


@dataclass(frozen=True)
class Sets:
    """The nodes of a certificate. Each has states of the source, a state of the result, and its successors."""

    members: Sequence[Sequence[int]]
    states: Sequence[int]
    rows: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Plan:
    """A way to cut the check into bands of columns, and its tasks into blocks."""

    bands: int
    band_width: int
    block_ends: Sequence[int]
    cost: float


def projection(bases: Sequence[int], source: Operand, side: bool, limits: Limits) -> Certificate:
    """The automaton that accepts if some value of the last track makes the source accept, shown for one side."""
    *visible, hidden_base = bases
    letters = prod(visible)
    by_letter = source.columns(bases)
    # A column of the certificate has one column of the source for each hidden digit.
    columns, choices = numbered(tuple(by_letter[letter::letters]) for letter in range(letters))
    origins = _leading_states(source.table, choices[0])

    exact, rows = _exact_sets(source.table, choices, origins, limits)
    accepting_states = _bits(state for state, accepts in enumerate(source.table.accepting) if accepts)
    result = minimise(Graph(visible, columns, rows, [bool(bits & accepting_states) for bits in exact]), limits)
    if side:
        sets = _least_sets(exact, rows, result, list(origins), limits)
    else:
        sets = _united_sets(exact, result, _dead_states(source.table))

    plan = _cheapest_plan(sets, len(source.table.rows), hidden_base, limits)
    limits.check_transitions(int(plan.cost))
    # Copies of the first column fill the last band.
    padded = [*range(len(choices)), *[0] * (plan.bands * plan.band_width - len(choices))]
    fields = [
        packing.number(len(visible)),
        packing.ternary(bases),
        packing.numbers(source.positions),
        packing.numbers(result.positions),
        packing.number(plan.bands),
        packing.number(plan.band_width),
        packing.entries_text(last_track_least(visible, columns)),
        packing.entries_text([choice for column in padded for choice in choices[column]]),
        packing.entries_text([result.columns[column] for column in padded]),
        packing.number(len(sets.rows)),
        packing.function([len(members) for members in sets.members]),
        packing.rows_function(sets.members),
        packing.function(sets.states),
        packing.rows_function([row[column] for column in padded] for row in sets.rows),
        packing.function(list(origins.values()) if side else [0]),
    ]
    return Certificate(result, fields, plan.block_ends)


def _leading_states(source: Table, zero_choices: Sequence[int]) -> dict[int, int]:
    """The live states that are reached while the visible digits are zero, each with its `origin` for Lean."""
    dead = _members(_dead_states(source))
    origins = {0: 0}
    states = [0]
    for index, state in enumerate(states):
        for digit, column in enumerate(zero_choices):
            target = source.rows[state][column]
            if target not in origins and target not in dead:
                origins[target] = len(zero_choices) * index + digit
                states.append(target)
    return origins


def _dead_states(source: Table) -> int:
    """The states that reject and are never left, as bits."""
    return _bits(state for state, row in enumerate(source.rows) if not source.accepting[state] and set(row) == {state})


def _exact_sets(
    source: Table, choices: Sequence[Sequence[int]], first: Iterable[int], limits: Limits
) -> tuple[list[int], list[list[int]]]:
    """The subset construction. A set has a bit for each state, and leaves out those that are dead."""
    alive = ~_dead_states(source)
    set_bytes = ceil(len(source.rows) / 8)

    # The sets for all columns lie side by side in one number, so that a member of a set costs one operation.
    @cache
    def targets(state: int) -> int:
        row = source.rows[state]
        sets = (_bits(row[column] for column in choice) & alive for choice in choices)
        return int.from_bytes(b"".join(bits.to_bytes(set_bytes, "little") for bits in sets), "little")

    def successors(bits: int) -> Iterable[int]:
        union = 0
        for state in _members(bits):
            union |= targets(state)
        data = union.to_bytes(set_bytes * len(choices), "little")
        return (int.from_bytes(data[start : start + set_bytes], "little") for start in range(0, len(data), set_bytes))

    wider = replace(limits, most_transitions=EXACT_SETS_ALLOWANCE * limits.most_transitions)
    return explore(_bits(first) & alive, successors, wider)


def _least_sets(
    exact: Sequence[int], rows: Sequence[Sequence[int]], result: Minimal, first: Sequence[int], limits: Limits
) -> Sets:
    """For the side `true`: each set is replaced by a least subset that has the same state of the result."""
    least_by_state: dict[int, list[int]] = defaultdict(list)
    replacement = {}
    for node in sorted(range(len(exact)), key=lambda node: exact[node].bit_count()):
        limits.tick()
        least = least_by_state[result.states[node]]
        outside = ~exact[node]
        replacement[node] = next((other for other in least if not exact[other] & outside), node)
        if replacement[node] == node:
            least.append(node)
    # The first set stays whole, because each of its members is reached from an earlier one.
    kept, new_rows = explore(0, lambda node: map(replacement.__getitem__, rows[node]), limits)
    members = [first, *(_members(exact[node]) for node in kept[1:])]
    return Sets(members, [result.states[node] for node in kept], new_rows)


def _united_sets(exact: Sequence[int], result: Minimal, dead: int) -> Sets:
    """For the side `false`: each state of the result has one set, the union of all that lead to it."""
    unions = [dead] * len(result.table.rows)
    for bits, state in zip(exact, result.states, strict=True):
        unions[state] |= bits
    rows = [[row[column] for column in result.columns] for row in result.table.rows]
    return Sets([_members(bits) for bits in unions], range(len(unions)), rows)


def _cheapest_plan(sets: Sets, source_size: int, hidden_base: int, limits: Limits) -> Plan:
    """Halves the bands while that pays. Narrow bands go through each set more often, and wide ones fill a block."""
    width = len(sets.rows[0])
    best = _plan(sets, source_size, hidden_base, width)
    band_width = width
    while (best.block_ends or best.cost > PROJECTION_BLOCK_COST) and band_width > 1:
        limits.tick()
        band_width = ceil(band_width / 2)
        plan = _plan(sets, source_size, hidden_base, band_width)
        if plan.cost < best.cost:
            best = plan
    return best


def _plan(sets: Sets, source_size: int, hidden_base: int, band_width: int) -> Plan:
    """Estimates the kernel's work. Within a block, it works out the moves of a state or the bits of a set once."""
    bands = ceil(len(sets.rows[0]) / band_width)
    long_number_cost = source_size * band_width / BITS_PER_TRANSITION
    member_cost = MEMBER_COST + long_number_cost
    state_cost = band_width * hidden_base * (MOVE_COST + long_number_cost)
    ends = [0]
    total = 0.0
    in_block = 0.0
    known_sets: set[int] = set()
    for band in range(bands):
        known_states: set[int] = set()
        for node, members in enumerate(sets.members):
            task = band * len(sets.members) + node
            if in_block > PROJECTION_BLOCK_COST or task - ends[-1] == LONGEST_BLOCK:
                ends.append(task)
                in_block = 0.0
                known_sets = set()
                known_states = set()
            new_states = set(members) - known_states
            new_sets = set(sets.rows[node][band * band_width : (band + 1) * band_width]) - known_sets
            known_states |= new_states
            known_sets |= new_sets
            members_read = len(members) + sum(len(sets.members[target]) for target in new_sets)
            cost = 3 + band_width * (1 + long_number_cost) + members_read * member_cost + len(new_states) * state_cost
            in_block += cost
            total += cost
    return Plan(bands, band_width, ends[1:], total)


def _bits(states: Iterable[int]) -> int:
    bits = 0
    for state in states:
        bits |= 1 << state
    return bits


def _members(bits: int) -> list[int]:
    """The places of the ones in a number, from the lowest up."""
    members = []
    while bits:
        members.append(bits.bit_length() - 1)
        bits ^= 1 << members[-1]
    return members[::-1]
