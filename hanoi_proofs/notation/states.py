"""Reads a written state: `<a:[1,3], c:[2,4]>`, a JSON object, a list of stacks, or a digit for each disk."""

import re
from collections import Counter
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
    """The text from `start` to `end` is why it cannot be read. It may have been meant as `instead`."""

    def __init__(self, message: str, start: int, end: int, instead: str | None = None) -> None:
        super().__init__(message)
        self.start, self.end, self.instead = start, end, instead


class _Token(NamedTuple):
    text: str
    start: int
    end: int

    def error(self, message: str) -> NotationError:
        return NotationError(message, self.start, self.end)


class _Disk(NamedTuple):
    size: int
    label: int
    token: _Token


class _Tokens:
    def __init__(self, text: str) -> None:
        found = [_Token(m[0].strip("\"'") or m[0], *m.span()) for m in _TOKEN.finditer(text)]
        self._rest = [_Token("", len(text), len(text)), *reversed(found)]

    def peek(self) -> _Token:
        return self._rest[-1]

    def take(self) -> _Token:
        return self._rest.pop() if len(self._rest) > 1 else self._rest[0]

    def expect(self, text: str) -> None:
        if (token := self.take()).text != text:
            raise token.error(f"expected {repr(text) if text else 'the end of the state'} here")

    def items(self, closer: str) -> Iterator[None]:
        """Pauses before each item of a list, and takes its commas and its closing bracket."""
        while self.peek().text not in (closer, ""):
            yield
            if self.peek().text == ",":
                self.take()
        self.expect(closer)


def read_peg(text: str, puzzle: Puzzle = CLASSIC) -> Peg:
    for peg in puzzle.all_pegs:
        if text.strip().lower() == peg.name:
            return peg
    raise NotationError(f"expected a peg, a to {puzzle.all_pegs[-1]}", 0, len(text))


def read_state(text: str, puzzle: Puzzle = CLASSIC, sizes: int | None = None) -> State:
    """The state that `text` names. It must have `sizes` sizes, if that is given."""
    if digits := _DIGITS.fullmatch(text):
        return _read_digits(_Token(digits[1], *digits.span(1)), puzzle, sizes)
    whole = _Token(text, 0, len(text))
    stacks = _read_stacks(_Tokens(text), puzzle)
    _require_each_disk([disk for stack in stacks for disk in stack], puzzle, sizes, whole)
    stacks = _top_first(stacks)
    labels = tuple(tuple(disk.label for disk in stack) for stack in stacks) if puzzle.labelled else ()
    return State(tuple(tuple(disk.size for disk in stack) for stack in stacks), labels)


def name_state(state: State, puzzle: Puzzle = CLASSIC) -> str:
    """For a sentence: a tower by its peg, and any other state as it is written."""
    is_tower = state.size and state == puzzle.tower(state.peg_of(1), state.size)
    return f"the tower on {state.peg_of(1)}" if is_tower else shorten(str(state), 200)


def state_from_pegs(pegs: Sequence[int], puzzle: Puzzle) -> State:
    """The state with size 1 on the first of these pegs, and so on. The copies of a size lie as in a tower."""
    placements = _tower_placements(puzzle)
    return puzzle.assemble([placements[peg] for peg in pegs])


@lru_cache(maxsize=16)
def _tower_placements(puzzle: Puzzle) -> list[Stacks]:
    return [puzzle.take_apart(puzzle.tower(peg, 1))[0] for peg in puzzle.all_pegs]


def _read_digits(digits: _Token, puzzle: Puzzle, sizes: int | None) -> State:
    """The form that the literature uses: the largest disk comes first, and pegs count from 0."""
    if len(digits.text) > limits.DISKS_TO_COUNT:
        raise digits.error(f"a state may have at most {limits.DISKS_TO_COUNT:,} sizes")
    for place, digit in enumerate(digits.text, digits.start):
        if int(digit) >= puzzle.pegs:
            raise NotationError(f"each digit is a peg, from 0 to {puzzle.pegs - 1}", place, place + 1)
    if sizes not in (None, len(digits.text)):
        raise digits.error(f"write one digit for each size: {sizes}, not {len(digits.text)}")
    return state_from_pegs([int(digit) for digit in reversed(digits.text)], puzzle)


def _read_stacks(tokens: _Tokens, puzzle: Puzzle) -> list[list[_Disk]]:
    opener = tokens.take()
    if opener.text not in _CLOSERS:
        raise opener.error("a state is written like <a:[1,3], c:[2,4]>, or like 2020")
    stacks: dict[int, list[_Disk]] = {}
    for _ in tokens.items(_CLOSERS[opener.text]):
        peg = len(stacks) if opener.text == "[" else _read_key(tokens, puzzle, stacks)
        tokens.expect("[")
        stacks[peg] = [_read_disk(tokens.take(), puzzle) for _ in tokens.items("]")]
    tokens.expect("")
    if opener.text == "[" and len(stacks) != puzzle.pegs:
        raise opener.error(f"this lists {len(stacks)} stacks, but the puzzle has {puzzle.pegs} pegs")
    return [stacks.get(peg, []) for peg in puzzle.all_pegs]


def _read_key(tokens: _Tokens, puzzle: Puzzle, stacks: dict[int, list[_Disk]]) -> Peg:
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
    parts = _DISK.fullmatch(token.text)
    if not parts or not 1 <= int(parts[1]) <= limits.DISKS_TO_COUNT:
        raise token.error(f"expected a disk's size, from 1 (the smallest) to {limits.DISKS_TO_COUNT:,}")
    size, label = int(parts[1]), int(parts[2] or 0)
    if puzzle.labelled and not 1 <= label <= puzzle.copies:
        raise token.error(f"the copies of this size are labelled {size}.1 to {size}.{puzzle.copies}")
    if parts[2] and not puzzle.labelled:
        raise token.error("disks have no labels in this puzzle")
    return _Disk(size, label, token)


def _require_each_disk(disks: list[_Disk], puzzle: Puzzle, sizes: int | None, whole: _Token) -> None:
    largest = max((disk.size for disk in disks), default=0) if sizes is None else sizes
    seen: Counter[tuple[int, int]] = Counter()
    for size, label, token in disks:
        seen[size, label] += 1
        if size > largest:
            raise token.error(f"disk {token.text} is extra: there are {largest} sizes")
        if seen[size, label] > (1 if puzzle.labelled else puzzle.copies):
            raise token.error(f"disk {token.text} is listed too often")
    copies = Counter(disk.size for disk in disks)
    for size in range(1, largest + 1):
        if copies[size] < puzzle.copies:
            raise whole.error(f"{'a copy of ' * (puzzle.copies > 1)}disk {size} is missing")


def _top_first(stacks: list[list[_Disk]]) -> list[list[_Disk]]:
    """Sizes grow downwards, which shows the order. Where no stack shows it, it is top first."""
    growing: bool | None = None
    for peg, stack in zip(Peg, stacks, strict=False):
        steps = [(y.size > x.size, y) for x, y in pairwise(stack) if x.size != y.size]
        for grows, disk in steps:
            if grows != steps[0][0]:
                raise disk.token.error(f"the stack on {peg} is in neither order: a disk lies on a smaller one")
            if growing not in (None, grows):
                raise disk.token.error("write every stack top first, or every stack bottom first")
            growing = grows
    return [stack[::-1] for stack in stacks] if growing is False else stacks
