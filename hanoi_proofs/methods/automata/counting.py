"""Sums and counts as weighted automata: a number is the total weight of the accepted ways to fill some tracks."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import count, product
from math import floor, prod
from typing import NamedTuple

import numpy as np

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import arithmetic, nodes
from hanoi_proofs.logic.arithmetic import power, takes_left, terms
from hanoi_proofs.logic.deadline import TooLarge, require_time
from hanoi_proofs.logic.formula import FALSE, ONE, TRUE, And, Eq, If, Le, N, Not, Unsupported, variable
from hanoi_proofs.logic.nodes import Node, number
from hanoi_proofs.logic.ranges import few_values, is_binary, is_unary, is_whole, lowest
from hanoi_proofs.logic.reduction.naming import with_new_variables
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.dfa import Automaton

Vector = dict[int, Number]  # A weight for some of the states.
Letter = tuple[int, ...]
_MOST_COUNTS, _MOST_WEIGHTS = 200, 3_000_000


class Count(NamedTuple):
    """`factor` times a sum over the values of `variables` that pass `condition`.

    Each adds the product of base^popcount(track) over `weights`.
    """

    factor: Number = 1
    variables: tuple[Node, ...] = ()
    condition: Node = TRUE
    weights: tuple[tuple[Node, Number], ...] = ()


def _product(xs: list[Count], ys: list[Count]) -> list[Count]:
    if len(xs) * len(ys) > _MOST_COUNTS:
        raise Unsupported("this product has too many terms")
    found = (
        Count(x.factor * y.factor, x.variables + y.variables, And(x.condition, y.condition), x.weights + y.weights)
        for x, y in product(xs, ys)
    )
    return [x for x in found if x.condition is not FALSE]


def as_counts(x: Node) -> list[Count]:
    """Splits x into weighted counts, which add up to it."""
    return [y for atom, factor in terms(x).items() for y in _product([Count(factor)], _counts_of_atom(atom))]


def _counts_of_atom(atom: Node) -> list[Count]:
    if atom is ONE:
        return [Count()]
    if not isinstance(atom, nodes.If) and few_values(atom):
        return as_counts(arithmetic.by_value(atom, number))
    match atom:
        case nodes.Product(factors):
            return reduce(_product, map(_counts_of_atom, factors))
        case nodes.Total():
            bound, condition, value = with_new_variables(atom)
            return _product([Count(1, bound, condition)], as_counts(value))
        case nodes.If(condition, then, otherwise):
            where_true = _product([Count(condition=condition)], as_counts(then))
            return where_true + _product([Count(condition=Not(condition))], as_counts(otherwise))
        case nodes.Min(left, right) | nodes.Max(left, right) if not (is_whole(atom) and is_binary(atom)):
            return as_counts(If(takes_left(atom), left, right))
        case nodes.FractionalPart(x):
            return as_counts(x - arithmetic.floor(x))
        case nodes.Power() if counts := _counts_of_power(atom):
            return counts
    return _counts_of_whole_number(atom)


def _counts_of_power(atom: nodes.Power) -> list[Count]:
    """base^e is the weight of one binary number that has e ones."""
    digits = variable("number")
    weights = ((digits, atom.base),)
    match atom.exponent:
        case nodes.Total([nodes.Variable("unary") as disk], condition, value) if value is ONE:
            ones = arithmetic.total([disk], condition, power(2, disk))
            return [Count(1, (digits,), Eq(digits, ones), weights)]
    least = lowest(atom.exponent)
    if least is None or not is_unary(atom.exponent):
        return []
    shift = min(0, floor(least))
    ones = power(2, atom.exponent - shift) - 1
    return [Count(operations.power(atom.base, shift), (digits,), Eq(digits, ones), weights)]


def _counts_of_whole_number(atom: Node) -> list[Count]:
    """A natural number is the count of the numbers from 1 up to it."""
    least = lowest(atom)
    if is_whole(atom) and is_unary(atom) and least is not None:
        k = variable("unary")
        shift = min(0, floor(least))
        counts = [Count(1, (k,), And(Le(1, k), Le(k + shift, atom)))]
        if shift:
            counts.append(Count(shift))
        return counts
    if is_whole(atom) and is_binary(atom):
        k = variable("number")
        counts = [Count(1, (k,), And(Le(1, k), Le(k, atom)))]
        if least is None or least < 0:
            counts.append(Count(-1, (k,), And(Le(k, -1), Le(atom, k))))
        return counts
    raise Unsupported("it is no sum or product of counts, distances, disks and powers")


def base_of(track: Node) -> int:
    return 3 if track.kind == "state" else 2


class Weighted:
    """A number, as a function of the word on `tracks`, where `context` holds. Elsewhere it is 0.

    `automaton` gives that of a formula, and lets the listed variables take only proper values.
    """

    def __init__(
        self,
        x: Node,
        tracks: Iterable[Node],
        automaton: Callable[[Node, Iterable[Node]], Automaton],
        context: Node = TRUE,
    ) -> None:
        self.tracks = tuple(tracks)
        self.letters: list[Letter] = list(product(*(range(base_of(track)) for track in self.tracks)))
        self._rows: list[dict[Letter, Vector]] = []
        self._finals: list[Number] = []
        self._starts: list[int] = []
        for part in as_counts(x):
            self._add(automaton(And(part.condition, context), self.tracks + part.variables), part)
        self._merge_alike()

    def _add(self, automaton: Automaton, part: Count) -> None:
        is_live = automaton.accepts | (automaton.table != np.arange(len(automaton.table))[:, None]).any(1)
        if not is_live[0]:
            return
        shape = [base_of(track) for track in self.tracks + part.variables]
        if prod(shape) > dfa.MOST_LETTERS // 10 or automaton.table.size > _MOST_WEIGHTS:
            raise TooLarge("a sum would go over too many states and numbers at once")
        columns = np.broadcast_to(automaton.columns_over(self.tracks + part.variables), shape)
        weights = [
            prod(base for track, base in part.weights if digits[part.variables.index(track)])
            for digits in product(*map(range, shape[len(self.tracks) :]))
        ]
        by_letter: dict[Letter, Vector] = {letter: Counter() for letter in self.letters}  # type: ignore[misc]
        for letter, ways in by_letter.items():
            for column, weight in zip(np.ravel(columns[letter]).tolist(), weights, strict=True):
                ways[column] += weight
        offset, live = len(self._rows), is_live.tolist()
        self._starts.append(offset)
        self._finals += (part.factor * accepts for accepts in automaton.accepts.tolist())
        for targets in automaton.table.tolist():
            dfa.require_room(len(self._rows), len(self.letters))
            self._rows.append(
                {
                    letter: _summed((targets[c] + offset, weight) for c, weight in ways.items() if live[targets[c]])
                    for letter, ways in by_letter.items()
                }
            )

    def _merge_alike(self) -> None:
        """States with one final weight, and the same weight into each class for each letter, are one state."""
        classes, size = _numbered(self._finals), 0
        while size < (size := len(set(classes))):
            require_time()
            rows = [{x: _summed((classes[q], w) for q, w in row[x].items()) for x in row} for row in self._rows]
            forms = (
                (own, *(frozenset(v.items()) for v in row.values())) for own, row in zip(classes, rows, strict=True)
            )
            classes = _numbered(forms)
        members = [classes.index(number) for number in range(size)]
        self._rows, self._finals = [rows[q] for q in members], [self._finals[q] for q in members]
        self._starts = [classes[q] for q in self._starts]

    def after(self, vector: Vector, letter: Letter) -> Vector:
        return _summed((r, weight * w) for q, weight in vector.items() for r, w in self._rows[q][letter].items())

    def first(self, letter: Letter) -> Vector:
        """After the first letter, repeated until the counted values have all the room that they need."""
        vector = _summed((q, 1) for q in self._starts)
        for _ in range(len(self._rows) + 2):
            if vector == (vector := self.after(vector, letter)):
                return vector
        raise Unsupported("the sum may have endlessly many terms")

    def value(self, vector: Vector) -> Number:
        return operations.total(weight * self._finals[q] for q, weight in vector.items())

    def sequence(self) -> Sequence:
        """Where n is the only track. One more disk is one more product with a matrix, whose size bounds the order."""
        vectors = [self.after(self.first((0,)), (1,))]
        reached = set(vectors[0])
        while reached < (reached := reached.union(*(self._rows[q][(0,)] for q in reached))):
            pass

        def term(n: int) -> Number:
            require_time()
            vectors[0], vector = self.after(vectors[0], (0,)), vectors[0]
            return self.value(vector)

        return Sequence(term, len(reached))

    def is_multiple(self, modulus: int) -> Automaton:
        weights = [*self._finals, *(w for row in self._rows for vector in row.values() for w in vector.values())]
        if any(weight != floor(weight) for weight in weights):
            raise Unsupported("this remainder is not one of whole numbers")

        def step(state: frozenset[tuple[int, int]] | str, *letter: int) -> frozenset[tuple[int, int]]:
            vector = self.first(letter) if isinstance(state, str) else self.after(dict(state), letter)
            return frozenset((q, floor(weight) % modulus) for q, weight in vector.items() if weight % modulus)

        automaton = dfa.build(list(map(base_of, self.tracks)), step, lambda x: self.value(dict(x)) % modulus == 0)
        return dfa.on_tracks(automaton, self.tracks)

    def first_nonzero(self) -> tuple[int, list[Letter], Number] | None:
        """The least n at which the number is not always 0, with a word for that and its value. One track is n.

        A vector that is a combination of those found for no greater n has nothing new to lead to.
        """
        mark, basis, order = self.tracks.index(N), dict[int, Vector](), count()
        queue = [(-1, next(order), [letter], self.first(letter)) for letter in self.letters if not letter[mark]]
        while queue:
            require_time()
            n, _, word, vector = heapq.heappop(queue)
            if value := self.value(vector):
                return n, word, value
            rest = vector
            for pivot, row in basis.items():
                if factor := rest.get(pivot):
                    rest = _summed([*rest.items(), *((q, -factor * w) for q, w in row.items())])
            if rest:
                pivot, lead = next(iter(rest.items()))
                basis[pivot] = {q: operations.divide(w, lead) for q, w in rest.items()}
                for letter in self.letters:
                    following = n + 1 if n >= 0 or letter[mark] else n
                    heapq.heappush(queue, (following, next(order), [*word, letter], self.after(vector, letter)))
        return None


def _summed(weights: Iterable[tuple[int, Number]]) -> Vector:
    vector: Vector = defaultdict(int)
    for state, weight in weights:
        vector[state] += weight
    return {state: weight for state, weight in vector.items() if weight}


def _numbered(keys: Iterable[object] | Iterator[object]) -> list[int]:
    numbers: dict[object, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
