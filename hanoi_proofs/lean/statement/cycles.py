"""Finds the definitions that call each other, and a size that falls from call to call.

Lean checks that the size falls. So a fault here can lose a statement, but cannot change what one means.
"""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from hanoi_proofs.claims.language.names import Function, variables_of
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import AnyComprehension, whole_literal
from hanoi_proofs.claims.language.types import NUMBER
from hanoi_proofs.lean.statement.values import Untranslatable, Value
from hanoi_proofs.lean.terms import Descent, Variable

_NO_SIZE = "calls a definition that recurs, but has no number that falls by a constant, as k does in f(k - 1)"


@dataclass(frozen=True)
class Cycle:
    """Definitions that call each other. Each comes with the position of its size among its parameters."""

    sizes: frozenset[tuple[Function, int]]
    steps: tuple[int, ...]  # The amounts by which the size falls in a call.
    # The definitions, ordered so that a call which keeps the size goes to an earlier one. Empty if no call keeps it.
    ranked: tuple[Function, ...]

    def descent(self, function: Function, scope: Mapping[str, Value], group: object) -> Descent:
        """Describes how the function's size falls, for the proof that it ends. `scope` has its parameters."""
        assert function.parameters
        size = scope[function.parameters[dict(self.sizes)[function]]]
        if size.type is not NUMBER:
            raise Untranslatable(_NO_SIZE)
        assert isinstance(size.term, Variable)
        rank = self.ranked.index(function) if self.ranked else 0
        # From the size 1, a call may go down by the longest step.
        return Descent(group, size.term, 1 - max(self.steps), self.steps, rank, len(self.ranked) or 1)


def cycle_of(function: Function, program: Program) -> Cycle | None:
    """The cycle that the function belongs to, or None if it never calls itself, directly or through others."""
    reached = _reached_from(function, program)
    members = [other for other in program.functions.values() if other in reached]
    members = [other for other in members if function in _reached_from(other, program)]
    if not members:
        return None
    for position in range(len(members[0].parameters or ())):
        cycle = _with_size_at(position, members, program)
        if cycle:
            return cycle
    raise Untranslatable(_NO_SIZE)


def _with_size_at(position: int, members: list[Function], program: Program) -> Cycle | None:
    """The cycle in which the first member's size is at this position, or None if a call does not pass that size on."""
    sizes = {members[0]: position}
    steps = set()
    callees_with_same_size: dict[Function, list[Function]] = {member: [] for member in members}
    callers = [members[0]]
    for caller in callers:
        assert caller.parameters
        size = caller.parameters[sizes[caller]]
        hidden = _parts_that_hide(size, caller)
        for callee, arguments in _calls_in(caller, program):
            if callee not in members:
                continue
            falls = [None if argument in hidden else _fall(argument, size) for argument in arguments]
            positions = [place for place, fall in enumerate(falls) if fall is not None]
            if callee not in sizes and positions:
                sizes[callee] = positions[0]
                callers.append(callee)
            fall = falls[sizes[callee]] if callee in sizes else None
            if fall is None:
                return None
            if fall == 0:
                callees_with_same_size[caller].append(callee)
            else:
                steps.add(fall)
    try:
        ranked = tuple(TopologicalSorter(callees_with_same_size).static_order())
    except CycleError:
        return None
    needs_ranks = any(callees_with_same_size.values())
    return Cycle(frozenset(sizes.items()), tuple(sorted(steps)), ranked if needs_ranks else ())


def _parts_that_hide(parameter: str, function: Function) -> set[ast.AST]:
    """The nodes within each comprehension that has a variable with the parameter's name."""
    parts: set[ast.AST] = set()
    for node in ast.walk(function.body):
        if isinstance(node, AnyComprehension):
            variables = [variable.id for clause in node.generators for variable in variables_of(clause.target)]
            if parameter in variables:
                parts.update(ast.walk(node))
    return parts


def _fall(argument: ast.expr, size: str) -> int | None:
    """By how much the argument is less than the size, if it is written as `k` or as `k - 2`."""
    match argument:
        case ast.Name(name) if name == size:
            return 0
        case ast.BinOp(ast.Name(name), ast.Sub(), step) if name == size:
            fall = whole_literal(step)
            return fall if fall and fall > 0 else None
    return None


def _calls_in(function: Function, program: Program) -> Iterator[tuple[Function, list[ast.expr]]]:
    for node in ast.walk(function.body):
        meant = program.names.get(node)
        if isinstance(meant, Function):
            yield meant, node.args if isinstance(node, ast.Call) else []


def _reached_from(function: Function, program: Program) -> set[Function]:
    """The definitions that the function calls, directly or through others."""
    reached: set[Function] = set()
    pending = [function]
    while pending:
        callees = {callee for callee, _ in _calls_in(pending.pop(), program)}
        pending.extend(callees - reached)
        reached |= callees
    return reached
