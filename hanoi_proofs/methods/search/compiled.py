"""Distances, paths and surveys by the kernel, within a share of memory."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hanoi_proofs import limits, machine, progress
from hanoi_proofs.finite.surveys import End, Layers
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.search import kernel, symmetry, tables
from hanoi_proofs.methods.search.kernel import FIRST, STATES, Bytes, Graph, Integers
from hanoi_proofs.methods.search.store import Store
from hanoi_proofs.methods.search.wave import CELL_BYTES, ENTRY_BYTES, Wave
from hanoi_proofs.puzzle import Move, Puzzle, State
from hanoi_proofs.puzzle.graph import Exploration, descend, retrace
from hanoi_proofs.puzzle.numbering import numbering_of

_LAYER_BYTES = 64  # Its count and its first state, with the copies that sorting makes.
_LEAST_ENTRIES = 4  # A search starts if a quarter of its words can be in one layer.
_LEAST_BLOCKS = 8  # Two searches that meet half-way each enter an eighth of the blocks, or more.
_MOST_IMAGES = 250_000  # Symmetries times placements of one size. Each image is computed in Python.
_SETTING_UP = 20_000  # What starting a search costs, in states searched.
_MOST_PAIRS, _MOST_PAGES, _PAGE = 10_000, 2_048, 512
_NEARBY = 40  # The plain search sees this many states in a fraction of the time that starting the kernel takes.


@dataclass(frozen=True, eq=False)
class Depths:
    graph: Graph
    recorded: Bytes
    deepest: int

    def read(self, start: int, count: int) -> Integers:
        out = np.empty(count, np.int64)
        kernel.read(self.graph, self.recorded, start, out)
        return out


class CompiledSearch:
    def __init__(self, puzzle: Puzzle, memory: int, symmetric: bool = True) -> None:
        self._puzzles = {True: puzzle, False: puzzle.reversed()}
        self._two_way = puzzle.is_two_way
        self._numbering = numbering_of(puzzle)
        self._symmetric = symmetric
        self._store = Store(memory)
        self._spent: Counter[End] = Counter()  # The work done so far on single distances from each end.
        self._between = lru_cache(_MOST_PAIRS)(self._search_between)
        self._page = lru_cache(_MOST_PAGES)(self._read_page)

    def distance(self, start: State, goal: State) -> int:
        known = self.known_distance(start, goal)
        return self._between(start, goal) if known is None else known

    def is_within(self, start: State, goal: State, moves: int) -> bool:
        """Whether so many moves lead from the start to the goal."""
        if start == goal:
            return True
        try:
            waves = self._search_from_both_ends(start, goal, moves)
        except limits.OutOfReach:
            return self.distance(start, goal) <= moves  # It has other ways, which may fit.
        return sum(wave.depth for wave in waves) <= moves

    def known_distance(self, start: State, goal: State) -> int | None:
        """The distance, if a survey has it at hand."""
        for end, other in self._ends(start, goal):
            if self._store.get(Depths, end):
                page, place = divmod(self._numbering.number(other), _PAGE)
                return self._page(end, page)[place]
            if layers := self._store.get(Layers, end):
                number = self._numbering.number(other)
                place = min(int(layers.firsts.searchsorted(number)), layers.deepest)
                if layers.firsts[place] == number:
                    return int(layers.depths[place])
        return 0 if start == goal else None

    def _read_page(self, end: End, page: int) -> "memoryview[int]":
        """A call of the kernel costs as much for one state as for hundreds, and the next to be asked for are near."""
        states = self._puzzles[True].count_states(end.root.size)
        return self.field(end).read(page * _PAGE, min(_PAGE, states - page * _PAGE)).data

    def path(self, start: State, goal: State) -> Sequence[Move]:
        def merit(end: End) -> tuple[bool, int]:
            return self._store.get(Depths, end) is not None, len(self._group(end.root))

        (behind, _), (ahead, _) = self._ends(start, goal)
        from_start = merit(ahead) > merit(behind)
        end, other = (ahead, goal) if from_start else (behind, start)
        wave = None
        if not (field := self._store.get(Depths, end)):
            wave = self._search_to(end, other, records=True)
            field = Depths(wave.graph, wave.depths, wave.depth)

        def depth(state: State) -> int:
            number = self._numbering.number(state)
            return int(field.read(number, 1)[0]) if not wave or wave.has_seen(number) else -1

        machine.require_memory(depth(other) * 200, self._store.memory, "the path")
        return (
            retrace(self._puzzles[True], goal, depth) if from_start else [*descend(self._puzzles[True], start, depth)]
        )

    def layers(self, end: End) -> Layers:
        if not (layers := self._store.get(Layers, end)):
            (wave,) = self._waves([end], self._group(end.root))
            stretches = [np.array([[1, self._numbering.number(end.root)]])]
            for stretch in self._exhaust(wave, end.root.size):
                stretches.append(stretch)
                self._store.require(wave.nbytes + wave.depth * _LAYER_BYTES, _a_search(end.root.size))
            found = np.concatenate(stretches)
            depths = np.argsort(found[:, FIRST])
            layers = Layers(depths, found[depths, STATES], found[depths, FIRST])
            self._store.put(end, layers, 3 * depths.nbytes)
        return layers

    def field(self, end: End) -> Depths:
        if not (field := self._store.get(Depths, end)):
            (wave,) = self._waves([end], self._group(end.root), records=True)
            deepest = sum(map(len, self._exhaust(wave, end.root.size)))
            field = Depths(wave.graph, wave.depths, deepest)
            self._store.put(end, field, wave.depths.nbytes)
        return field

    def _ends(self, start: State, goal: State) -> tuple[tuple[End, State], tuple[End, State]]:
        """The two ways to measure a distance, each with the state to look for."""
        return (End(goal, self._two_way), start), (End(start, True), goal)

    def _group(self, *ends: State) -> symmetry.Group:
        puzzle = self._puzzles[True]
        if self._symmetric and len(group := symmetry.symmetries(puzzle, *ends)) * self._numbering.base <= _MOST_IMAGES:
            return group
        return symmetry.identity(puzzle)

    def _search_between(self, start: State, goal: State) -> int:
        """An end is surveyed once its single distances have cost as much as the survey will."""
        if (near := Exploration(self._puzzles[True], start).distance_among(goal, _NEARBY)) is not None:
            return near
        ends, states = self._ends(start, goal), self._puzzles[True].count_states(start.size)
        for end, other in ends:
            if self._spent[end] * len(self._group(end.root)) >= states:
                with suppress(limits.OutOfReach):
                    return int(self.field(end).read(self._numbering.number(other), 1)[0])
                self._spent[end] = -(2**62)
        group = self._group(start, goal)
        try:
            waves = self._search_from_both_ends(start, goal)
        except limits.OutOfReach as error:
            waves, reason = [], str(error)
        if not waves:
            # One end alone may have more symmetries than the two share.
            end, other = max(ends, key=lambda way: len(self._group(way[0].root)))
            try:
                waves = [self._search_to(end, other)]
            except limits.OutOfReach:
                raise limits.OutOfReach(reason) from None
        if len(self._spent) > 10 * _MOST_PAIRS:
            self._spent.clear()
        for end, _ in ends:
            self._spent[end] += sum(wave.states for wave in waves) // len(group) + _SETTING_UP
        return sum(wave.depth for wave in waves)

    def _search_from_both_ends(self, start: State, goal: State, most_moves: float = math.inf) -> list[Wave]:
        """Two waves that have met, or whose depths add up to more than `most_moves`."""
        ends = [end for end, _ in self._ends(start, goal)]
        waves = self._waves(ends, self._group(start, goal))
        while not any(wave.has_met for wave in waves) and sum(wave.depth for wave in waves) <= most_moves:
            waves.sort(key=lambda wave: wave.states)
            _require_unfinished(waves[0]).advance(other=waves[1])
            _report(waves, self._puzzles[True].count_states(start.size))
        return waves

    def _search_to(self, end: End, other: State, records: bool = False) -> Wave:
        (wave,) = self._waves([end], self._group(end.root), records)
        goal = self._numbering.number(other)
        while not wave.has_seen(goal):
            _require_unfinished(wave).advance(goal)
            _report([wave], self._puzzles[True].count_states(other.size))
        return wave

    def _exhaust(self, wave: Wave, sizes: int) -> Iterator[Integers]:
        states = self._puzzles[True].count_states(sizes)
        while wave.width:
            yield wave.advance()
            _report([wave], states)
        if wave.states != states:
            raise Disagreement(f"the search reached {wave.states:,} states, but the puzzle has {states:,}")

    def _waves(self, ends: Sequence[End], group: symmetry.Group, records: bool = False) -> list[Wave]:
        """The memory is estimated before any is taken."""
        puzzle, sizes = self._puzzles[True], ends[0].root.size
        bits, words, _ = map(puzzle.count_states, tables.cut(puzzle, sizes))
        blocks, for_tables = tables.count_blocks(puzzle, sizes, group), tables.bytes_for_tables(puzzle, sizes)
        for_cells, for_entries = words * (CELL_BYTES + records * bits), words * ENTRY_BYTES
        for_block = len(ends) * (for_cells + for_entries // _LEAST_ENTRIES)
        fewest = blocks if len(ends) == 1 else -(-blocks // _LEAST_BLOCKS)
        self._store.require(for_tables + fewest * for_block, _a_search(sizes))
        free = self._store.make_room(for_tables + blocks * for_block) - for_tables
        blocks = min(blocks, free // for_block)
        entries = (free // len(ends) - blocks * for_cells) // ENTRY_BYTES

        def claim(size: int) -> None:
            self._store.require(size, _a_search(sizes))

        return [
            Wave(
                tables.graph_of(self._puzzles[forwards], sizes, group),
                self._numbering.number(root),
                blocks,
                entries,
                claim if records else None,
            )
            for root, forwards in ends
        ]


def _a_search(sizes: int) -> str:
    return f"a search of {sizes} disks"


def _require_unfinished(wave: Wave) -> Wave:
    if not wave.width:
        raise Disagreement("the search found no path, although every state reaches every other")
    return wave


def _report(waves: Sequence[Wave], states: int) -> None:
    depth, seen = sum(wave.depth for wave in waves), sum(wave.states for wave in waves)
    progress.tell(progress.Progress(f"depth {depth:,}, {seen / states:.0%} of {states:,} states"))
