"""Goes up the levels, for all given states at once, until the answers repeat.

Two levels with the same signature give the same answers from there on, whatever disks follow. So it keeps one level
for each signature. Once the set of signatures and the phase of the rules repeat, so does all that comes after.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.recursion.replay import Level, Replay
from hanoi_proofs.logic.recursion.routines import REACH, Call, Piece, RuleBook, Step, reachable, repetition, rules_in
from hanoi_proofs.puzzle import Peg, Puzzle

_MOST_LEVELS = 2_500
Test = Callable[[Replay, Level], bool | None]


class Survey(NamedTuple):
    """For each level, whether a test holds for all given states or for none. Otherwise it has None.

    `first_failure` has the pegs of one state, disk 1 first, at a level that has None. The test is false for that
    state, and holds for all that come before it in the order of `states`.
    """

    outcomes: Periodic[bool | None]
    first_failure: tuple[Peg, ...] | None


def survey(puzzle: Puzzle, book: RuleBook, pieces: Sequence[Piece], has_state: bool, test: Test) -> Survey:
    """Applies a test at every level. It may use only these pieces, and look at no disk or size beyond `REACH`."""
    all_cases = reachable(book, [piece.routine for piece in pieces if isinstance(piece, Call)]).values()
    start, period = repetition(all_cases)
    all_pieces = [*pieces, *(piece for rule in rules_in(all_cases) for piece in rule.pieces)]
    named = [x.disk.integer for x in all_pieces if isinstance(x, Step) and x.disk and x.disk.is_constant]
    # Above this level the rules repeat, and some disks stay hidden, among them each that a move names by a constant.
    last_exact = max([start + period, *named]) + 2 * REACH
    replay = Replay(puzzle, book, last_exact, last_unrecorded=REACH)
    letters = puzzle.all_pegs if has_state else (None,)
    ground = Level()
    found = None
    while not found:
        found = _climb(replay, ground, letters, test, last_exact, period)
    if found.first_failure and _on_one_state(puzzle, book, found.first_failure, test) is not False:
        return Survey(found.outcomes, None)
    return found


def _on_one_state(puzzle: Puzzle, book: RuleBook, pegs: tuple[Peg, ...], test: Test) -> bool | None:
    """Applies the test to one given state, of which every disk may be looked at."""
    level = Level()
    for peg in pegs:
        level = level.up(peg)
    return test(Replay(puzzle, book, last_exact=level.k, last_unrecorded=level.k), level)


def _climb(
    replay: Replay, ground: Level, letters: Sequence[Peg | None], test: Test, last_exact: int, period: int
) -> Survey | None:
    """Gives None as soon as an answer needs something that the signatures so far have left out.

    For the `first_failure` that it gives, the test may be either false or unknown.
    """
    recorded = _recorded(replay)
    outcomes: list[bool | None] = []
    first_failure = None
    first_visits: dict[Hashable, int] = {}
    levels = [ground]  # They are in the order of `states`, and each is the first that has its signature.
    for k in range(_MOST_LEVELS):
        results = [test(replay, level) for level in levels]
        outcomes.append(results[0] if len(set(results)) == 1 else None)
        if not first_failure and outcomes[-1] is None:
            failing = next(level for level, result in zip(levels, results, strict=True) if not result)
            first_failure = failing.pegs
        kept: dict[Hashable, Level] = {}
        for level in levels:
            kept.setdefault(_signature(replay, level), level)
        if _recorded(replay) != recorded:
            return None
        if k >= last_exact:
            earlier = first_visits.setdefault((k % period, frozenset(kept)), k)
            if earlier < k:
                return Survey(periodic.shortest(tuple(outcomes), earlier + 1), first_failure)
        levels = [level.up(letter) for letter in letters for level in kept.values()]
    raise Unsupported(f"the recursion does not come to repeat within {_MOST_LEVELS:,} sizes")


def _recorded(replay: Replay) -> tuple[int, int, int]:
    return len(replay.questions), replay.call_depth, replay.letter_depth


def _signature(replay: Replay, level: Level) -> Hashable:
    """All that the levels above may take from this level and those below it. The lowest levels are all kept apart."""
    if level.k < REACH:
        return level
    pegs = tuple(level.down_to(level.k - depth).peg for depth in range(replay.letter_depth))
    recent = [level.down_to(level.k - depth) for depth in range(replay.call_depth)]
    answers = tuple(
        replay.answer(each, question)
        for each in recent
        for question in list(replay.questions)
        if not question.shape or question.shape.hidden + each.k >= 0
    )
    return pegs, answers
