"""Generates claims about several free states, and evaluates them on whole tables of distances from a plain search."""

import itertools
import operator
from functools import cache
from typing import NamedTuple

import numpy as np

from hanoi_proofs.notation.states import state_from_pegs
from hanoi_proofs.puzzle import CLASSIC, Peg, successors

COMPARISONS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}


class Phrase(NamedTuple):
    """A part of a claim. `value` takes a `World`, and gives an array with an axis for each variable."""

    text: str
    value: object


@cache
def states_of(n):
    """In their order, the state at place i has the base-3 digits of i as its pegs."""
    return [state_from_pegs(list(map(Peg, pegs[::-1])), CLASSIC) for pegs in itertools.product(range(3), repeat=n)]


@cache
def distances(n):
    """Floyd and Warshall's algorithm on the move rule."""
    place = {state: i for i, state in enumerate(states_of(n))}
    table = np.full((3**n, 3**n), 1000, np.int16)
    for state, i in place.items():
        table[i, i] = 0
        for _, following in successors(CLASSIC, state):
            table[i, place[following]] = 1
    for k in range(3**n):
        table = np.minimum(table, table[:, [k]] + table[[k], :])
    return table


class World:
    """The values of the variables at one n: all of them, or those of one counterexample."""

    def __init__(self, n, names, chosen=None):
        self.n = n
        if chosen:
            self.places = {name: np.array(states_of(n).index(chosen[name])) for name in names}
        else:
            self.places = dict(zip(names, np.ix_(*[range(3**n)] * len(names)), strict=True))
        self.places |= {"tower(a)": 0, "tower(c)": 3**n - 1}


def distance(x, y):
    return Phrase(f"distance({x}, {y})", lambda world: distances(world.n)[world.places[x], world.places[y]])


def combined(pattern, operation, *parts):
    text = pattern.format(*(part.text for part in parts))
    return Phrase(text, lambda world: operation(*(part.value(world) for part in parts)))


def number(random, terms):
    """Uses each of the terms once."""
    if len(terms) == 1:
        factor = random.choice([1, 1, 1, 1, 2])
        return terms[0] if factor == 1 else combined("2*{}", lambda x: 2 * x, terms[0])
    cut = random.randrange(1, len(terms))
    pattern, operation = random.choice(
        [("({} + {})", np.add)] * 5
        + [("({} - {})", np.subtract), ("min({}, {})", np.minimum), ("max({}, {})", np.maximum)]
        + [("abs({} - {})", lambda x, y: abs(x - y))]
    )
    return combined(pattern, operation, number(random, terms[:cut]), number(random, terms[cut:]))


def comparison(random, terms):
    terms = random.sample(terms, len(terms))
    cut = random.randrange(1, len(terms))
    constant = random.choice([-3, -1, 0, 0, 0, 1, 2, 3, 5, 8, 13])
    halves = random.choice([0, 0, 0, 1, 2, 4])
    extra = Phrase(f"{halves}*2^n/2 + {constant}", lambda world: halves * 2**world.n // 2 + constant)
    sign = random.choice(["<=", "<=", "<=", *COMPARISONS])
    sides = number(random, terms[:cut]), combined("{} + {}", np.add, number(random, terms[cut:]), extra)
    return combined(f"{{}} {sign} {{}}", COMPARISONS[sign], *sides)


def condition(random, names):
    """A small condition, which may tell the pegs apart."""
    x, y = random.sample(names, 2)
    least = random.randrange(4)
    return random.choice(
        [
            Phrase(f"{x} != {y}", lambda world: world.places[x] != world.places[y]),
            Phrase(f"peg({x}, 1) != b", lambda world: world.places[x] % 3 != 1),
            Phrase(f"peg({x}, n) == c", lambda world: world.places[x] // 3 ** (world.n - 1) == 2),
            combined(f"{{}} > {least}", lambda d: d > least, distance(x, y)),
            combined("{} % 2 == 1", lambda d: d % 2 == 1, distance(x, y)),
        ]
    )


def body(random, names):
    """A condition with distances that tie all the states together."""
    order = random.sample(names, len(names))
    terms = [distance(x, y) for x, y in itertools.pairwise(order)]
    terms.append(distance(order[0], random.choice([order[-1]] * 4 + ["tower(a)", "tower(c)"])))
    found = comparison(random, terms)
    while random.random() < 0.4:
        other = random.choice([condition(random, names), comparison(random, random.sample(terms, 2))])
        pattern, operation = random.choice([("({} and {})", np.logical_and), ("({} or {})", np.logical_or)])
        found = combined(pattern, operation, found, other)
    return found


def quantified(random, word, phrase, names):
    """Puts one loop over all the variables around the phrase, or two nested ones."""
    cut = random.choice([0, 0, *range(1, len(names))])
    text = phrase.text
    for group in filter(None, [names[cut:], names[:cut]]):
        loops = " ".join(f"for {name} in states" for name in group)
        text = f"{word}({text} {loops})"
    return text
