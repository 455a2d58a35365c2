"""One breadth-first search by the kernel, taken a stretch of layers at a time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from hanoi_proofs import limits, machine
from hanoi_proofs.methods.search import kernel
from hanoi_proofs.methods.search.kernel import FIRST, MET, OVERFLOWED, STATES, Front, Graph, Integers

CELL_BYTES, ENTRY_BYTES = 16, 32  # An entry has a place in the last layer and one in the next.
_WIDE = 4_000  # With fewer entries, a layer is over before another core has woken.
_MOST_SHARDS = 8  # Each reads the whole layer, for the moves that enter its blocks.
_STRETCH_LAYERS, _STRETCH_ENTRIES = 1 << 16, 1 << 22


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_SHARDS)


class Wave:
    """It holds at most `blocks` blocks, and `entries` entries in a layer. If it needs more, it raises `OutOfReach`.

    With `claim`, it records the depth of each state, and tells `claim` what it needs before it grows.
    Recording, and stopping at a goal, need room for all the blocks.
    """

    def __init__(
        self, graph: Graph, root: int, blocks: int, entries: int, claim: Callable[[int], None] | None = None
    ) -> None:
        is_whole = blocks >= len(graph.tops)
        shards = min(machine.cores(), _MOST_SHARDS, blocks) if blocks * graph.words > _WIDE else 1
        places = min(entries // shards, -(-blocks // shards) * graph.words) + graph.middle_moves.shape[1] + 1
        self.graph, self._claim = graph, claim
        self.front = front = Front(
            cells=np.zeros((blocks * graph.words, 2), np.int64),
            slots=np.arange(blocks) if is_whole else np.full(len(graph.tops), -1),
            next_slots=np.arange(shards),
            entries=np.empty((2, shards, places, 2), np.int64),
            lengths=np.zeros((2, shards), np.int64),
            reports=np.zeros((shards, 4), np.int64),
        )
        self.depths = np.zeros((int(claim is not None), len(front.cells) * graph.bits), np.uint8)
        self.depth, self.states, self.width, self._widest = 0, 1, 1, 1
        self._nobody = front._replace(slots=front.slots[:0])
        # Every symmetry keeps the root, so it stands for itself alone.
        place, bit = self._place(root)
        block, word = divmod(place, graph.words)
        shard = block % shards
        if not is_whole:
            front.slots[block], front.next_slots[shard] = shard, shard + shards
        front.cells[front.slots[block] * graph.words + word, 0] = bit
        front.entries[0, shard, 0] = block << 32 | word, bit
        front.lengths[0, shard] = 1

    def _place(self, number: int) -> tuple[int, int]:
        cell, bit = divmod(kernel.locate(self.graph, number), self.graph.bits)
        return cell, -(2**63) if bit == 63 else 1 << bit

    def has_seen(self, number: int) -> bool:
        cell, bit = self._place(number)
        return bool(self.front.cells[cell, 0] & bit)

    @property
    def nbytes(self) -> int:
        """The memory that has been written to. The rest is only reserved."""
        return self.front.cells.nbytes + self._widest * ENTRY_BYTES + self.depths.nbytes

    @property
    def has_met(self) -> bool:
        return bool(self.front.reports[:, MET].any())

    def advance(self, goal: int | None = None, other: "Wave | None" = None) -> Integers:
        """The STATES and FIRST of some more layers. None is taken after one that has `goal`, or meets `other`."""
        most = _STRETCH_LAYERS
        if self._claim:
            if self.depth + 1 == 256 ** len(self.depths):
                self._claim(self.nbytes + self.depths.nbytes + self.depths.shape[1])
                self.depths = np.pad(self.depths, ((0, 1), (0, 0)))
            most = min(most, 256 ** len(self.depths) - 1 - self.depth)
        graph, front, met = self.graph, self.front, other.front if other else self._nobody
        shards = len(front.reports)
        if self.width > _WIDE and shards > 1:
            work = [
                _threads().submit(kernel.step, graph, front, shard, self.depth + 1, met, self.depths)
                for shard in range(1, shards)
            ]
            kernel.step(graph, front, 0, self.depth + 1, met, self.depths)
            for shard in work:
                shard.result()
            layers = np.array([[front.reports[:, STATES].sum(), front.reports[:, FIRST].min()]])
        else:
            target = (0, 0) if goal is None else self._place(goal)
            # Two searches that are to meet take turns, each doing about as much again as it has done.
            entries = min(_STRETCH_ENTRIES, self.states // 8 + 1) if other else _STRETCH_ENTRIES
            widest = _WIDE if shards > 1 else _STRETCH_ENTRIES
            layers = np.empty((most, 2), np.int64)
            taken = kernel.run(graph, front, self.depth, met, self.depths, target, widest, entries, layers)
            layers = layers[:taken].copy()
        if front.reports[:, OVERFLOWED].any():
            raise limits.OutOfReach(f"the search outgrew its memory at depth {self.depth + len(layers):,}")
        self.depth += len(layers)
        self.states += int(layers[:, STATES].sum())
        self.width = int(front.lengths[self.depth & 1].sum())
        self._widest = max(self._widest, self.width)
        return layers if self.width else layers[:-1]
