"""Finds a word that a product accepts, and reads the values that it spells. It only explains a verdict."""

import numpy as np

from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.automata.partitions import Table
from hanoi_proofs.methods.automata.product import Product

_STATES_AT_A_TIME = 256


def accepted_values(product: Product) -> dict[Node, int] | None:
    """For each track, the number that it spells in some accepted word. It gives None if no word is accepted."""
    route = _route(product)
    if route is None:
        return None
    # The route is one of representatives. Following it from the real start undoes the renaming of the pegs.
    state = np.zeros(1, np.int64)
    word = []
    for wanted in route:
        _, letters, targets = product.transitions(state)
        choice = np.flatnonzero(product.representatives(targets) == wanted)[0]
        word.append(np.unravel_index(letters[choice], product.shape))
        state = targets[choice : choice + 1]
    values = {}
    for track, base, (sign, *digits) in zip(product.tracks, product.shape, zip(*word, strict=True), strict=True):
        value = -int(sign)
        for digit in digits:
            value = value * base + int(digit)
        values[track] = value
    return values


def _route(product: Product) -> list[int] | None:
    """The states that some accepted word leads through, after each of its letters."""
    batches: list[Table] = []
    for batch in product.reached():
        accepting = batch[product.accepts(batch)]
        if len(accepting):
            break
        batches.append(batch)
    else:
        return None
    route = [int(accepting[0])]
    # Each state was reached from one of an earlier batch, unless it is in the first batch, which follows the start.
    while batches:
        source = _source_among(product, batches.pop(), route[-1])
        if source is not None:
            route.append(source)
    return route[::-1]


def _source_among(product: Product, states: Table, target: int) -> int | None:
    """One of the states from which a letter leads to the target, if there is one."""
    for first in range(0, len(states), _STATES_AT_A_TIME):
        require_time()
        some = states[first : first + _STATES_AT_A_TIME]
        sources, _, targets = product.transitions(some)
        hits = sources[product.representatives(targets) == target]
        if len(hits):
            return int(some[hits[0]])
    return None
