"""Refuses a list if a line that was not read may be a move of its own.

Such a line is harmless only if the list accounts for it, in one of these ways:

- It restates the move beside it, or the step whose number it gives.
- It describes how a disk reached the peg on which it ends, and is not worded as a further step.
- It is the middle item of a plan, between two items that move several disks.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from hanoi_proofs.grading.board import Board
from hanoi_proofs.grading.crosscheck.mentions import Mention, Mentions, speaks_of_a_tower
from hanoi_proofs.grading.judgement import Judgement
from hanoi_proofs.grading.reader import Ambiguous, Reading, Setting, words
from hanoi_proofs.grading.reader.runs import Part, Run
from hanoi_proofs.grading.reader.setting import Wording
from hanoi_proofs.puzzle import Move

_PLAN_LINES = 2  # How many lines of prose away the other items of a plan may be.
_LINES_OF_A_STEP = 6  # How many lines a move of a walkthrough may take, with its remarks.


@dataclass
class _Line:
    """An unread line that mentions moves, and the moves of the list that stand beside it."""

    run: Run
    mentions: list[Mention]
    follows_a_tower: bool  # It, or a line just before it, speaks of moving several disks.
    precedes_a_tower: bool  # It, or a line just after it, does.
    is_continued: bool  # A line just after it does.
    before: Move | None = None
    own: list[Move] = field(default_factory=list)  # Those that were read from this very line.
    after: Move | None = None


@dataclass
class _Played:
    """What the legal moves of a list are."""

    moves: set[Move] = field(default_factory=set)
    by_step: dict[int, Move] = field(default_factory=dict)  # Only the steps that a line names.
    is_solution: bool = False
    last_peg: dict[int, int] = field(default_factory=dict)  # For each size.


def require_all_read(reading: Reading, result: Judgement, setting: Setting) -> None:
    """Raises `Ambiguous` at the first line that may be a move. Nothing after an illegal move or a gap matters."""
    end = (result.line if result.at else None) or reading.cut
    lines = [line for line in _lines(reading, setting) if end is None or line.run.line < end]
    if not lines:
        return
    played = _play(reading, result, setting, lines)
    for line in lines:
        mentions = [mention for mention in line.mentions if not mention.is_several]
        towers = [mention for mention in line.mentions if mention.is_several]
        if line.own and not _restate(mentions, line.own):
            message = "this line says more than the moves that were read from it, or something else"
        elif not line.own and not all(_is_accounted_for(mention, line, played) for mention in mentions):
            message = "this may be a move, and it was not read as one"
        elif result.solved and any(_goes_on(mention, line, played) for mention in towers):
            message = "this may go on with the list, and it moves several disks"
        else:
            continue
        hint = "if it is a move, word it like the others; if not, leave it out with --lines"
        raise line.run.error(message, hint, Ambiguous)


def _lines(reading: Reading, setting: Setting) -> list[_Line]:
    mentions = Mentions(setting, reading.habits)
    runs = list({(run.line, run.text): run for run in _unread(reading, setting)}.values())
    lines = []
    for place, run in enumerate(runs):
        if found := list(mentions.in_line(run.text)):
            earlier = runs[max(0, place - _PLAN_LINES) : place]
            later = runs[place + 1 : place + 1 + _PLAN_LINES]
            line = _Line(
                run,
                found,
                follows_a_tower=_has_a_tower([*earlier, run]),
                precedes_a_tower=_has_a_tower([run, *later]),
                is_continued=_has_a_tower(later),
            )
            lines.append(line)
    return lines


def _has_a_tower(runs: Sequence[Run]) -> bool:
    return any(speaks_of_a_tower(run.text) for run in runs)


def _unread(reading: Reading, setting: Setting) -> Iterator[Run]:
    """The runs that may hide a move.

    The prose before a block leads up to it, and the block is the answer. Another list was read and compared, so only
    its first move matters, with which it may go on from this one.
    """
    own = set(reading.runs)
    first = reading.runs[0].place if reading.runs else 0
    is_block = any(run.shape.is_structured for run in own)
    others = [run for run in reading.text if run.part is Part.MOVE and run not in own]
    if not setting.hints.list:
        yield from islice((run for run in others if run.place > first), 1)
    other_lines = {run.line for run in others}
    for earlier, later in pairwise(others):
        if later.line - earlier.last_line <= _LINES_OF_A_STEP:
            other_lines.update(range(earlier.last_line, later.line))
    for run in reading.text[first if is_block else 0 :]:
        if run in own:
            if run.count == 1 and not run.shape.is_plain:
                yield run
        elif run.line not in other_lines and not _is_a_trace(run, reading.habits.wordings or {}):
            yield run


def _is_a_trace(run: Run, wordings: Mapping[Wording, bool]) -> bool:
    """Whether it is a program's chatter about its calls, such as `solve 2: A -> B`, which names no disk and no move."""
    shape = run.shape
    is_chatter = not wordings.get(shape.key, True)
    says_a_move = (words.DISK | words.MOVE | words.FILLER).intersection(shape.wording)
    return is_chatter and len(shape.slots) > 2 and bool(shape.unknown) and not says_a_move


def _play(reading: Reading, result: Judgement, setting: Setting, lines: Sequence[_Line]) -> _Played:
    """Plays the legal moves, and tells each line which of them stand beside it."""
    board = Board(setting.puzzle, result.start, reading.names_disks_beneath)
    steps = {step for line in lines for mention in line.mentions for step in mention.steps}
    waiting = sorted(lines, key=lambda line: line.run.line, reverse=True)
    by_number = defaultdict(list)
    for line in lines:
        by_number[line.run.line].append(line)
    played = _Played(is_solution=result.solved)
    previous = None
    legal = islice(reading.moves(), result.at - 1 if result.at else None)
    for step, written in enumerate(legal, 1):
        move = board.play(written)
        played.moves.add(move)
        played.last_peg[move.disk] = move.target
        if step in steps:
            played.by_step[step] = move
        for line in by_number.get(written.line, ()):
            if line.run.shape.is_aside or line.run.text == written.text:
                line.own.append(move)
        while waiting and waiting[-1].run.line < written.line:
            line = waiting.pop()
            line.before = previous
            line.after = move
        previous = move
    for line in waiting:
        line.before = previous
    return played


def _restate(mentions: Sequence[Mention], moves: Sequence[Move]) -> bool:
    """Whether the mentions are of these moves, in their order. A move may be mentioned more than once."""
    place = 0
    for number, mention in enumerate(mentions):
        if number and not _may_restate(mention):
            place += 1
        while place < len(moves) and not _agrees(mention, moves[place]):
            place += 1
        if place >= len(moves):
            return False
    return True


def _may_restate(mention: Mention) -> bool:
    """Whether it can be about the move just before it. "Put it back" and "move it to the other peg" cannot."""
    is_vague = mention.target is None and (mention.has_target or mention.is_further)
    return not (is_vague or mention.is_repeated)


def _is_accounted_for(mention: Mention, line: _Line, played: _Played) -> bool:
    beside = [line.after, *(played.by_step.get(step) for step in mention.steps)]
    if _may_restate(mention):
        beside.append(line.before)
    if any(move and _agrees(mention, move) for move in beside):
        return True
    is_in_a_plan = line.follows_a_tower and line.precedes_a_tower
    is_description = mention.target is not None and not mention.is_further
    if not played.is_solution:  # A plan or a description need not fit a list that fails.
        return is_in_a_plan or is_description
    alike = [move for move in played.moves if _agrees(mention, move)]
    if is_in_a_plan and any(move.disk > 1 or len(played.last_peg) == 1 for move in alike):
        return True
    return is_description and any(played.last_peg[move.disk] == move.target for move in alike)


def _goes_on(mention: Mention, line: _Line, played: _Played) -> bool:
    """Whether it tells several disks, after the last move, to leave the pegs on which they end."""
    is_last = line.after is None and not line.is_continued
    if not (is_last and mention.is_further):
        return False
    if mention.target is None:
        return mention.is_repeated
    return mention.target not in played.last_peg.values()


def _agrees(mention: Mention, move: Move) -> bool:
    return (
        (mention.sizes is None or move.disk in mention.sizes)
        and mention.source in (None, move.source)
        and mention.target in (None, move.target)
    )
