"""Finds the minimal automaton, in a form that is the same however the automaton was built."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.lean.automata.tables import Limits, Table, digit_sums, explore, numbered, weights


@dataclass(frozen=True)
class Graph:
    """An automaton before it is minimised. Its states are called nodes, and node 0 reaches all of them."""

    bases: Sequence[int]
    columns: Sequence[int]
    rows: Sequence[Sequence[int]]
    accepting: Sequence[bool]

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])


@dataclass(frozen=True)
class Minimal:
    """The minimal automaton of a graph, and how the two are related."""

    table: Table
    positions: Sequence[int]  # For each track of the table, the track of the graph that it reads.
    states: Sequence[int]  # For each node of the graph, its state in the table.
    columns: Sequence[int]  # For each column of the graph, its column in the table.


def minimise(graph: Graph, limits: Limits, keep_tracks: bool = False) -> Minimal:
    """Merges equivalent nodes and equal columns. Unless `keep_tracks` is set, it drops and sorts tracks too."""
    classes, _ = numbered(_equivalence_classes(graph, limits))
    examples = dict(zip(classes, range(len(classes)), strict=True)).values()
    class_rows = [[classes[target] for target in graph.rows[node]] for node in examples]
    accepting = [graph.accepting[node] for node in examples]
    merged, targets_by_column = numbered(zip(*class_rows, strict=True))
    columns = [merged[column] for column in graph.columns]

    if keep_tracks:
        positions = list(range(len(graph.bases)))
    else:
        positions = _tracks_in_order(graph.bases, columns, _column_marks(targets_by_column, accepting))
    bases = tuple(graph.bases[track] for track in positions)
    old_weights = weights(graph.bases)
    old_letters = digit_sums(bases, [old_weights[track] for track in positions])

    # Columns are numbered by their first letters, and states in the order in which a search meets them.
    new_columns, column_order = numbered(columns[letter] for letter in old_letters)
    sorted_rows = list(zip(*(targets_by_column[column] for column in column_order), strict=True))
    class_order, rows = explore(0, sorted_rows.__getitem__, Limits(len(graph.rows) * graph.width, limits.tick))
    state_of_class = {old: new for new, old in enumerate(class_order)}
    new_column = {old: new for new, old in enumerate(column_order)}

    table = Table(bases, tuple(new_columns), tuple(map(tuple, rows)), tuple(accepting[old] for old in class_order))
    return Minimal(table, positions, [state_of_class[old] for old in classes], [new_column[old] for old in merged])


def _equivalence_classes(graph: Graph, limits: Limits) -> list[int]:
    """Gives two nodes the same number if they accept the same words.

    Classes are split until all the nodes of a class lead to the same classes. The largest part of a class
    keeps its number, and a node is looked at again only if one of its successors got a new number. So a long
    chain of states, as a large constant needs, takes little time.
    """
    predecessors: list[list[int]] = [[] for _ in graph.rows]
    for node, row in enumerate(graph.rows):
        for target in set(row):
            predecessors[target].append(node)
    classes = [int(accepts) for accepts in graph.accepting]
    members = [{node for node, number in enumerate(classes) if number == wanted} for wanted in (0, 1)]

    unsettled = set(range(len(classes)))
    while unsettled:
        limits.tick()
        groups: dict[int, dict[tuple[int, ...], set[int]]] = defaultdict(lambda: defaultdict(set))
        for node in unsettled:
            successor_classes = tuple(map(classes.__getitem__, graph.rows[node]))
            groups[classes[node]][successor_classes].add(node)
        unsettled = set()
        for number, by_successors in groups.items():
            members[number], *smaller_parts = _parts_largest_first(members[number], list(by_successors.values()))
            for part in smaller_parts:
                for node in part:
                    classes[node] = len(members)
                    unsettled.update(predecessors[node])
                members.append(part)
    return classes


def _parts_largest_first(members: set[int], groups: list[set[int]]) -> list[set[int]]:
    """Splits a class into the groups and the rest. The rest is made in place, since it is often large."""
    for group in groups:
        members -= group
    parts = [part for part in (members, *groups) if part]
    return sorted(parts, key=len, reverse=True)


def _column_marks(targets_by_column: Sequence[Sequence[int]], accepting: Sequence[bool]) -> list[int]:
    """A number for each column that stays the same if states are renumbered or the automaton is negated."""
    state_marks = [hash((state == 0, accepts == accepting[0])) for state, accepts in enumerate(accepting)]
    for _ in range(2):
        rows = zip(*targets_by_column, strict=True)
        state_marks = [
            hash((mark, sum(map(state_marks.__getitem__, row)))) for mark, row in zip(state_marks, rows, strict=True)
        ]
    return [
        hash(frozenset(zip(state_marks, map(state_marks.__getitem__, targets), strict=True)))
        for targets in targets_by_column
    ]


def _tracks_in_order(bases: Sequence[int], columns: list[int], column_marks: Sequence[int]) -> list[int]:
    """The tracks on which the column depends, sorted by what their digits do.

    Two automata that differ only in the order of their tracks then nearly always get the same table.
    """
    sort_keys = {}
    for track, (base, weight) in enumerate(zip(bases, weights(bases), strict=True)):
        by_digit: list[list[int]] = [[] for _ in range(base)]
        for run, first in enumerate(range(0, len(columns), weight)):
            by_digit[run % base] += columns[first : first + weight]
        if any(others != by_digit[0] for others in by_digit):
            sort_keys[track] = (base, [sum(map(column_marks.__getitem__, chosen)) for chosen in by_digit])
    return sorted(sort_keys, key=sort_keys.__getitem__)
