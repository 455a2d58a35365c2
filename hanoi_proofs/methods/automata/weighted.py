"""Weighted automata, which give each word a number. They stand for sums and counts.

The automaton of a count's condition reads the free variables and the counted ones. It is deterministic, so each choice
of counted values is one path. Dropping their tracks therefore leaves an automaton whose weighted paths add up to the
count. Its weights form a vector, which each letter multiplies by a matrix, so linear algebra answers questions on it.
"""

import heapq
from collections.abc import Callable, Iterable
from itertools import compress, product
from math import floor, prod

import numpy as np

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic.deadline import TooLarge, require_time
from hanoi_proofs.logic.formula import TRUE, And, N, Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.counting import Count, as_counts
from hanoi_proofs.methods.automata.relations import bases
from hanoi_proofs.methods.automata.room import require_room

Vector = dict[int, Number]  # The weight of each state, where it is not 0.
Letter = tuple[int, ...]
_Remainders = frozenset[tuple[int, Number]]
_MOST_LETTERS = 300_000
_MOST_WEIGHTS = 3_000_000


class WeightedAutomaton:
    """Gives a word on the tracks the value of x there. That is 0 if the word is improper, or `context` is false.

    `among_proper` makes the automaton of a formula, and lets the listed variables take only proper values.
    """

    def __init__(
        self,
        x: Node,
        tracks: Iterable[Node],
        among_proper: Callable[[Node, Iterable[Node]], dfa.Automaton],
        context: Node = TRUE,
    ) -> None:
        self._tracks = tuple(tracks)
        self._letters = list(product(*map(range, bases(self._tracks))))
        self._start: Vector = {}
        self._rows: list[dict[Letter, Vector]] = []  # Where each letter sends a weight of 1 on each state.
        self._finals: list[Number] = []  # What a weight of 1 on each state is worth at the end of the word.
        for count in as_counts(x):
            variables = (*self._tracks, *count.weights)
            automaton = among_proper(And(count.condition, context), variables)
            if not automaton.is_empty:
                self._add(automaton, count)
        self._merge_alike()

    def first(self, letter: Letter) -> Vector:
        """The weights after the first letter. A counted value may be long, so it is read until they stop changing."""
        vector = self._start
        for _ in range(len(self._rows) + 2):
            following = self.after(vector, letter)
            if following == vector:
                return vector
            vector = following
        raise Unsupported("the sum may have endlessly many terms")

    def after(self, vector: Vector, letter: Letter) -> Vector:
        """The weights after one more letter."""
        return _summed(
            (target, weight * factor)
            for state, weight in vector.items()
            for target, factor in self._rows[state][letter].items()
        )

    def value(self, vector: Vector) -> Number:
        """The value of a word that ends with these weights."""
        return operations.total(weight * self._finals[state] for state, weight in vector.items())

    def sequence(self) -> Sequence:
        """The values for each n, where n is the only track.

        The word for n + 1 is that for n with one more 0, which multiplies the vector by one matrix. By the theorem of
        Cayley and Hamilton, the values obey a recurrence whose order is at most the number of states in reach.
        """
        zero = (0,)
        vector = self.after(self.first(zero), (1,))
        in_reach = set(vector)
        pending = list(vector)
        while pending:
            targets = self._rows[pending.pop()][zero]
            pending += targets.keys() - in_reach
            in_reach.update(targets)

        def next_term(n: int) -> Number:
            nonlocal vector
            require_time()
            term = self.value(vector)
            vector = self.after(vector, zero)
            return term

        return Sequence(next_term, len(in_reach))

    def multiples_of(self, modulus: int) -> dfa.Automaton:
        """Accepts the words whose value is a multiple of the modulus. Its states are the vectors modulo that."""
        weights = list(self._finals)
        for row in self._rows:
            for vector in row.values():
                weights += vector.values()
        if any(weight != floor(weight) for weight in weights):
            raise Unsupported("this remainder is not one of whole numbers")

        def step(state: _Remainders | str, *letter: int) -> _Remainders:
            vector = self.first(letter) if isinstance(state, str) else self.after(dict(state), letter)
            remainders = _summed((q, floor(weight) % modulus) for q, weight in vector.items())
            return frozenset(remainders.items())

        def accepts(state: _Remainders) -> bool:
            return self.value(dict(state)) % modulus == 0

        return dfa.on_tracks(dfa.build(bases(self._tracks), step, accepts), self._tracks)

    def first_nonzero(self) -> tuple[int, list[Letter], Number] | None:
        """Finds the least n at which some word has a value other than 0, with that word and its value. One track is n.

        Words are tried in the order of their n, which is taken as −1 before the mark. Values are linear in the vector.
        So if a word's vector is a linear combination of earlier ones, no continuation of it can be the first that is
        not 0. There are no more independent vectors than states, so the search ends.
        """
        mark = self._tracks.index(N)
        basis: dict[int, Vector] = {}
        queue = []
        for letter in self._letters:
            if not letter[mark]:
                queue.append((-1, 1, [letter], self.first(letter)))
        while queue:
            require_time()
            n, length, word, vector = heapq.heappop(queue)
            value = self.value(vector)
            if value:
                return n, word, value
            if _extends(basis, vector):
                for letter in self._letters:
                    next_n = n + 1 if n >= 0 or letter[mark] else n
                    longer = (next_n, length + 1, [*word, letter], self.after(vector, letter))
                    heapq.heappush(queue, longer)
        return None

    def _add(self, automaton: dfa.Automaton, count: Count) -> None:
        """Adds the states of the automaton of a count's condition, so that each word's value grows by that count."""
        column_weights = self._column_weights(automaton, count)
        # Weight that goes to a sink that rejects is worth nothing. If it were kept, `first` would never settle.
        is_live = (automaton.accepts | ~automaton.is_sink).tolist()
        offset = len(self._rows)
        self._start[offset] = 1
        for accepts in automaton.accepts:
            self._finals.append(count.factor if accepts else 0)
        for targets in automaton.table.tolist():
            require_room(len(self._rows), len(self._letters))
            row = {}
            for letter, weights in column_weights.items():
                row[letter] = _summed(
                    (offset + targets[column], weight) for column, weight in weights.items() if is_live[targets[column]]
                )
            self._rows.append(row)

    def _column_weights(self, automaton: dfa.Automaton, count: Count) -> dict[Letter, Vector]:
        """For each letter and each column, the total weight of the counted digits that make that column with it."""
        variables = (*self._tracks, *count.weights)
        shape = bases(variables)
        if prod(shape) > _MOST_LETTERS or automaton.table.size > _MOST_WEIGHTS:
            raise TooLarge("a sum would go over too many states and numbers at once")
        columns = np.broadcast_to(automaton.columns_over(variables), shape)
        weights = []
        for digits in product(*map(range, bases(count.weights))):
            weights.append(prod(compress(count.weights.values(), digits)))
        found = {}
        for letter in self._letters:
            found[letter] = _summed(zip(np.ravel(columns[letter]).tolist(), weights, strict=True))
        return found

    def _merge_alike(self) -> None:
        """Merges states that have one final weight, and for each letter send the same weight into each class."""
        classes = _numbered(self._finals)
        while True:
            require_time()
            rows = []
            signatures = []
            for own_class, row in zip(classes, self._rows, strict=True):
                merged = {letter: _by_class(vector, classes) for letter, vector in row.items()}
                rows.append(merged)
                signatures.append((own_class, *(frozenset(x.items()) for x in merged.values())))
            finer = _numbered(signatures)
            if finer == classes:
                break
            classes = finer
        members = [classes.index(number) for number in dict.fromkeys(classes)]
        self._start = _by_class(self._start, classes)
        self._rows = [rows[state] for state in members]
        self._finals = [self._finals[state] for state in members]


def _extends(basis: dict[int, Vector], vector: Vector) -> bool:
    """Adds the vector to the basis, unless it is a linear combination of those there. This is Gaussian elimination.

    Each vector of the basis has weight 1 on its key, and no weight on any earlier key.
    """
    for pivot, row in basis.items():
        if pivot in vector:
            multiple = [(state, -vector[pivot] * weight) for state, weight in row.items()]
            vector = _summed([*vector.items(), *multiple])
    if not vector:
        return False
    pivot = next(iter(vector))
    basis[pivot] = {state: operations.divide(weight, vector[pivot]) for state, weight in vector.items()}
    return True


def _summed(weights: Iterable[tuple[int, Number]]) -> Vector:
    """Adds up the weights of each state."""
    vector: Vector = {}
    for state, weight in weights:
        vector[state] = vector.get(state, 0) + weight
    return {state: weight for state, weight in vector.items() if weight}


def _by_class(vector: Vector, classes: list[int]) -> Vector:
    return _summed((classes[state], weight) for state, weight in vector.items())


def _numbered(keys: Iterable[object]) -> list[int]:
    """Gives equal keys one number, from 0 up in the order in which they first occur."""
    numbers: dict[object, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
