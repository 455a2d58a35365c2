"""Facts about the registers that hold on the samples, each from some n on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product

from hanoi_proofs.logic import sequences
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.lemma_invariant import distance_facts
from hanoi_proofs.methods.induction.finders.pieces import conjuncts
from hanoi_proofs.methods.induction.finders.samples import Samples, Values
from hanoi_proofs.methods.induction.finders.tails import linear_relations
from hanoi_proofs.methods.induction.smallest_first import TOWERS, SmallestFirst
from hanoi_proofs.methods.induction.system import N, Track
from hanoi_proofs.methods.induction.terms import (
    And,
    Eq,
    Not,
    Operation,
    Or,
    Term,
    Variable,
    is_bool,
    make,
    operations,
    substitute,
    variables,
)
from hanoi_proofs.methods.root_hints import RootHints

_SETTLED, _LATEST, _TAIL = 12, 200, 32  # A fact must hold from the first, or from the range's start up to the second.
_FEW_KINDS, _LONGEST_PERIOD, _ROWS = 100, 12, 400


def differences(*terms: Term) -> list[Term]:
    """Of the numbers that the terms compare."""
    pairs = (x.operands for x in operations(terms) if x.sign in ("<=", "=", "min", "max"))
    return list(dict.fromkeys(_minus(x, y) for x, y in pairs if not is_bool(x)))


def distances(folds: SmallestFirst) -> dict[Variable, tuple[Track, Track]]:
    """The registers that hold a distance, each with its start and its goal."""
    return {x: (tracks[0], tracks[1]) for x, tracks in folds.tracks.items() if x.name.startswith("distance_")}


class Candidates:
    def __init__(self, folds: SmallestFirst, goal: Term, first: int) -> None:
        system = folds.system
        self._folds, self._system, self._goal = folds, system, goal
        self._known = list(self._about_moves())
        self._registers = system.cone(goal, N, *self._known)[0]
        numbers = [x for x in self._registers if x in system.unbounded]
        self._fixed = [x for x in numbers if not system.letters_in(x)]
        self._free = [x for x in numbers if x not in self._fixed]
        self._forms = [*self._free, *filter(system.letters_in, differences(goal))]
        self.samples = Samples(system, self._registers, self._forms)
        self._settled = max(_SETTLED, first if first <= _LATEST else 0)
        self._levels = [[x.values for x in self.samples.at(n)] for n in range(self._settled + _TAIL + len(self._fixed))]
        self._steps = [system.following(x, {}) for x in self._fixed]
        self._moduli = {x.operands[1] for x in operations([goal, *self._steps]) if x.sign in ("mod", "div")}

    def rounds(self) -> Iterator[list[Term]]:
        """Each has more than the one before, since the solver is quicker with few."""
        found: list[Term] = []
        for guesses in (self._plain, self._orders, self._by_cases):
            yield (found := list(dict.fromkeys([*found, *self._holding(guesses())])))

    def _holding(self, guesses: Iterable[Term]) -> Iterator[Term]:
        facts = [x for x in dict.fromkeys(guesses) if not isinstance(x, int)]
        since, latest = dict.fromkeys(facts, 0), 0
        for levels in (range(self._settled, self._settled + 2), range(len(self._levels))):
            holds = compile_terms(self._registers, facts)
            for n in levels:
                require_time()
                columns = zip(*(holds(*values) for values in self._levels[n]), strict=True)
                since |= {x: max(since[x], n + 1) for x, column in zip(facts, columns, strict=True) if not all(column)}
            facts = [x for x in facts if since[x] <= self._settled]
        for fact in facts:
            latest = max(latest, since[fact])
            yield Or(since[fact] > 0 and make("<=", N, since[fact] - 1), fact)
        for n in range(latest + 1):  # A fact that begins late needs the values before that.
            for x, column in zip(self._registers, zip(*self._levels[n], strict=True), strict=True):
                if x in self._free:
                    yield Or(Not(Eq(N, n)), And(make("<=", min(column), x), make("<=", x, max(column))))
            values = zip(self._registers, self._levels[n][0], strict=True)
            yield Or(Not(Eq(N, n)), And(*(Eq(x, value) for x, value in values if not self._system.letters_in(x))))

    def _plain(self) -> Iterator[Term]:
        system, goal = self._system, self._goal
        yield from (*self._known, *conjuncts(goal))
        yield from (make("<=", 0, x) for x in (*self._fixed, *self._free))
        for first in (0, self._settled):
            yield from _equations(self._fixed, self._rows(self._fixed, first))
            yield from _equations([*self._fixed, *self._free], self._rows([*self._fixed, *self._free], first))
        yield from self._kinds([x for x in self._registers if x not in system.unbounded])
        for modulus in self._moduli:
            for numbers in ([N], self._fixed, [*self._fixed, *self._free]):
                yield from self._kinds([make("mod", x, modulus) for x in numbers])
        for x in differences(goal, *self._steps):
            for ahead in range(1 if system.letters_in(x) else 3):
                yield from _signs(system.shifted(x, ahead))
        yield from self._constant_bounds([*self._fixed, *self._forms])
        yield from self._fitted_bounds()

    def _orders(self) -> Iterator[Term]:
        numbers = [*self._fixed, *self._free]
        for x, y in combinations(numbers, 2):
            yield from _signs(_minus(x, y))
        named = {ends: x for x, ends in distances(self._folds).items() if x in self._registers}
        for ((s, t), x), ((t_again, u), y) in product(named.items(), repeat=2):
            if t == t_again and (s, u) in named:
                yield make("<=", named[s, u], make("+", x, y))
        towers = [x for x in self._fixed if x in distances(self._folds)]
        for x, (y, z) in product(self._free, combinations_with_replacement(towers, 2)):
            yield make("<=", x, make("+", y, z))
        for form in differences(self._goal):
            for other in self._like(form):
                yield from _signs(other)
        for form in differences(self._goal, *self._steps):
            if not self._system.letters_in(form):
                yield from self._growth(form)

    def _by_cases(self) -> Iterator[Term]:
        finite = [x for x in self._registers if x not in self._system.unbounded]
        cases = [case for x in finite for case in ((x, Not(x)) if x.is_bool else (Eq(x, peg) for peg in range(3)))]
        yield from (Or(Not(x), Not(y)) for x, y in combinations(cases, 2))
        for period in {2, *(x for x in self._moduli if isinstance(x, int) and x <= _LONGEST_PERIOD)}:
            cases += (Eq(make("mod", N, period), rest) for rest in range(period))
        numbers = [*self._fixed, *self._free]
        signs = [x for form in (*self._free, *differences(self._goal, *self._steps)) for x in _signs(form)]
        for case in cases:
            rows = self._rows(numbers, self._settled, case)
            yield from (Or(Not(case), fact) for fact in (*signs, *(_equations(numbers, rows) if rows else ())))

    def _about_moves(self) -> Iterator[Term]:
        """The facts of the lemmas, for each state that the goal moves a disk of."""
        system = self._system
        registers = system.cone(self._goal)[0]
        ends = [ends for x, ends in distances(self._folds).items() if x in registers]
        moved = (track for x in registers for track in self._folds.tracks.get(x, ()) if track.moves)
        for state in dict.fromkeys(track.before_last_move() for track in moved):
            for goal in dict.fromkeys([*TOWERS, *(t for s, t in ends if s.letter == state.letter != t.letter)]):
                yield from distance_facts(self._folds, state, goal)

    def _rows(self, terms: Sequence[Term], first: int, case: Term = True) -> list[Values]:
        read = compile_terms(self._registers, [case, *terms])
        levels = [
            list(dict.fromkeys(x[1:] for x in (read(*v) for v in level) if x[0])) for level in self._levels[first:]
        ]
        return [row for level in levels for row in level[: 1 + 4 * _ROWS // len(levels)]]

    def _kinds(self, terms: Sequence[Term]) -> Iterator[Term]:
        """That the terms have one of the rows of values that were seen."""
        for first in (0, self._settled):
            if len(rows := dict.fromkeys(self._rows(terms, first))) <= _FEW_KINDS:
                yield Or(*(And(*map(Eq, terms, row)) for row in rows))

    def _constant_bounds(self, terms: Sequence[Term]) -> Iterator[Term]:
        for first in (1, self._settled):
            early, late = (zip(*self._rows(terms, n), strict=True) for n in (first, self._settled + _TAIL // 2))
            for x, column, tail in zip(terms, early, late, strict=True):
                yield make("<=", min(column), x) if min(column) <= min(tail) - (min(tail) < -_LATEST) else True
                yield make("<=", x, max(column)) if max(column) <= _LATEST else True

    def _fitted_bounds(self) -> Iterator[Term]:
        """The greatest and the least value at each n may be linear in the registers that read no letter."""
        read, fixed = (compile_terms(self._registers, terms) for terms in (self._free, self._fixed))
        levels = [(fixed(*level[0]), [read(*x) for x in level]) for level in self._levels[self._settled :]]
        for (place, x), extreme in product(enumerate(self._free), (max, min)):
            rows = [(*known, 1, extreme(row[place] for row in free)) for known, free in levels]
            for *factors, constant, own in (relation for relation in linear_relations(rows) if relation[-1]):
                yield from _signs(make("+", _combination([*factors, own], [*self._fixed, x]), constant))

    def _like(self, form: Term) -> Iterator[Term]:
        """The form with another distance in place of its only free one, and with the pegs in another order."""
        if len(free := [x for x in variables(form) if x in self._free]) == 1:
            yield from (substitute(form, {free[0]: other}) for other in self._free)
        named = {ends: x for x, ends in distances(self._folds).items() if x in self._registers}
        for order in permutations(TOWERS):
            renamed = dict(zip(TOWERS, order, strict=True))
            images = {x: named.get((renamed.get(s, s), renamed.get(t, t)), x) for (s, t), x in named.items()}
            yield substitute(form, images)

    def _growth(self, form: Term) -> Iterator[Term]:
        """The facts by which `logic/signs.py` shows that a sequence keeps its sign."""
        read = compile_terms(self._registers, [form])
        values = [read(*level[0])[0] for level in self._levels]
        with suppress(Unsupported):
            sequence = sequences.Sequence(values.__getitem__, _TAIL // 4, self._settled)
            for ratio in RootHints().ratios(sequence.coefficients)[:4]:
                near = Fraction(ratio).limit_denominator(100)
                form = _combination([near.denominator, -near.numerator], [self._system.shifted(form, 1), form])
                yield from _signs(form)


def _minus(x: Term, y: Term) -> Term:
    return make("+", x, make("*", -1, y))


def _signs(x: Term) -> Iterator[Term]:
    for fact in (make("<=", x, 0), make("<=", 0, x)):
        yield from (fact, Not(fact)) if isinstance(fact, Operation) else ()


def _combination(factors: Sequence[int], terms: Sequence[Term]) -> Term:
    return make("+", *(make("*", k, x) for k, x in zip(factors, terms, strict=True) if k))


def _equations(terms: Sequence[Variable], rows: list[Values]) -> Iterator[Term]:
    for *factors, constant in linear_relations([(*row, 1) for row in rows]):
        yield Eq(_combination(factors, terms), -constant)
