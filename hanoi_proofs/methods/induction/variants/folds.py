"""A puzzle on three pegs as folds. A state is a track of letters, smallest size first: where its copies are.

The move rule, equality and `peg` are trusted. The fold for distance takes its routes from a solver, and is only a
candidate until `lemmas.py` ties it to the move rule.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import pairwise, product

from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.methods.induction.system import N, System, Track
from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Term, Variable, make, substitute, variables
from hanoi_proofs.puzzle import Puzzle
from hanoi_proofs.solvers import largest
from hanoi_proofs.solvers.largest import Counts

Letters = Mapping[Variable, int]
TOWERS = tuple(map(Track, range(3)))
MOST_CASES = 6_000  # The placements of one size, to the power of the free states that are read together.


class VariantSystem(System):
    """`cases` has the step of each register that reads letters: those letters, and a term for each of their values."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(alphabet=puzzle.count_states(1))
        self.puzzle = puzzle
        self.cases: dict[Variable, tuple[list[Variable], dict[tuple[int, ...], Term]]] = {}
        self.tracks: dict[Variable, Sequence[Track]] = {}
        self.distances: dict[Variable, tuple[Track, Track]] = {}
        self._placements = [tuple(map(len, placement)) for placement in puzzle.placements()]
        self._routes = cache(partial(largest.routes, puzzle))

    # The move rule: the first letter with a copy on p moves it to q, unless an earlier letter has a copy on q.

    def is_pending(self, track: Track) -> Term:
        """No letter so far had a copy on either peg of the track's last move."""
        p, q = track.moves[-1]
        return self._fold("pending", [track], True, lambda so_far, x: And(so_far, x[p] == x[q] == 0), _before(track))

    def has_moved(self, track: Track) -> Term:
        """The track's last move is legal. If it is not, the track is the same as without it."""
        p, _ = track.moves[-1]

        def step(so_far: Term, x: Counts) -> Term:
            return Or(so_far, And(self.is_pending(track), x[p] > 0))

        return self._fold("moved", [track], False, step, _before(track))

    def _next_letter(self, track: Track, letters: Letters) -> Iterator[tuple[Term, Counts]]:
        """Each placement that the track may go on with, after its condition. Exactly one condition holds."""
        if isinstance(track.letter, Variable) and not track.moves:
            yield True, self._placements[letters[track.letter]]
        elif not track.moves:
            yield True, tuple(self.puzzle.copies * (peg == track.letter) for peg in range(3))
        else:
            p, q = track.moves[-1]
            for condition, x in self._next_letter(_before(track), letters):
                if x[p]:
                    moved = tuple(count - (peg == p) + (peg == q) for peg, count in enumerate(x))
                    yield And(condition, self.is_pending(track)), moved
                yield And(condition, Not(self.is_pending(track)) if x[p] else True), x

    def is_same(self, s: Track, t: Track) -> Term:
        return s == t or self._fold("equal", sorted([s, t], key=str), True, lambda so_far, x, y: And(so_far, x == y))

    def peg_of(self, disk: int, track: Track) -> Term:
        return self._fold(f"disk{disk}", [track], 0, lambda peg, x: If(Eq(N, disk - 1), x.index(max(x)), peg))

    def peg_of_largest(self, track: Track) -> Term:
        return self._fold("largest", [track], 0, lambda peg, x: x.index(max(x)))

    def distance(self, s: Track, t: Track) -> Term:
        """If the new size must move, it takes its best route, and the smaller ones go from stop to stop."""

        def step(so_far: Term, x: Counts, y: Counts) -> Term:
            if x == y:
                return so_far
            lengths = (
                make("+", *(self.distance(*leg) for leg in pairwise([s, *map(Track, stops), t])), len(arcs))
                for arcs, stops in self._routes(x, y)
            )
            return reduce(partial(make, "min"), lengths)

        if s == t:
            return 0
        register = self._fold("distance", [s, t], 0, step)
        self.distances[register] = s, t
        self.unbounded.add(register)
        return register

    def _fold(
        self, name: str, tracks: Sequence[Track], start: int, step: Callable[..., Term], reads: Track | None = None
    ) -> Variable:
        """`step` takes the register, and a placement from each of the tracks, or else from the one that it `reads`."""
        register = Variable("_".join([name, *map(str, tracks)]), isinstance(start, bool))
        if register in self.start:
            return register
        free = list(dict.fromkeys(x.letter for x in tracks if isinstance(x.letter, Variable)))
        self.start[register], self.tracks[register], cases = start, tracks, {}
        for values in self.values_of(free):
            letters, result = dict(zip(free, values, strict=True)), None
            for case in product(*(self._next_letter(track, letters) for track in ([reads] if reads else tracks))):
                value = step(register, *(placement for _, placement in case))
                result = value if result is None else If(And(*(condition for condition, _ in case)), value, result)
            assert result is not None
            cases[values] = result
        self.cases[register] = free, cases
        self.step[register] = _by_letters(free, list(cases.values()), self.alphabet)
        return register

    def values_of(self, letters: Sequence[Variable]) -> Iterator[tuple[int, ...]]:
        if self.alphabet ** len(letters) > MOST_CASES:
            raise Unsupported(f"{len(letters)} states of this puzzle have over {MOST_CASES:,} ways to place one size")
        return product(range(self.alphabet), repeat=len(letters))

    def letters_in(self, term: Term) -> list[Variable]:
        """Those that the term's registers read."""
        read = {letter for x in variables(term) if x in self.cases for letter in self.cases[x][0]}
        return [letter for letter in self.letters if letter in read]

    def following(self, term: Term, letters: Letters) -> Term:
        """The term's value after one more size, with these letters."""

        def step(register: Variable) -> Term:
            free, cases = self.cases.get(register, ([], {(): self.step[register]}))
            return cases[tuple(letters[x] for x in free)]

        return substitute(term, {register: step(register) for register in variables(term)})

    def shifted(self, term: Term, shift: int) -> Term:
        """Its value at n + `shift`, or at 0 if that is negative. Only a term that reads no letter has later values."""
        for _ in range(shift):
            term = self.following(term, {})
        return substitute(term, {x: self.earlier(x, -shift) for x in variables(term)}) if shift < 0 else term

    def earlier(self, register: Variable, lag: int) -> Variable:
        later = register
        for steps in range(1, lag + 1):
            delayed = Variable(f"{register.name}.{steps}", register.is_bool)
            self.start[delayed], self.step[delayed] = self.start[register], later
            if register in self.unbounded:
                self.unbounded.add(delayed)
            if register in self.cases:  # It depends on the same letters, if only from the next step on.
                free, cases = self.cases[register]
                self.cases[delayed] = free, dict.fromkeys(cases, later)
            later = delayed
        return later


def _before(track: Track) -> Track:
    return replace(track, moves=track.moves[:-1])


def _by_letters(letters: list[Variable], cases: list[Term], alphabet: int, first: int = 0) -> Term:
    """One term for cases that are in the order of the letters' values. The first letter's begin at `first`."""
    if not letters:
        return cases[0]
    each = alphabet ** (len(letters) - 1)
    if not (half := len(cases) // each // 2):
        return _by_letters(letters[1:], cases, alphabet)
    low = _by_letters(letters, cases[: half * each], alphabet, first)
    high = _by_letters(letters, cases[half * each :], alphabet, first + half)
    return If(make("<=", letters[0], first + half - 1), low, high)
