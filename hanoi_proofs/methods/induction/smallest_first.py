"""Any puzzle on three pegs as folds that read a state from its smallest size up.

A letter is the number of a placement, which says how many copies of one size are on each peg. In this order a
distance follows from a few distances for one size fewer, whatever the arcs and the copies are.

The move rule: along an arc from p to q, the first letter with a copy on p moves it, unless an earlier letter has a
copy on q. A track whose move is not legal is the same as without that move.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import pairwise, product

from hanoi_proofs import limits
from hanoi_proofs.logic import formula
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.induction.hints import Counts, DistanceHints, Route
from hanoi_proofs.methods.induction.system import LetterValues, N, System, Table, Track
from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Term, Variable, make
from hanoi_proofs.puzzle import Puzzle

_Step = Callable[..., Term]
TOWERS = tuple(map(Track, range(3)))


def all_on(peg: int, puzzle: Puzzle) -> Counts:
    """The placement of one size in the tower on this peg."""
    return tuple(puzzle.copies if other == peg else 0 for other in range(3))


def after_move(placement: Counts, source: int, target: int) -> Counts:
    """The placement after one copy has gone from one peg to another."""
    counts = list(placement)
    counts[source] -= 1
    counts[target] += 1
    return tuple(counts)


class SmallestFirst:
    """Adds folds to a system. `lemmas` collects the kinds of lemma that the distances among them need.

    Each fold has one register. `tracks` tells the finders which states it is about.
    """

    def __init__(self, system: System, hints: DistanceHints, puzzle: Puzzle) -> None:
        self.system = system
        self.puzzle = puzzle
        self.lemmas: dict[str, None] = {}
        self.tracks: dict[Variable, Sequence[Track]] = {}
        self._hints = hints
        self._placements = [tuple(map(len, placement)) for placement in puzzle.placements()]
        self._routes = cache(self._copy_of_routes)

    def is_pending(self, track: Track) -> Term:
        """No letter so far had a copy on either peg of the track's last move, so a later one may make it."""
        source, target = track.moves[-1]

        def step(so_far: Term, x: Counts) -> Term:
            return And(so_far, x[source] == x[target] == 0)

        return self._fold("pending", [track], True, step, [track.before_last_move()])

    def has_moved(self, track: Track) -> Term:
        """Some letter so far has made the track's last move, so that move is legal."""
        source, _ = track.moves[-1]

        def step(so_far: Term, x: Counts) -> Term:
            return Or(so_far, And(self.is_pending(track), x[source] > 0))

        return self._fold("moved", [track], False, step, [track.before_last_move()])

    def is_same(self, s: Track, t: Track) -> Term:
        """The two states are equal."""

        def step(so_far: Term, x: Counts, y: Counts) -> Term:
            return And(so_far, x == y)

        if s == t:
            return True
        return self._fold("equal", sorted([s, t], key=str), True, step)

    def peg_of(self, disk: Node, track: Track) -> Term:
        """The peg of the largest disk, or of a disk with a constant number. Each size has one copy."""

        def step(peg: Term, x: Counts) -> Term:
            is_this_disk = disk is formula.N or Eq(N, disk.integer - 1)
            return If(is_this_disk, x.index(1), peg)

        if disk is formula.N:
            return self._fold("largest", [track], 0, step)
        if disk.is_constant and 1 <= disk.integer <= limits.DISKS:
            return self._fold(f"disk{disk.integer}", [track], 0, step)
        raise Unsupported("it follows the peg of disk n, or of a disk whose number is a constant")

    def distance(self, start: Track, goal: Track) -> Term:
        """The distance, according to the hints. If the new size must move, it takes the best of its routes."""

        def length(route: Route) -> Term:
            places = [start, *(TOWERS[peg] for peg in route.stops), goal]
            legs = [self.distance(*leg) for leg in pairwise(places)]
            return make("+", *legs, route.moves)

        def step(so_far: Term, x: Counts, y: Counts) -> Term:
            if x == y:
                return so_far
            return reduce(partial(make, "min"), map(length, self._routes(x, y)))

        # The lemma for pairs says all that the lemma for towers does.
        if goal not in TOWERS:
            self.lemmas = {"pair": None}
        elif not self.lemmas:
            self.lemmas = {"tower": None}
        if start == goal:
            return 0
        register = self._fold("distance", [start, goal], 0, step)
        self.system.unbounded.add(register)
        return register

    def hints_as_text(self, lemma: str) -> str:
        """Writes out the routes that a lemma of this kind is about."""
        goals = self._placements
        if lemma != "pair":
            goals = [all_on(peg, self.puzzle) for peg in range(3)]
        pairs = product(self._placements, goals)
        return repr([self._routes(x, y) for x, y in pairs if x != y])

    def _copy_of_routes(self, start: Counts, goal: Counts) -> list[Route]:
        routes = self._hints.routes(self.puzzle, start, goal)
        return [Route(int(moves), tuple(map(int, stops))) for moves, stops in routes]

    def _fold(
        self, name: str, tracks: Sequence[Track], start: int, step: _Step, reads: Sequence[Track] = ()
    ) -> Variable:
        """Gives the register of a fold on these tracks, and adds it if it is new.

        `step` takes the register, and a placement from each track that the fold `reads`: by default, the same tracks.
        """
        register = Variable("_".join([name, *map(str, tracks)]), isinstance(start, bool))
        if register in self.system.start:
            return register
        letters = tuple(dict.fromkeys(x.letter for x in tracks if isinstance(x.letter, Variable)))
        all_values = self.system.values_of(letters)
        self.system.start[register] = start  # This comes first, because steps refer to each other in a circle.
        self.tracks[register] = tracks
        cases = [self._case(partial(step, register), reads or tracks, values) for values in all_values]
        self.system.set_step(register, Table(letters, tuple(cases)))
        return register

    def _case(self, step: _Step, tracks: Sequence[Track], values: LetterValues) -> Term:
        """Applies a step to the next placement of each track, where the free letters have these values."""
        results = []
        for choice in product(*(self._next_placements(track, values) for track in tracks)):
            conditions, placements = zip(*choice, strict=True)
            results.append((And(*conditions), step(*placements)))
        # Exactly one condition holds, so the first is not needed.
        _, result = results[0]
        for condition, value in results[1:]:
            result = If(condition, value, result)
        return result

    def _next_placements(self, track: Track, values: LetterValues) -> Iterator[tuple[Term, Counts]]:
        """Gives each placement that the track may go on with, after its condition. Exactly one condition holds."""
        if track.moves:
            source, target = track.moves[-1]
            for condition, placement in self._next_placements(track.before_last_move(), values):
                if placement[source] == 0:
                    yield condition, placement
                else:
                    is_pending = self.is_pending(track)
                    yield And(condition, is_pending), after_move(placement, source, target)
                    yield And(condition, Not(is_pending)), placement
        elif isinstance(track.letter, Variable):
            yield True, self._placements[values[track.letter]]
        else:
            yield True, all_on(track.letter, self.puzzle)
