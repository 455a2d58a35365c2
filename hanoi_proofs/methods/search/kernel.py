"""The compiled loops of the search. They follow the tables of a `Graph`, and know nothing of the move rule.

Numba checks no index, so every write to a list that can fill up is guarded here. Its signed overflow is undefined,
so arithmetic on a word of bits is unsigned.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from hanoi_proofs.methods.search.caching import compiled

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    # As Python, these loops would compute in NumPy's narrow types, and so give wrong distances.
    raise ImportError("the compiled search reaches much further, but NUMBA_DISABLE_JIT turns it off", name=__name__)

STATES, FIRST, MET, OVERFLOWED = range(4)  # What a shard reports of a layer.
NO_STATE = 2**63 - 1


class Graph(NamedTuple):
    """A state's number is cut in three: the largest sizes pick a block, the middle ones a word, the rest a bit.

    A set of pegs is a bit mask. Of the blocks that symmetries map to one another, only the first is kept.
    """

    bits: int  # The states in a word.
    words: int  # The words in a block.
    small_moves: Integers  # [byte of a word, its value] → the bits one move of a small disk away.
    clear: Integers  # [pegs] → the bits whose small disks leave those pegs empty.
    leaving: Integers  # [pegs] → the bits whose small disks leave some two of those pegs empty.
    middle_moves: NDArray[np.int32]  # [word, i] → (the word one move away) << 8 | the move's pegs; or 0.
    occupied: Bytes  # [word] → the pegs that its middle disks are on.
    exit_starts: Integers  # [block] → where its exits begin.
    exits: Integers  # [i] → a move of a large disk: its pegs, the block entered, and the symmetry into that block.
    digit_images: Integers  # [symmetry, placement of one size] → its image.
    bit_images: Bytes  # [symmetry, bit] → its image.
    tops: Integers  # [block] → the number of its large disks' placement.
    weights: Integers  # [block] → how many blocks it stands for.
    blocks: Integers  # [placement of the large disks] → the block that stands for it.
    into_block: Integers  # [placement of the large disks] → a symmetry that takes it there.


class Front(NamedTuple):
    """A search under way. Each shard owns every so-many-th block, and writes to no other."""

    cells: Integers  # [slot * words + word] → the bits seen, and those of them that are new in this layer.
    slots: Integers  # [block] → its slot, or -1 until it is entered.
    next_slots: Integers  # [shard] → the slot for the next block that it enters.
    entries: Integers  # [depth % 2, shard, i] → block << 32 | word, and its bits at this depth.
    lengths: Integers  # [depth % 2, shard] → how many entries there are.
    reports: Integers  # [shard] → STATES, FIRST, MET and OVERFLOWED of the last layer.


@compiled
def _ones(x: int) -> int:
    u, unsigned = np.uint64(x), np.uint64
    u -= (u >> unsigned(1)) & unsigned(0x5555555555555555)
    u = (u & unsigned(0x3333333333333333)) + ((u >> unsigned(2)) & unsigned(0x3333333333333333))
    u = ((u + (u >> unsigned(4))) & unsigned(0x0F0F0F0F0F0F0F0F)) * unsigned(0x0101010101010101)
    return int(np.int64(u >> unsigned(56)))


@compiled
def _less_one(x: int) -> int:
    return int(np.int64(np.uint64(x) - np.uint64(1)))


@compiled
def _lowest(x: int) -> int:
    return _ones(~x & _less_one(x))


@compiled
def _image(number: int, count: int, digit_images: Integers, symmetry: int) -> int:
    """The image of one of the `count` placements of several sizes."""
    if not symmetry:
        return number
    base, image, place = digit_images.shape[1], 0, 1
    while place < count:
        image += digit_images[symmetry, number % base] * place
        number //= base
        place *= base
    return image


@compiled
def find_orbits(digit_images: Integers, blocks: Integers, out_of_block: Integers) -> None:
    """Numbers the orbits by their first placements, and notes a symmetry from that one to each of the others."""
    blocks[:] = -1
    found = 0
    for first in range(len(blocks)):
        if blocks[first] < 0:
            for symmetry in range(len(digit_images)):
                image = _image(first, len(blocks), digit_images, symmetry)
                if blocks[image] < 0:
                    blocks[image], out_of_block[image] = found, symmetry
            found += 1


@compiled
def _spread(graph: Graph, front: Front, shard: int, depth: int) -> int:
    """Marks the unseen states of this shard that are one move from the last layer. Gives -1 if they do not fit."""
    cells, found, shards = front.cells, front.entries[depth & 1, shard], len(front.reports)
    small_moves, middle_moves, clear, words = graph.small_moves, graph.middle_moves, graph.clear, graph.words
    occupied, exit_starts, exits = graph.occupied, graph.exit_starts, graph.exits
    digit_images, bit_images, slots = graph.digit_images, graph.bit_images, front.slots
    leaving, pegs = graph.leaving, len(clear) - 1

    def reach(block: int, origin: int, word: int, bits: int, count: int) -> int:
        # No branches, which the processor could not predict; unsigned indices, which Numba does not test for sign.
        cell = np.uint64(origin + word)
        seen, fresh = cells[cell, 0], cells[cell, 1]
        new = bits & ~seen
        cells[cell, 0], cells[cell, 1] = seen | new, fresh | new
        found[np.uint64(count), 0] = block << 32 | word
        return count + int((new != 0) & (fresh == 0))

    count = 0
    for source in range(shards):
        layer = front.entries[~depth & 1, source]
        for i in range(front.lengths[~depth & 1, source]):
            block, word, bits = layer[i, 0] >> 32, layer[i, 0] & 0xFFFFFFFF, layer[i, 1]
            if source == shard:
                if count + middle_moves.shape[1] >= len(found):
                    return -1
                near, origin = 0, slots[block] * words
                for byte in range(8):
                    near |= small_moves[byte, bits >> 8 * byte & 255]
                count = reach(block, origin, word, near, count)
                for j in range(middle_moves.shape[1]):
                    move = middle_moves[word, j]
                    count = reach(block, origin, move >> 8, bits & clear[move & 255], count)
            empty = pegs & ~occupied[word]
            if bits & leaving[empty]:
                for j in range(exit_starts[block], exit_starts[block + 1]):
                    moving = 0 if exits[j, 0] & ~empty else bits & clear[exits[j, 0]]
                    entered, symmetry = exits[j, 1], exits[j, 2]
                    if moving and entered % shards == shard:
                        if slots[entered] < 0:
                            slots[entered] = front.next_slots[shard]
                            front.next_slots[shard] += shards
                        if count >= len(found) or slots[entered] * words >= len(cells):
                            return -1
                        image = 0
                        while moving:
                            image |= 1 << bit_images[symmetry, _lowest(moving)]
                            moving &= _less_one(moving)
                        there = _image(word, words, digit_images, symmetry)
                        count = reach(entered, slots[entered] * words, there, image, count)
    return count


@compiled
def step(graph: Graph, front: Front, shard: int, depth: int, other: Front, depths: Bytes) -> None:
    """One shard's part of the layer at `depth`. `other` is a search to meet, unless it has no slots.

    `depths` has a row for each byte of a depth that is to be recorded.
    """
    count = _spread(graph, front, shard, depth)
    cells, found, weights, tops = front.cells, front.entries[depth & 1, shard], graph.weights, graph.tops
    states, first, met = 0, NO_STATE, 0
    for i in range(count):
        block, word = found[i, 0] >> 32, found[i, 0] & 0xFFFFFFFF
        cell = front.slots[block] * graph.words + word
        bits = found[i, 1] = cells[cell, 1]
        cells[cell, 1] = 0
        states += _ones(bits) * weights[block]
        start = (tops[block] * graph.words + word) * graph.bits
        if start < first:
            first = start + _lowest(bits)
        if len(other.slots) and other.slots[block] >= 0:
            met |= other.cells[other.slots[block] * graph.words + word, 0] & bits
        while bits and len(depths):
            for byte in range(len(depths)):
                depths[byte, cell * graph.bits + _lowest(bits)] = depth >> 8 * byte & 255
            bits &= _less_one(bits)
    front.lengths[depth & 1, shard] = max(count, 0)
    report = front.reports[shard]
    report[STATES], report[FIRST], report[MET], report[OVERFLOWED] = states, first, met != 0, count < 0


@compiled
def run(
    graph: Graph,
    front: Front,
    depth: int,
    other: Front,
    depths: Bytes,
    goal: tuple[int, int],
    widest: int,
    work: int,
    layers: Integers,
) -> int:
    """Takes the layers after `depth` on one core, and gives their number. `layers` gets their STATES and FIRST.

    It stops at the end, at the `goal` cell and bit, on meeting `other`, after a layer of over `widest` entries,
    after `work` entries in all, or when `layers` is full.
    """
    for taken in range(len(layers)):
        states, first, stop, width = 0, NO_STATE, 0, 0
        for shard in range(len(front.reports)):
            step(graph, front, shard, depth + taken + 1, other, depths)
            states += front.reports[shard, STATES]
            first = min(first, front.reports[shard, FIRST])
            stop |= front.reports[shard, MET] | front.reports[shard, OVERFLOWED]
            width += front.lengths[(depth + taken + 1) & 1, shard]
        layers[taken, STATES], layers[taken, FIRST] = states, first
        work -= width
        if stop or front.cells[goal[0], 0] & goal[1] or not 0 < width <= widest or work <= 0:
            return taken + 1
    return len(layers)


@compiled
def locate(graph: Graph, number: int) -> int:
    """The place, (block * words + word) * bits + bit, of the kept state that stands for this one."""
    top, word, bit = number // (graph.words * graph.bits), number // graph.bits % graph.words, number % graph.bits
    symmetry = graph.into_block[top]
    cell = graph.blocks[top] * graph.words + _image(word, graph.words, graph.digit_images, symmetry)
    return int(cell * graph.bits + graph.bit_images[symmetry, bit])


@compiled
def read(graph: Graph, depths: Bytes, start: int, out: Integers) -> None:
    """The recorded depths of the states numbered from `start` on."""
    bits, done = graph.bits, 0
    while done < len(out):
        number = start + done
        origin, bit = locate(graph, number) // bits * bits, number % bits
        images = graph.bit_images[graph.into_block[number // (graph.words * bits)], bit:]
        part = out[done : done + len(images)]
        part[:] = 0
        for byte in range(len(depths)):
            recorded = depths[byte, origin:]
            for i in range(len(part)):
                part[i] |= np.int64(recorded[images[i]]) << 8 * byte
        done += len(part)
