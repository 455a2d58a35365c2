"""Settles one reading for all runs of a program, since a run with one or two disks is too short to show it.

A few runs are samples. Each way to read them is tried in turn, and the one that does best is kept. None of these ways
passes over a line that may be a move: such a line makes a run ambiguous, as it does any text.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from hanoi_proofs.grading import naming
from hanoi_proofs.grading.outputs import CHANNELS, Convention, has_text, read_channel
from hanoi_proofs.grading.reader import Habits, Hints, Text
from hanoi_proofs.grading.reader.setting import Wording
from hanoi_proofs.grading.runs import Output
from hanoi_proofs.grading.texts import Judged, head_of, wordings_in

_MOST_WORDINGS = 5


def settle(samples: Sequence[Output], hints: Hints) -> Convention:
    """Chooses the convention that reads the samples best. They are runs that ended well, with the longest last."""
    found = [_best(samples, channel, hints) for channel in CHANNELS if has_text(samples[-1], channel)]
    if not found:
        return Convention("out", hints, Habits(samples[-1].task.first_peg))
    return max(found, key=lambda pair: _evidence(pair[1]))[0]


def _evidence(judged: Judged) -> int:
    """How surely a channel has the moves. A pair of numbers that is returned may be anything."""
    result = judged.result
    if result.passed or (result.moves or 0) > 1:
        return 3
    if result.moves:
        return 2
    return 1 if result.problem else 0


def _best(samples: Sequence[Output], channel: str, hints: Hints) -> tuple[Convention, Judged]:
    """The best convention for a channel, and what it makes of the longest sample."""
    tried = []
    for candidate in _candidates(samples, channel, hints):
        longest = read_channel(samples[-1], candidate)
        convention = _with_habits_of(longest, candidate)
        judged = [longest, *(read_channel(sample, convention) for sample in samples[:-1])]
        if all(one.result.passed for one in judged):
            return convention, longest
        tried.append((_merit(judged), convention, longest))
    _, convention, longest = max(tried, key=lambda entry: entry[0])
    return convention, longest


def _merit(judged: Sequence[Judged]) -> tuple[int, ...]:
    """The longest sample comes first. Optimal moves that another line puts in doubt are not called illegal."""
    return (
        judged[0].has_optimal_moves,
        sum(one.result.solved for one in judged),
        sum(one.result.passed for one in judged),
        sum(bool(one.result.moves) for one in judged),
    )


def _with_habits_of(longest: Judged, candidate: Convention) -> Convention:
    """A run that solves its task fixes how the program counts. One that fails only suggests it."""
    if not longest.reading:
        return candidate
    habits = longest.reading.habits
    hints = candidate.hints
    if longest.result.solved:
        hints = replace(hints, first_peg=habits.first_peg, first_disk=habits.first_disk)
    return replace(candidate, hints=hints, habits=habits)


def _candidates(samples: Sequence[Output], channel: str, hints: Hints) -> Iterator[Convention]:
    """For each naming of the pegs: every wording as a move, then the rules for prose, then some wordings as chatter."""
    sample = samples[-1]
    as_prose = Habits(sample.task.first_peg)
    for named in _namings(sample, channel, hints):
        with (sample.folder / channel).open("rb") as file:
            wordings = wordings_in(Text(file), sample.task, named.hints)
        if not wordings or hints.list:
            yield named
            continue
        all_moves = replace(named, habits=as_prose._replace(wordings=dict.fromkeys(wordings, True)))
        yield all_moves
        yield named
        # Moves that solve the task are the program's solution, however many they are.
        if len(wordings) > 1 and not all(read_channel(one, all_moves).result.solved for one in samples):
            for sorting in _with_chatter(wordings[:_MOST_WORDINGS]):
                yield replace(named, habits=as_prose._replace(wordings=sorting))


def _with_chatter(wordings: Sequence[Wording]) -> Iterator[dict[Wording, bool]]:
    """Each way to call some of the wordings chatter, with the fewest first."""
    for count in range(1, len(wordings)):
        for chatter in combinations(wordings, count):
            yield {wording: wording not in chatter for wording in wordings}


def _namings(sample: Output, channel: str, hints: Hints) -> Iterator[Convention]:
    """The reader's own names for the pegs, then the strings of the call, then a third name beside two known ones."""
    plain = Convention(channel, hints, Habits(sample.task.first_peg))
    yield plain
    if hints.peg_names:
        return
    path = sample.folder / "names.json"
    parameters = json.loads(path.read_text()) if path.exists() else {}
    orders = list(naming.names_in_call(parameters, sample.task))
    for names in orders:
        notes = (f"the call does not say which peg is which, so they are taken to be {names}, from a on",)
        yield replace(plain, hints=replace(hints, peg_names=names), notes=notes if len(orders) > 1 else ())
    with (sample.folder / channel).open("rb") as file:
        head = head_of(Text(file))
    for names in naming.with_third_peg(head, sample.task):
        yield replace(plain, hints=replace(hints, peg_names=names))
