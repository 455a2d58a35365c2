"""The permutations of the pegs that change neither the move graph nor the ends of a search."""

from functools import lru_cache
from itertools import permutations

from hanoi_proofs.puzzle import Puzzle, State

Symmetry = tuple[int, ...]  # Where each peg goes.
Group = tuple[Symmetry, ...]  # The identity comes first.


def symmetries(puzzle: Puzzle, *ends: State) -> Group:
    """No two pegs hold the same disks unless both are empty, or copies are alike."""
    contents = [tuple((end.stacks[p], end.labels and end.labels[p]) for end in ends) for p in range(puzzle.pegs)]
    return _keeping(puzzle, tuple(map(contents.index, contents)))


def identity(puzzle: Puzzle) -> Group:
    return (tuple(range(puzzle.pegs)),)


@lru_cache(maxsize=256)
def _keeping(puzzle: Puzzle, kinds: tuple[int, ...]) -> Group:
    arcs: set[tuple[int, int]] = set(puzzle.arcs)
    return tuple(
        to
        for to in permutations(range(puzzle.pegs))
        if all(kinds[q] == kind for q, kind in zip(to, kinds, strict=True))
        and all((to[p], to[q]) in arcs for p, q in arcs)
    )


def inverse(symmetry: Symmetry) -> Symmetry:
    return tuple(sorted(range(len(symmetry)), key=symmetry.__getitem__))
