"""The pegs while written moves are played on them."""

from collections.abc import Iterable, Iterator

from hanoi_proofs.grading.reader import Ambiguous, NamedDisk, OnDisk, Unreadable, Written
from hanoi_proofs.puzzle import IllegalMove, Move, Peg, Puzzle, State, after

NO_SUCH_PEG = "the puzzle has no such peg"
_MOST_KEPT = 100_000


class Board:
    """The rule looks only at the top disks of a move's two pegs, so it is asked once for each such case."""

    def __init__(self, puzzle: Puzzle, start: State, names_disks_beneath: bool) -> None:
        self._puzzle, self._is_strict = puzzle, names_disks_beneath
        labels = start.labels or [[0] * len(stack) for stack in start.stacks]
        # Bottom first, above a base that is never moved.
        self._piles: dict[object, list[tuple[int, int]]] = {
            peg: [(0, 0), *zip(stack[::-1], labels[peg][::-1], strict=True)] for peg, stack in enumerate(start.stacks)
        }
        self._allowed: dict[object, Move] = {}

    @property
    def state(self) -> State:
        sizes, labels = (tuple(tuple([x[i] for x in pile[:0:-1]]) for pile in self._piles.values()) for i in (0, 1))
        return State(sizes, labels if self._puzzle.labelled else ())

    def play(self, written: Written) -> Move:
        """Makes the move, and gives it with its disk and both pegs. Raises `IllegalMove`, and then changes nothing."""
        source, target = self._piles.get(written[2]), self._piles.get(written[3])
        case = (written[:4], source[-1], target[-1]) if source and target and not self._is_strict else None
        move = self._allowed.get(case)
        if not (source and target and move):
            state = self.state
            move = _meant(written, state, self._is_strict)
            after(self._puzzle, state, move)
            source, target = self._piles[move.source], self._piles[move.target]
            if case and len(self._allowed) < _MOST_KEPT:
                self._allowed[case] = move
        target.append(source.pop())
        return move


def legal_moves(puzzle: Puzzle, start: State, written: Iterable[Written]) -> Iterator[Move]:
    """Fills in the disks and the pegs of written moves that are known to be legal."""
    return map(Board(puzzle, start, names_disks_beneath=False).play, written)


def _meant(written: Written, state: State, names_disks_beneath: bool) -> Move:
    """Fills in what the text leaves to the pegs. Whether the move is legal is for the rule to say."""
    disk, label, source, target, _, _ = written
    stacks = state.stacks
    for place in (source, target):
        if isinstance(place, int) and not 0 <= place < len(stacks):
            raise IllegalMove(NO_SUCH_PEG)
    if isinstance(source, int) and not stacks[source]:
        raise IllegalMove(f"there is no disk on {Peg(source)}")
    if isinstance(disk, NamedDisk):
        disk = _size_on_top(disk, written, state)
    source, target = _places(disk, written, state, names_disks_beneath)
    if label is not None and (disk, label) != (stacks[source][0], state.labels[source][0]):
        raise IllegalMove(f"disk {disk}.{label} is not on top of {Peg(source)}")
    return Move(stacks[source][0] if disk is None else disk, Peg(source), Peg(target))


def _size_on_top(disk: NamedDisk, written: Written, state: State) -> int:
    """The size of the top disk that the words mean."""
    if isinstance(written.source, int):
        stacks, place = [state.stacks[written.source]], str(Peg(written.source))
    else:
        stacks, place = list(state.stacks), "any peg"
    sizes = {stack[0] for stack in stacks if stack and stack[0] in disk.sizes}
    if not sizes:
        raise IllegalMove(f"the {disk.name} disk is not on top of {place}")
    if len(sizes) > 1:
        message = f"several top disks may be the {disk.name} disk"
        raise Ambiguous(message, "give its number, or the peg that it leaves", written.line, written.text)
    return sizes.pop()


def _places(disk: int | None, written: Written, state: State, is_strict: bool) -> tuple[int, int]:
    """Where a list names places by the disk beneath, a peg's own name means its bare base."""
    source, target = written.source, written.target

    def under(size: int | None) -> int:
        pegs = [peg for peg, stack in enumerate(state.stacks) if stack[:1] == (size,)]
        if len(pegs) > 1:
            raise Unreadable(f"several disks of size {size} are on top", "name the pegs", written.line, written.text)
        if not pegs:
            raise IllegalMove(f"disk {size} is not on top of any peg")
        return pegs[0]

    here = source if isinstance(source, int) else under(disk)
    there = target if isinstance(target, int) else under(target.size)
    if isinstance(source, OnDisk) and state.stacks[here][1:2] != source:
        raise IllegalMove(f"disk {disk} does not lie on disk {source.size}")
    for place, peg, height in ((source, here, 1), (target, there, 0)):
        if is_strict and isinstance(place, int) and state.stacks[peg][height:]:
            raise IllegalMove(f"the move names the base of {Peg(peg)}, which disk {state.stacks[peg][-1]} covers")
    return here, there
