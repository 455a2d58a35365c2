"""Lowers comprehensions, and the quantifiers `all` and `any`."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from hanoi_proofs.claims.evaluation.vacuity import AGAINST, ALL, EITHER, FOR
from hanoi_proofs.claims.language.syntax import AnyComprehension
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.logic.claim import Loop, Quantifier
from hanoi_proofs.logic.formula import FALSE, TRUE, And, Before, Not, Unsupported, conjuncts
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.lists import some
from hanoi_proofs.logic.lowering.symbols import Item, Items, Scope, Symbol
from hanoi_proofs.logic.nodes import Node, Within

if TYPE_CHECKING:
    from hanoi_proofs.logic.lowering.walk import Lowering


def comprehension(
    lowering: "Lowering", node: AnyComprehension, scope: Scope, polarity: int = EITHER, needs_each: bool = False
) -> Items:
    """The items of a comprehension, whose element has this polarity.

    `needs_each` says that a quantifier is around it, and that the claim needs every instance to go one way.
    """
    positions = (*lowering.context.location.positions, ())
    with lowering.context.at(positions=positions):
        return items_of(
            lowering, node.generators, scope, lambda inner: lowering.symbol(node.elt, inner, polarity), needs_each
        )


def items_of(
    lowering: "Lowering",
    clauses: list[ast.comprehension],
    scope: Scope,
    element: Callable[[Scope], Symbol],
    needs_each: bool = False,
) -> Items:
    """The items that nested `for` clauses give. `element` gives the value of one from the scope in the innermost.

    Each joins an item of the first clause with one of the later clauses. It has the variables and the conditions of
    both. The key of the first comes first, since the outer loop moves slowest.
    """
    if not clauses:
        return Items([Item((), TRUE, element(scope), ())])
    context = lowering.context
    clause, *later_clauses = clauses
    sequence = _source(lowering, clause.iter, scope)
    is_over_states = context.program.names.get(clause.iter) is WORDS["states"]
    is_one_to_one = not clause.ifs and not later_clauses
    found = []
    for item in sequence:
        if needs_each and is_over_states:
            context.universal_states += item.variables
        context.origins.update(dict.fromkeys(item.variables, clause.iter))
        position = item.position if is_one_to_one else None
        # An item whose body always has a fault is left out, since no value is needed once it is reached.
        with _in_body(context, sequence, item):
            inner_scope = scope | _unpacked(clause.target, item.value)
            passes = TRUE
            for condition in clause.ifs:
                passes = And(passes, lowering.guarded(passes, condition, inner_scope))
            if passes is FALSE:
                continue
            with context.given(passes):
                for inner in items_of(lowering, later_clauses, inner_scope, element, needs_each).items:
                    variables = item.variables + inner.variables
                    present = And(item.present, passes, inner.present)
                    found.append(Item(variables, present, inner.value, item.key + inner.key, position))
    return Items(found, sequence.length if is_one_to_one else None)


def _source(lowering: "Lowering", source: ast.expr, scope: Scope) -> Symbol:
    """Lowers what a `for` loops over.

    A generator there runs in step with the loop, and ends early with it. So it shares the loop's entry in `positions`.
    """
    if isinstance(source, ast.GeneratorExp):
        return items_of(lowering, source.generators, scope, lambda inner: lowering.symbol(source.elt, inner))
    return lowering.symbol(source, scope)


@contextmanager
def _in_body(context: Context, sequence: Items, item: Item) -> Iterator[None]:
    """Marks a block that is evaluated once for each value of the item's variables that makes it present."""
    here = context.location
    *outer_keys, key = here.positions
    positions = (*outer_keys, key + item.key)
    loops = (*here.loops, Loop(len(sequence.items), item.variables, item.present))
    context.loops.append(loops)
    variables = here.variables + item.variables
    with context.at(variables=variables, positions=positions, loops=loops), context.given(item.present):
        yield


def _unpacked(target: ast.expr, symbol: Symbol) -> Scope:
    """Gives each variable in the target of a `for` its symbol. Unpacking that could have a fault is declined."""
    if isinstance(target, ast.Name):
        return {target.id: symbol}
    assert isinstance(target, ast.Tuple | ast.List)
    values = symbol.values
    if values is None or len(values) != len(target.elts):
        raise Unsupported("the items may not unpack into these variables")
    scope: Scope = {}
    for part, value in zip(target.elts, values, strict=True):
        scope |= _unpacked(part, value)
    return scope


def quantifier(lowering: "Lowering", node: ast.expr, argument: ast.expr, scope: Scope, polarity: int) -> Node:
    """Lowers `all(argument)` or `any(argument)`. A false item settles the first, and a true item the second."""
    context = lowering.context
    is_all = context.program.names[node] is ALL
    needs_each = polarity == (FOR if is_all else AGAINST)
    first_event = len(context.events)
    if isinstance(argument, ast.GeneratorExp | ast.ListComp):
        with noting_alternative(context, not needs_each):
            sequence = comprehension(lowering, argument, scope, polarity, needs_each)
    else:
        sequence = lowering.symbol(argument, scope)
    # A loop over the sequence itself would rename the variables, and `universal_states` has their present names.
    instances = sequence.with_repeats.items
    settling = [item.where(Not(item.value) if is_all else item.value) for item in instances]
    if isinstance(argument, ast.GeneratorExp):
        cut_short(context, first_event, Items(settling))
    if node in lowering.universals:
        _note_visit(context, context.quantifiers[node], instances)
    is_settled = some(settling)
    return Not(is_settled) if is_all else is_settled


def _note_visit(context: Context, quantifier: Quantifier, instances: Sequence[Item]) -> None:
    """Notes that the evaluator comes to a quantifier that could pass for want of an instance, and when it has one."""
    context.visits.append(quantifier)
    context.note(quantifier.reached, TRUE)
    context.note(quantifier.instances, some(instances))
    if not any(map(_is_always_present, instances)):
        quantifier.may_be_empty = True


def _is_always_present(item: Item) -> bool:
    """Whether the item needs only some states of some size, of which there is always one."""
    return all(isinstance(x, Within) and x.state in item.variables for x in conjuncts(item.present))


@contextmanager
def noting_alternative(context: Context, has_alternative: bool) -> Iterator[None]:
    """Marks a block that may fail without the claim failing, if `has_alternative`, as x may in `x or y`.

    A loop over `states` in it may then end early although the claim is true. So an instance of another quantifier in
    the block may be one that the evaluator never reaches. This sets `follows_failure` to say so.
    """
    earlier_states = len(context.universal_states)
    earlier_visits = len(context.visits)
    yield
    loops_over_states = len(context.universal_states) > earlier_states
    visits = context.visits[earlier_visits:]
    if has_alternative and loops_over_states and len(visits) > 1:
        for quantifier in visits:
            quantifier.follows_failure = True


def cut_short(context: Context, first_event: int, stopping: Items) -> None:
    """Notes that the generator that was just lowered runs no further than the first of the `stopping` items.

    Its events are those from `first_event` on. Each happens only if no stopping item has an earlier key. An item with
    a fault may wrongly seem to stop the generator, but that hides only later faults, and never the first.
    """
    depth = len(context.location.positions)
    for event in context.events[first_event:]:
        event.not_cut_short.append(partial(_none_before, stopping, event.positions[depth]))


def _none_before(sequence: Items, key: tuple[Node, ...]) -> Node:
    return Not(some(sequence, lambda item: Before(item.key, key)))
