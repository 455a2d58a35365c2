"""Prepares a formula about three or more states for a search, since its automata would be too large to build.

A block says that some values of its variables pass all its conditions. Each distance in it has a variable of its own.
So the arithmetic of the distances reads no state, and has a small automaton. That is sound because a distance has
exactly one value, which the lemmas show. They name `Distance` as a relation, and so never come here themselves.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import And, Eq, Exists, Le, N, Not, Or, conjuncts, variable, walk
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction.comparisons import without_greatest
from hanoi_proofs.logic.substitution import Substitution, rebuilt, renaming

# With fewer states or fewer distances than these, automata are quick to build.
_MANY_STATES = 3
_MANY_DISTANCES = 2


class Block(NamedTuple):
    """It holds for a value of the unary variable `size` if some values of the other variables pass the conditions."""

    size: Node
    conditions: tuple[Node, ...]
    is_one_knot: bool  # A single condition has all the distances in it.


def to_search(formula: Node) -> Block | None:
    """Gives the formula as a block if it binds many states, and its only free variable is a unary number."""
    if not isinstance(formula, nodes.Exists) or not _is_wide(formula):
        return None
    distances = len(_distances(formula.body))
    if distances < _MANY_DISTANCES or sum(x.kind == "state" for x in formula.bound) < _MANY_STATES:
        return None
    is_one_knot = any(len(_distances(x)) == distances for x in conjuncts(formula.body))
    return Block(formula.free[0], with_named_distances(formula.body), is_one_knot)


def with_named_distances(body: Node) -> tuple[Node, ...]:
    """Gives conditions that hold, for some values of the new variables in them, exactly where the body does."""
    names = {distance: variable("number") for distance in _distances(body)}
    definitions = [Eq(k, distance) for distance, k in names.items()]
    return (*conjuncts(_replaced(body, names)), *definitions)


def weakened(formula: Node) -> Block | None:
    """For a quantifier with many states, some of them free, gives a block about n that holds wherever it does.

    That says that some values of all the variables pass the conditions. It leaves out each condition on a free state
    that no distance is about, such as that a loop has not yet come to that state.
    """
    if not isinstance(formula, nodes.Exists) or N not in formula.free or not has_many_distances(formula):
        return None
    measured = _measured_states(formula)
    free_states = {x for x in formula.free if x.kind == "state"}
    if not free_states or len(measured | free_states) <= _MANY_STATES:
        return None
    others = free_states - measured
    body = And(*(x for x in conjuncts(formula.body) if others.isdisjoint(x.free)))
    weaker = Exists([x for x in body.free if x is not N], body)
    return to_search(merged(weaker) or weaker)


def regrouped(formula: Node) -> Node | None:
    """Gives an equivalent formula that is nearer to a block, or whose blocks are smaller. It may give None."""
    if not isinstance(formula, nodes.Exists | nodes.Comparison) or not _is_wide(formula):
        return None
    if isinstance(formula, nodes.Exists):
        return merged(formula) or split(formula)
    x = formula.number
    for atom in x.parts:
        if isinstance(atom, nodes.Greatest) and _is_wide(atom):
            return And(Le(x, 0), Le(0, x)) if isinstance(formula, nodes.IsZero) else without_greatest(atom, x)
    return None


def merged(formula: Node) -> Node | None:
    """Makes one quantifier of several: "some x has A, and some y has B" becomes "some x and y have A and B"."""
    if not isinstance(formula, nodes.Exists):
        return None
    variables = list(formula.bound)
    conditions = []
    pending = list(conjuncts(formula.body))
    for condition in pending:  # The list grows as quantifiers are opened.
        if isinstance(condition, nodes.Exists) and any(x.kind == "state" for x in condition.bound):
            names = renaming(condition.bound)
            variables += names.values()
            pending += conjuncts(Substitution(names)(condition.body))
        else:
            conditions.append(condition)
    return Exists(variables, And(*conditions)) if len(variables) > len(formula.bound) else None


def split(formula: nodes.Exists) -> Node | None:
    """Makes a block for each case of an `or` with distances in it, since one search would pair up all their states.

    Several such `or`s would multiply the blocks. So then it splits one only if each case has fewer distances.
    """
    conditions = conjuncts(formula.body)
    choices = {}
    for condition in conditions:
        if isinstance(condition, nodes.Not) and isinstance(condition.operand, nodes.And) and _all_distances(condition):
            choices[condition] = [Not(x) for x in condition.operand.operands]
    for choice, alternatives in choices.items():
        others = [x for x in conditions if x is not choice]
        cases = [And(*others, alternative) for alternative in alternatives]
        most_distances = max(len(_all_distances(case)) for case in cases)
        if len(choices) == 1 or most_distances < len(_all_distances(formula)):
            return Or(*(Exists(formula.bound, case) for case in cases))
    return None


def has_many_distances(node: Node) -> bool:
    """Whether there are many distances within the node, between many states."""
    return len(_all_distances(node)) >= _MANY_DISTANCES and len(_measured_states(node)) >= _MANY_STATES


def _is_wide(node: Node) -> bool:
    """Whether the node has many distances, and its only free variable is a unary number."""
    return [x.kind for x in node.free] == ["unary"] and has_many_distances(node)


def _all_distances(node: Node) -> list[Node]:
    return [x for x in walk(node) if isinstance(x, nodes.Distance)]


def _measured_states(node: Node) -> set[Node]:
    """The variables for states that the distances within the node depend on."""
    return {x for distance in _all_distances(node) for x in distance.free if x.kind == "state"}


def _distances(body: Node) -> list[Node]:
    """The distances in the body that surely have a value, and have the same one wherever they stand in it."""
    bound_inside = {x for node in walk(body) for x in node.bound}
    return [x for x in _all_distances(body) if bound_inside.isdisjoint(x.free) and all(map(_has_value, x.args))]


def _has_value(state: Node) -> bool:
    """Whether the term surely stands for a state. That is not so after a move, since the move may not be legal."""
    if isinstance(state, nodes.Tower):
        return state.size.kind == "unary"
    return state.kind == "state"


def _replaced(body: Node, names: Mapping[Node, Node]) -> Node:
    """Puts each name in place of its term. No variable of those terms may be bound within the body."""

    @cache
    def replaced(node: Node) -> Node:
        if node in names:
            return names[node]
        args = [replaced(arg) for arg in node.args]
        return node if tuple(args) == node.args else rebuilt(node, args, node.bound)

    return replaced(body)
