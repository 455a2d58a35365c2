"""Turns the move rule into the kernel's tables.

The rule is asked about one size alone. The rest follows from one fact: a move between two pegs is the smaller
disks' affair if any of them is on either peg, and otherwise the larger disks', as if the smaller were not there.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.search import kernel
from hanoi_proofs.methods.search.kernel import Graph, Integers
from hanoi_proofs.methods.search.symmetry import Group, inverse
from hanoi_proofs.puzzle import Puzzle, successors
from hanoi_proofs.puzzle.numbering import numbering_of

_WORD = 64
_ILLEGAL = -1
_MOST_WORDS = 1 << 23  # A word shares 31 bits with a set of pegs.


class Cut(NamedTuple):
    """How many sizes pick the bit, the word and the block."""

    small: int
    middle: int
    large: int


class _Moves(NamedTuple):
    """The puzzle of a few sizes."""

    targets: Integers  # [state, arc] → the state after the move, or _ILLEGAL.
    occupied: Integers  # [state] → the pegs that hold a disk.


def cut(puzzle: Puzzle, sizes: int) -> Cut:
    """As many small sizes as fit in a word. The others are halved, which keeps both of their tables short."""
    small = max(k for k in range(min(sizes, 3) + 1) if puzzle.count_states(k) <= _WORD)
    return Cut(small, (sizes - small) // 2, (sizes - small + 1) // 2)


def bytes_for_tables(puzzle: Puzzle, sizes: int) -> int:
    """An upper estimate, with what building them takes."""
    return puzzle.count_states(cut(puzzle, sizes).large) * len(puzzle.arcs) * 128


def count_blocks(puzzle: Puzzle, sizes: int, group: Group) -> int:
    """The number of orbits is the mean number of fixed points, so no table is needed."""
    images = _digit_images(puzzle, group)
    fixed = (images == np.arange(images.shape[1])).sum(axis=1)
    large = cut(puzzle, sizes).large
    fixed_points = sum(times * count**large for count, times in Counter(fixed.tolist()).items())
    return int(fixed_points // len(group))


@lru_cache(maxsize=4)
def graph_of(puzzle: Puzzle, sizes: int, group: Group) -> Graph:
    parts = cut(puzzle, sizes)
    if puzzle.count_states(parts.middle) > _MOST_WORDS:
        raise OutOfReach(f"the search cannot number the states of {sizes} disks")
    small, middle = _moves(puzzle, parts.small), _moves(puzzle, parts.middle)
    digit_images = _digit_images(puzzle, group)
    blocks, out_of_block = np.empty((2, puzzle.count_states(parts.large)), np.int64)
    kernel.find_orbits(digit_images, blocks, out_of_block)
    _, tops, weights = np.unique(blocks, return_index=True, return_counts=True)
    places = {symmetry: place for place, symmetry in enumerate(group)}
    into_block = np.array([places[inverse(symmetry)] for symmetry in group])[out_of_block]

    # A block is entered from each placement that is one move before it. That placement is the image of a kept one.
    backwards = puzzle.reversed()
    earlier = _moves(backwards, parts.large).targets[tops]
    entered, arc = np.nonzero(earlier != _ILLEGAL)
    left = earlier[entered, arc]
    ends = np.array(group)[into_block[left][:, None], np.array(backwards.arcs)[arc]]
    exits = np.stack([(1 << ends).sum(axis=1), entered, out_of_block[left]], axis=1)
    order = np.argsort(blocks[left], kind="stable")

    clear, pairs = _clear(puzzle, small), _pegs_of_arcs(puzzle)
    return Graph(
        bits=len(small.occupied),
        words=len(middle.occupied),
        small_moves=_by_bytes(small),
        clear=clear,
        leaving=np.bitwise_or.reduce(clear[pairs] * (pairs & ~np.arange(len(clear))[:, None] == 0), axis=1),
        middle_moves=_legal_only(puzzle, middle).astype(np.int32, order="C"),
        occupied=middle.occupied.astype(np.uint8),
        exit_starts=np.searchsorted(blocks[left][order], np.arange(len(tops) + 1)),
        exits=exits[order],
        digit_images=digit_images,
        bit_images=_images(digit_images, parts.small).astype(np.uint8),
        tops=tops,
        weights=weights,
        blocks=blocks,
        into_block=into_block,
    )


def _pegs_of_arcs(puzzle: Puzzle) -> Integers:
    return np.array([1 << p | 1 << q for p, q in puzzle.arcs])


@lru_cache(maxsize=4)
def _moves_of_one_size(puzzle: Puzzle) -> _Moves:
    numbering = numbering_of(puzzle)
    targets = np.full((numbering.base, len(puzzle.arcs)), _ILLEGAL)
    for number, state in enumerate(puzzle.states(1)):
        for move, result in successors(puzzle, state):
            targets[number, puzzle.arcs.index((move.source, move.target))] = numbering.number(result)
    occupied = [sum(1 << p for p, here in enumerate(placement) if here) for placement in numbering.placements]
    return _Moves(targets, np.array(occupied))


def _moves(puzzle: Puzzle, sizes: int) -> _Moves:
    if not sizes:
        return _Moves(np.full((1, len(puzzle.arcs)), _ILLEGAL), np.zeros(1, np.int64))
    smaller, largest = _moves(puzzle, sizes - 1), _moves_of_one_size(puzzle)
    count = len(smaller.occupied)
    # The axes are the largest size's placement, the smaller sizes' and the arc.
    is_theirs = smaller.occupied[:, None] & _pegs_of_arcs(puzzle) != 0
    high = np.where(is_theirs, np.arange(len(largest.occupied))[:, None, None], largest.targets[:, None, :])
    low = np.where(is_theirs, smaller.targets, np.arange(count)[:, None])
    targets = np.where((high == _ILLEGAL) | (low == _ILLEGAL), _ILLEGAL, high * count + low)
    return _Moves(targets.reshape(-1, len(puzzle.arcs)), (largest.occupied[:, None] | smaller.occupied).ravel())


def _by_bytes(small: _Moves) -> Integers:
    near = np.zeros(_WORD, np.int64)
    near[: len(small.targets)] = np.bitwise_or.reduce((small.targets != _ILLEGAL) << small.targets.clip(0), axis=1)
    has_bit = np.arange(256)[:, None] >> np.arange(8) & 1
    table: Integers = np.bitwise_or.reduce(near.reshape(8, 1, 8) * has_bit, axis=2)
    return table


def _clear(puzzle: Puzzle, small: _Moves) -> Integers:
    is_clear = np.arange(1 << puzzle.pegs)[:, None] & small.occupied == 0
    clear: Integers = np.bitwise_or.reduce(is_clear << np.arange(len(small.occupied)), axis=1)
    clear[0] = 0  # No move has no pegs, so that stands for the lack of a move.
    return clear


def _legal_only(puzzle: Puzzle, middle: _Moves) -> Integers:
    packed = np.where(middle.targets == _ILLEGAL, 0, middle.targets << 8 | _pegs_of_arcs(puzzle))
    return np.sort(packed, axis=1)[:, packed.shape[1] - np.count_nonzero(packed, axis=1).max() :]


@lru_cache(maxsize=16)
def _digit_images(puzzle: Puzzle, group: Group) -> Integers:
    numbering = numbering_of(puzzle)
    return np.array(
        [
            [numbering.digits[tuple(map(placement.__getitem__, origins))] for placement in numbering.placements]
            for origins in map(inverse, group)
        ]
    )


def _images(digit_images: Integers, sizes: int) -> Integers:
    images = np.zeros((len(digit_images), 1), np.int64)
    for _ in range(sizes):
        images = (images[:, :, None] * digit_images.shape[1] + digit_images[:, None, :]).reshape(len(images), -1)
    return images
