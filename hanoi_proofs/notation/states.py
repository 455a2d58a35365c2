"""Reads a written state: `<a:[1,3], c:[2,4]>`, a JSON object, a list of stacks, or a digit for each disk."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs import limits
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.puzzle import CLASSIC, Peg, Puzzle, State
from hanoi_proofs.puzzle.pieces import Stacks

_TOKEN = re.compile(r""""[\w.]*"|'[\w.]*'|[\w.]+|\S""")
_DISK = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?")
_DIGITS = re.compile(r"\s*([0-9]+)\s*")
_CLOSERS = {"<": ">", "{": "}", "[": "]", "⟨": "⟩"}


class NotationError(ValueError):
    """The text from `start` to `end` cannot be read. If only a few words may stand there, `choices` has them."""

    def __init__(self, message: str, start: int, end: int, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
        self.choices = choices


class _Token(NamedTuple):
    """A piece of the written state, without its quotes, and its offsets."""

    text: str
    start: int
    end: int

    def error(self, message: str) -> NotationError:
        return NotationError(message, self.start, self.end)


class _Disk(NamedTuple):
    """A disk as it was written. Its label is 0 if it has none."""

    size: int
    label: int
    token: _Token


_Stack = list[_Disk]


class _Tokens:
    """The tokens that are yet to be read. After the last comes an empty one, which is never used up."""

    def __init__(self, text: str) -> None:
        self._end = _Token("", len(text), len(text))
        self._rest: deque[_Token] = deque()
        for match in _TOKEN.finditer(text):
            unquoted = match[0].strip("\"'")
            self._rest.append(_Token(unquoted or match[0], *match.span()))

    def peek(self) -> _Token:
        return self._rest[0] if self._rest else self._end

    def take(self) -> _Token:
        return self._rest.popleft() if self._rest else self._end

    def expect(self, text: str) -> None:
        token = self.take()
        if token.text != text:
            wanted = repr(text) if text else "the end of the state"
            raise token.error(f"expected {wanted} here")

    def items(self, closer: str) -> Iterator[None]:
        """Pauses before each item of a list, and takes its commas and its closing bracket."""
        while self.peek().text not in (closer, ""):
            yield
            if self.peek().text == ",":
                self.take()
        self.expect(closer)


def read_peg(text: str, puzzle: Puzzle = CLASSIC) -> Peg:
    """Reads the letter of a peg, in either case."""
    for peg in puzzle.all_pegs:
        if text.strip().lower() == peg.name:
            return peg
    raise NotationError(f"expected a peg, a to {puzzle.all_pegs[-1]}", 0, len(text))


def read_state(text: str, puzzle: Puzzle = CLASSIC, sizes: int | None = None) -> State:
    """The state that `text` names. It must have `sizes` sizes, if that is given."""
    digits = _DIGITS.fullmatch(text)
    if digits:
        return _read_digits(_Token(digits[1], *digits.span(1)), puzzle, sizes)
    written = _read_stacks(_Tokens(text), puzzle)
    disks = [disk for stack in written for disk in stack]
    _require_each_disk(disks, puzzle, sizes, whole=_Token(text, 0, len(text)))
    stacks = []
    labels = []
    for stack in _top_first(written):
        stacks.append(tuple(disk.size for disk in stack))
        labels.append(tuple(disk.label for disk in stack))
    return State(tuple(stacks), tuple(labels) if puzzle.labelled else ())


def name_state(state: State, puzzle: Puzzle = CLASSIC) -> str:
    """Names a state for a sentence: a tower by its peg, and any other state as it is written."""
    if state.size > 0:
        peg = state.peg_of(1)
        if state == puzzle.tower(peg, state.size):
            return f"the tower on {peg}"
    return shorten(str(state), 200)


def state_from_pegs(pegs: Sequence[int], puzzle: Puzzle) -> State:
    """The state with size 1 on the first of these pegs, and so on. The copies of a size lie as in a tower."""
    placements = _tower_placements(puzzle)
    return puzzle.assemble([placements[peg] for peg in pegs])


@lru_cache(maxsize=16)
def _tower_placements(puzzle: Puzzle) -> list[Stacks]:
    """For each peg, the placement that has all the copies of one size on it."""
    return [puzzle.take_apart(puzzle.tower(peg, 1))[0] for peg in puzzle.all_pegs]


def _read_digits(digits: _Token, puzzle: Puzzle, sizes: int | None) -> State:
    """Reads the form that the literature uses: the largest disk comes first, and pegs count from 0."""
    if len(digits.text) > limits.DISKS_TO_COUNT:
        raise digits.error(f"a state may have at most {limits.DISKS_TO_COUNT:,} sizes")
    for place, digit in enumerate(digits.text, digits.start):
        if int(digit) >= puzzle.pegs:
            raise NotationError(f"each digit is a peg, from 0 to {puzzle.pegs - 1}", place, place + 1)
    if sizes not in (None, len(digits.text)):
        raise digits.error(f"write one digit for each size: {sizes}, not {len(digits.text)}")
    return state_from_pegs([int(digit) for digit in reversed(digits.text)], puzzle)


def _read_stacks(tokens: _Tokens, puzzle: Puzzle) -> list[_Stack]:
    """Reads the stack of each peg. In square brackets they come in order, and otherwise each names its peg."""
    opener = tokens.take()
    if opener.text not in _CLOSERS:
        raise opener.error("a state is written like <a:[1,3], c:[2,4]>, or like 2020")
    stacks: dict[int, _Stack] = {}
    for _ in tokens.items(_CLOSERS[opener.text]):
        peg = len(stacks) if opener.text == "[" else _read_key(tokens, puzzle, stacks)
        tokens.expect("[")
        stacks[peg] = [_read_disk(tokens.take(), puzzle) for _ in tokens.items("]")]
    tokens.expect("")
    if opener.text == "[" and len(stacks) != puzzle.pegs:
        raise opener.error(f"this lists {len(stacks)} stacks, but the puzzle has {puzzle.pegs} pegs")
    return [stacks.get(peg, []) for peg in puzzle.all_pegs]


def _read_key(tokens: _Tokens, puzzle: Puzzle, stacks: dict[int, _Stack]) -> Peg:
    """Reads the letter and the colon before a stack. `stacks` has those that were read before."""
    token = tokens.take()
    try:
        peg = read_peg(token.text, puzzle)
    except NotationError as error:
        raise token.error(str(error)) from None
    if peg in stacks:
        raise token.error(f"peg {peg} is listed twice")
    tokens.expect(":")
    return peg


def _read_disk(token: _Token, puzzle: Puzzle) -> _Disk:
    """Reads a size such as `3`, or a size with a label such as `3.1`."""
    parts = _DISK.fullmatch(token.text)
    if not parts or not 1 <= int(parts[1]) <= limits.DISKS_TO_COUNT:
        raise token.error(f"expected a disk's size, from 1 (the smallest) to {limits.DISKS_TO_COUNT:,}")
    size = int(parts[1])
    label = int(parts[2] or 0)
    if puzzle.labelled and not 1 <= label <= puzzle.copies:
        raise token.error(f"the copies of this size are labelled {size}.1 to {size}.{puzzle.copies}")
    if parts[2] and not puzzle.labelled:
        raise token.error("disks have no labels in this puzzle")
    return _Disk(size, label, token)


def _require_each_disk(disks: list[_Disk], puzzle: Puzzle, sizes: int | None, whole: _Token) -> None:
    """Requires each copy of each size exactly once. With no `sizes`, the largest disk gives their number."""
    if sizes is None:
        sizes = max((disk.size for disk in disks), default=0)
    most_alike = 1 if puzzle.labelled else puzzle.copies
    seen: Counter[tuple[int, int]] = Counter()
    for size, label, token in disks:
        seen[size, label] += 1
        if size > sizes:
            raise token.error(f"disk {token.text} is extra: there are {sizes} sizes")
        if seen[size, label] > most_alike:
            raise token.error(f"disk {token.text} is listed too often")
    copies = Counter(disk.size for disk in disks)
    for size in range(1, sizes + 1):
        if copies[size] < puzzle.copies:
            missing = "a copy of disk" if puzzle.copies > 1 else "disk"
            raise whole.error(f"{missing} {size} is missing")


def _top_first(stacks: list[_Stack]) -> list[_Stack]:
    """Turns the stacks over if their sizes show that they were written bottom first."""
    directions: set[bool] = set()  # Whether the sizes grow, for each two different sizes that are written in a row.
    for peg, stack in zip(Peg, stacks, strict=False):
        own_directions: set[bool] = set()
        for earlier, later in pairwise(stack):
            if earlier.size == later.size:
                continue
            own_directions.add(later.size > earlier.size)
            directions |= own_directions
            if len(own_directions) > 1:
                raise later.token.error(f"the stack on {peg} is in neither order: a disk lies on a smaller one")
            if len(directions) > 1:
                raise later.token.error("write every stack top first, or every stack bottom first")
    if directions == {False}:
        return [stack[::-1] for stack in stacks]
    return stacks
