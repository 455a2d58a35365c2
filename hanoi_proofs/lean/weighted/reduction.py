"""Replaces a weighted automaton by one whose states behave in linearly independent ways.

What a state gives for each word is its behaviour. A few states are chosen whose behaviours span those of all, and
the image of a state is its behaviour in terms of theirs. `Reduction.lean` checks the images.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.automata.tables import TooLarge
from hanoi_proofs.lean.weighted.operations import ZERO, Combination, Digits, Pair, Weighted, letters, number_text

# Lean's kernel takes some milliseconds for each transition, since it calculates with fractions.
_MOST_TRANSITIONS = 40_000
_MOST_STATES = 2_000
_MOST_PRODUCTS = 20_000

Vector = dict[int, Fraction]  # The entries that are not zero.


@dataclass(frozen=True)
class Reduced:
    """The small automaton, its number of states, and the Lean term for the images of the large one's states."""

    automaton: Weighted[int]
    size: int
    images: str


def reduced(large: Weighted[Pair], bases: Sequence[int], script: Script, tick: Callable[[], None]) -> Reduced:
    """Adds the small automaton and the images to the script. Raises `TooLarge` if Lean would take too long."""
    alphabet = letters(bases)
    states = _reachable(large, alphabet, tick)
    basis = _basis(large, alphabet, states, tick)
    images: dict[Pair, Vector] = {state: {} for state in states}
    for number, vector in enumerate(basis.values()):
        for position, weight in vector.items():
            images[states[position]][number] = weight

    successors = [successor for state in states for digits in alphabet for successor, _ in large.step(digits, state)]
    if sum(len(images[successor]) for successor in successors) > _MOST_PRODUCTS:
        raise TooLarge(f"checking a weighted automaton needs more than {_MOST_PRODUCTS:,} products of fractions")

    def image_of(combination: Combination[Pair]) -> Combination[int]:
        return list(combined((weight, images[state]) for state, weight in combination).items())

    chosen = [states[position] for position in basis]
    start = image_of(large.start)
    rows = [{digits: image_of(large.step(digits, state)) for digits in alphabet} for state in chosen]
    outs = [large.out(state) for state in chosen]
    rows_text = _list_text(_list_text(map(combination_text, row.values())) for row in rows)
    table = f"{packing.numbers(bases)} {combination_text(start)} {rows_text} {_list_text(map(number_text, outs))}"
    name = script.define("weighted", "Weighted Nat", f"Weighted.table {table}")
    entries = [f"((nat_lit {p}, nat_lit {q}), {combination_text(images[p, q].items())})" for p, q in states]
    small = Weighted(name, start, lambda digits, state: rows[state][digits], outs.__getitem__)
    return Reduced(small, len(chosen), script.define("images", "Weighted.Images", _list_text(entries)))


def combined(weighted_vectors: Iterable[tuple[Fraction, Mapping[int, Fraction]]]) -> Vector:
    """The sum of the vectors times their weights."""
    total: Vector = {}
    for weight, vector in weighted_vectors:
        for position, entry in vector.items():
            total[position] = total.get(position, ZERO) + weight * entry
    return {position: entry for position, entry in total.items() if entry}


def _reachable(automaton: Weighted[Pair], alphabet: Sequence[Digits], tick: Callable[[], None]) -> list[Pair]:
    states = list(dict.fromkeys(state for state, _ in automaton.start))
    known = set(states)
    transitions = 0
    for state in states:
        tick()
        for digits in alphabet:
            successors = [successor for successor, _ in automaton.step(digits, state)]
            transitions += len(successors)
            states.extend(dict.fromkeys(successor for successor in successors if successor not in known))
            known.update(successors)
        if transitions > _MOST_TRANSITIONS or len(states) > _MOST_STATES:
            raise TooLarge(
                f"a weighted automaton needs more than {_MOST_STATES:,} states or {_MOST_TRANSITIONS:,} transitions"
            )
    return states


def _basis(
    automaton: Weighted[Pair], alphabet: Sequence[Digits], states: Sequence[Pair], tick: Callable[[], None]
) -> dict[int, Vector]:
    """A word has a vector, with what each state gives for it. This is a basis of the span of all those vectors.

    The basis is in reduced echelon form: each vector is 1 at its own pivot, which is its key, and 0 at the others.
    """
    positions = {state: position for position, state in enumerate(states)}
    predecessors: dict[Digits, dict[int, Vector]] = {digits: defaultdict(dict) for digits in alphabet}
    for digits, sources in predecessors.items():
        for position, state in enumerate(states):
            for successor, weight in automaton.step(digits, state):
                source = sources[positions[successor]]
                source[position] = source.get(position, ZERO) + weight

    basis: dict[int, Vector] = {}
    candidates = [{position: automaton.out(state) for position, state in enumerate(states) if automaton.out(state)}]
    for candidate in candidates:
        tick()
        known_parts = [(-weight, basis[pivot]) for pivot, weight in candidate.items() if pivot in basis]
        rest = combined([(Fraction(1), candidate), *known_parts])
        if not rest:
            continue
        pivot = min(rest)
        vector = combined([(1 / rest[pivot], rest)])
        for other_pivot, other in basis.items():
            if pivot in other:
                basis[other_pivot] = combined([(Fraction(1), other), (-other[pivot], vector)])
        basis[pivot] = vector
        for sources in predecessors.values():
            candidates.append(combined((weight, sources[position]) for position, weight in vector.items()))
    return basis


def combination_text(combination: Iterable[tuple[int, Fraction]]) -> str:
    return _list_text(f"(nat_lit {state}, {number_text(weight)})" for state, weight in combination)


def _list_text(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"
