"""Searches the product of several automata for accepted words, without making a table of it.

A state of the product has a state of each part. It is coded as one whole number, with a digit for each part. A set of
states is a sorted array of codes. Only the length of a word and the place of its mark matter to the answers here. So a
state may stand for any other that accepts the same words with the pegs renamed, which saves five states in six.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.methods.automata.dfa import Automaton
from hanoi_proofs.methods.automata.partitions import Table, distinct, equivalent_states
from hanoi_proofs.methods.automata.relations import PEG, bases
from hanoi_proofs.methods.automata.room import OutOfRoom, require_entries, require_room

_RENAMINGS = tuple(permutations(range(PEG)))  # The first one changes nothing.
_LEAST_BATCH = 32
_LARGEST_BATCH = 2**16
_BITS_AT_A_TIME = 2**20
_BITS_IN_AN_ENTRY = 32
_ENTRIES_FOR_A_STATE = 6  # While a state is ranked or renamed, it takes as much memory as this many transitions.


class Product:
    """Accepts the words that all the parts accept. Its letters are numbered, with a digit for each of `tracks`."""

    def __init__(self, parts: Sequence[Automaton]) -> None:
        self.tracks = tuple(dict.fromkeys(x for part in parts for x in part.tracks))
        self.shape = bases(self.tracks)
        self._letters = math.prod(self.shape)
        self._sizes = [len(part.table) for part in parts]
        codes = math.prod(self._sizes)
        if codes * (len(parts) + 1) >= 2**63:
            raise OutOfRoom("a search would run too many automata at once")
        require_entries(self._letters * max(len(parts), sum(self._sizes) // _BITS_IN_AN_ENTRY))
        self._parts = parts
        self._columns = [np.broadcast_to(part.columns_over(self.tracks), self.shape).ravel() for part in parts]
        self._open_letters = list(map(_open_letters, parts, self._columns))
        self._shortest_words = list(map(_shortest_words, parts))
        # A state that has no image gets a number so large that no code with it is the least.
        self._images = []
        for place, part in enumerate(parts):
            place_value = math.prod(self._sizes[place + 1 :])
            images = _images(part)
            self._images.append(np.where(images < 0, codes, images * place_value))

    def is_empty(self) -> bool:
        """Whether it accepts no word."""
        return not any(self.accepts(states).any() for states in self.reached())

    def some_sizes(self, size: Node, most_states: int) -> Periodic[bool]:
        """Finds some n for which it accepts a word that has the unary number n on the track `size`.

        That track has one or more zeros, the mark, and n zeros. So this follows a set of states that the product may
        be in after the mark, one letter at a time, until a set comes again. It finds every such n if no set has more
        than `most_states`.
        """
        digits = np.unravel_index(np.arange(self._letters), self.shape)
        has_mark = digits[self.tracks.index(size)] == 1
        pegs = math.prod(base for base in self.shape if base == PEG)
        visited = 0

        def step(layer: bytes) -> bytes:
            nonlocal visited
            states = np.frombuffer(layer, np.int64)
            states = states[self._estimates(states).argsort(kind="stable")[:most_states]]
            visited += len(states)
            require_room(visited, pegs)
            return self.successors(states, ~has_mark).tobytes()

        def accepts(layer: bytes) -> bool:
            return bool(self.accepts(np.frombuffer(layer, np.int64)).any())

        before_mark = np.concatenate([np.zeros(0, np.int64), *self.reached(~has_mark)])
        return periodic.outputs(self.successors(before_mark, has_mark).tobytes(), step, accepts)

    def reached(self, allowed: Table | bool = True) -> Iterator[Table]:
        """Gives each state that one or more allowed letters lead to, in batches.

        The order affects only the cost. The states that seem nearest to acceptance are followed first, a few at a
        time while that leads nearer still, and otherwise ever more at a time.
        """
        seen = self.successors(np.zeros(1, np.int64), allowed)
        yield seen
        pending = seen
        estimates = self._estimates(pending)
        nearest = math.inf
        size = _LEAST_BATCH
        while len(pending):
            size = _LEAST_BATCH if estimates.min() < nearest else min(2 * size, _LARGEST_BATCH)
            nearest = min(nearest, estimates.min())
            batch, rest = np.split(estimates.argsort(kind="stable"), [size])
            targets = self.successors(pending[batch], allowed)
            places = seen.searchsorted(targets)
            is_new = seen.take(places, mode="clip") != targets
            new = targets[is_new]
            require_entries((len(seen) + len(new)) * _ENTRIES_FOR_A_STATE)
            seen = np.insert(seen, places[is_new], new)
            pending = np.concatenate([pending[rest], new])
            estimates = np.concatenate([estimates[rest], self._estimates(new)])
            yield new

    def successors(self, codes: Table, allowed: Table | bool = True) -> Table:
        """The set of the `representatives` of the states that an allowed letter leads to from one of these."""
        found = np.zeros(0, np.int64)
        unmerged = []
        size = max(1, _BITS_AT_A_TIME // self._letters)
        for first in range(0, len(codes), size):
            _, _, targets = self.transitions(codes[first : first + size], allowed)
            unmerged.append(distinct(targets))
            is_last = first + size >= len(codes)
            if is_last or sum(map(len, unmerged)) > max(len(found), _BITS_AT_A_TIME):
                newest = self.representatives(distinct(np.concatenate(unmerged)))
                found = distinct(np.concatenate([found, newest]))
                unmerged = []
            require_entries(len(found) * _ENTRIES_FOR_A_STATE)
        return found

    def transitions(self, codes: Table, allowed: Table | bool = True) -> tuple[Table, Table, Table]:
        """The transitions from these states, on allowed letters, after which no part is in a sink that rejects.

        For each it gives the place of its source among `codes`, its letter, and the code of its target.
        """
        states = self._states_of_parts(codes)
        is_open = np.packbits(np.broadcast_to(allowed, self._letters))
        for open_letters, q in zip(self._open_letters, states, strict=True):
            is_open = is_open & open_letters[q]
        bits = np.unpackbits(is_open, axis=1, count=self._letters).view(bool)
        sources, letters = np.divmod(np.flatnonzero(bits), self._letters)
        targets = np.zeros(len(sources), np.int64)
        for part, columns, q in zip(self._parts, self._columns, states, strict=True):
            rows = q * part.table.shape[1]
            targets *= len(part.table)
            targets += part.table.take(rows[sources] + columns[letters])
        return sources, letters, targets

    def representatives(self, codes: Table) -> Table:
        """For each state, the least one that accepts the same words under some renaming of the pegs."""
        states = self._states_of_parts(codes)
        least = codes
        for renaming in range(len(_RENAMINGS)):
            renamed = sum(images[renaming][q] for images, q in zip(self._images, states, strict=True))
            least = np.minimum(least, renamed)
        return least

    def accepts(self, codes: Table) -> Table:
        """For each state, whether all the parts accept."""
        states = self._states_of_parts(codes)
        verdicts = [part.accepts[q] for part, q in zip(self._parts, states, strict=True)]
        return np.asarray(np.all(verdicts, axis=0))

    def _estimates(self, codes: Table) -> Table:
        """For each state, a guess at how far it is from acceptance."""
        states = self._states_of_parts(codes)
        lengths = [shortest[q] for shortest, q in zip(self._shortest_words, states, strict=True)]
        return np.asarray(np.sum(lengths, axis=0))

    def _states_of_parts(self, codes: Table) -> tuple[Table, ...]:
        return np.unravel_index(codes, self._sizes)


def _open_letters(x: Automaton, columns: Table) -> Table:
    """For each state, a bit for each letter. It is clear if the letter leads to a sink that rejects."""
    is_dead = x.is_sink & ~x.accepts
    return np.packbits(~is_dead[x.table].take(columns, axis=1), axis=1)


def _shortest_words(x: Automaton) -> Table:
    """For each state that accepts some word, the length of the shortest."""
    lengths = np.zeros(len(x.table), np.int32)
    can_accept = x.accepts
    while True:
        require_time()
        more = can_accept | can_accept[x.table].any(axis=1)
        if np.array_equal(more, can_accept):
            return lengths
        lengths += ~can_accept
        can_accept = more


def _images(x: Automaton) -> Table:
    """For each renaming of the pegs and each state, a state that accepts its words so renamed, or else -1.

    It lays a renamed copy of x beside x, and asks which of all their states accept the same words.
    """
    size = len(x.table)
    axes = [axis for axis, track in enumerate(x.tracks) if track.kind == "state"]
    if not axes:
        return np.tile(np.arange(size), (len(_RENAMINGS), 1))
    require_entries(len(_RENAMINGS) * size * x.columns.size)
    copies = []
    for number, renaming in enumerate(_RENAMINGS):
        columns = x.columns
        for axis in axes:
            columns = columns.take(renaming, axis)
        copies.append(x.table[:, columns.ravel()] + number * size)
    _, classes = equivalent_states(np.concatenate(copies), np.tile(x.accepts, len(copies)), zeros=0)
    state_of_class = np.full(len(classes), -1)
    state_of_class[classes[:size]] = np.arange(size)
    return state_of_class[classes].reshape(len(copies), size)
