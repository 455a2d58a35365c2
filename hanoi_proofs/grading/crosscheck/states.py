"""Compares the states that a text prints among its moves with the states that those moves give."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from hanoi_proofs.grading.board import Board
from hanoi_proofs.grading.judgement import Judgement
from hanoi_proofs.grading.reader import Reading, Setting, Text
from hanoi_proofs.grading.reader.lines import Lines, Row
from hanoi_proofs.grading.reader.splitting import splitter_for
from hanoi_proofs.grading.reader.tables import Tables, cells_of
from hanoi_proofs.puzzle import State

_MOST_MOVES = 5_000

Placing = list[tuple[int, int]]  # Each disk with its peg, sorted.


def wrong_state(text: Text, reading: Reading, result: Judgement, setting: Setting) -> str | None:
    """A note on the first printed state that is neither the state before the move beside it nor the state after it."""
    legal = result.at - 1 if result.at else reading.count
    moves = list(islice(reading.moves(), min(legal, _MOST_MOVES)))
    if not (moves and reading.runs):
        return None
    numbers = [move.line for move in moves]
    # A state may take a line for each peg, below a caption.
    last = numbers[-1] + setting.puzzle.pegs + 2 if len(moves) == reading.count else numbers[-1] - 1
    printed = list(splitter_for(setting, False).states.printed(_rows(text, setting, range(numbers[0], last + 1))))
    if not printed:
        return None
    board = Board(setting.puzzle, result.start, reading.names_disks_beneath)
    placings = [_placing(result.start)]
    for move in moves:
        board.play(move)
        placings.append(_placing(board.state))
    for number, _, disks in printed:
        first_disk = min((disk for disk, _ in disks), default=1)
        placing = sorted((setting.size_of(disk, first_disk), peg) for disk, peg in disks)
        made_before = bisect_left(numbers, number)
        made = max(bisect_right(numbers, number), made_before + 1)
        if placing not in placings[made_before : made + 1] and not (made > len(moves) and placing == placings[0]):
            return f"line {number} prints a state that the moves do not give"
        if made > len(moves):
            break
    return None


def _placing(state: State) -> Placing:
    return sorted((disk, peg) for peg, stack in enumerate(state.stacks) for disk in stack)


def _rows(text: Text, setting: Setting, wanted: range) -> Iterator[Row]:
    """The wanted lines, each cut down to the state that it prints."""
    splitter = splitter_for(setting, False)
    tables = Tables(splitter)
    states = splitter.states
    separator, names = "", tuple[str, ...]()
    for number, line in Lines(text, setting.hints.line_ranges):
        if number >= wanted.stop:
            return
        if number < wanted.start:
            separator, names = tables.header_in(line) or (separator, names)
            continue
        cells = cells_of(line, separator) if separator else []
        if names.count("state") == setting.puzzle.pegs and len(cells) == len(names):
            stacks = [cell.strip("[]() ") for name, cell in zip(names, cells, strict=True) if name == "state"]
            state = " ".join(f"[{stack if any(map(str.isdigit, stack)) else ''}]" for stack in stacks)
        elif states.without_named(line) != line:
            state = line
        else:
            state = " ".join(states.lists_in(line))
        yield number, line, state, False
