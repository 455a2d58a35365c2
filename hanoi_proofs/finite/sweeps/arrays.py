"""Evaluates a body for many rows at once.

A part that does not depend on the rows goes to the evaluator. `active` marks the rows that reach a part; in the
others its value is arbitrary. The rows may go past the state at which the loop stops, so more may be evaluated than
Python would, but never less: if nothing here has a fault, then neither has the body.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from hanoi_proofs.claims.evaluation.loops import Code, bind
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.syntax import AnyComprehension, Comprehension, whole_literal
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning import lists, operations
from hanoi_proofs.claims.meaning.values import Scope, Value, identity
from hanoi_proofs.finite.aggregates import AGGREGATES, LEN, MAX, MIN, deciding_value
from hanoi_proofs.finite.protocols import Evaluation
from hanoi_proofs.finite.sweeps import columns
from hanoi_proofs.finite.sweeps.columns import Mask, NotSimple, column
from hanoi_proofs.finite.sweeps.rows import Batch, SomeLayers
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import State

Rows = SomeLayers | Batch
Items = Iterator[tuple[Mask, Value]]  # Each item, with the rows that have it.
_MOST_STEPS = 20_000  # For one batch. Inner loops are unrolled, and definitions are expanded with no memo.
_MOST_ITEMS, _MOST_CALLS = 1_000, 30


def _varies(value: Value) -> bool:
    return isinstance(value, np.ndarray | Rows)


@contextmanager
def _speculating() -> Iterator[None]:
    """A limit that is met here may lie beyond the state at which the evaluator stops."""
    try:
        yield
    except OutOfReach:
        raise NotSimple from None


class Arrays:
    """One serves all the batches of a sweep, and evaluates each constant part once."""

    def __init__(self, evaluator: Evaluation) -> None:
        self._evaluator, self._names = evaluator, evaluator.program.names
        self._constants: dict[tuple[ast.AST, Value], Value] = {}
        self._steps = self._calls = 0

    def begin(self) -> None:
        self._steps = self._calls = 0

    def passing(self, tests: list[ast.expr], scope: Scope, active: Mask) -> Mask:
        for test in tests:
            if active.any():
                active = active & self.value(test, scope, active)
        return active

    def instances(self, node: AnyComprehension, level: int, scope: Scope, active: Mask, pending: Mask) -> Items:
        """The elements that come from the clauses from `level` on, for the rows that are still `pending`."""
        if not active.any():
            return
        if level == len(node.generators):
            yield active, self.value(node.elt, scope, active)
            return
        clause = node.generators[level]
        for present, item in self.items(clause.iter, scope, active):
            inner = dict(scope)
            if _varies(item) and not isinstance(clause.target, ast.Name):
                raise NotSimple
            bind(clause.target, item, inner)
            passing = self.passing(clause.ifs, inner, present & pending)
            yield from self.instances(node, level + 1, inner, passing, pending)

    def items(self, node: ast.expr, scope: Scope, active: Mask, pending: Mask | None = None) -> Items:
        if self._is_constant(node, scope):
            if self._names.get(node) is WORDS["states"] or len(items := self._constant(node, scope)) > _MOST_ITEMS:
                raise NotSimple
            yield from ((active, item) for item in items)
        elif isinstance(node, Comprehension):
            yield from self.instances(node, 0, scope, active, active if pending is None else pending)
        elif isinstance(node, ast.List | ast.Tuple):
            yield from ((active, self.value(item, scope, active)) for item in node.elts)
        elif isinstance(node, ast.Call) and self._names.get(node) is WORDS["stack"]:
            state, peg = (self.value(argument, scope, active) for argument in node.args)
            if not isinstance(state, Batch) or _varies(peg):
                raise NotSimple
            yield from ((present & active, disk) for present, disk in state.stack(peg))
        else:
            raise NotSimple

    def value(self, node: ast.expr, scope: Scope, active: Mask) -> Value:
        """A column, the rows themselves, or one value for all of them. Some row is active."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise NotSimple
        if self._is_constant(node, scope):
            return self._constant(node, scope)
        match node:
            case ast.Name(name):
                return scope[name]
            case ast.UnaryOp(operator, operand):
                kind = type(operator)
                return _apply(operations.UNARY[kind], columns.UNARY[kind], [self.value(operand, scope, active)], active)
            case ast.BinOp(left, operator, right):
                quick = columns.ARITHMETIC.get(type(operator))
                operands = [self.value(left, scope, active), self.value(right, scope, active)]
                return _apply(
                    operations.BINARY[type(operator)], quick and (lambda x, y: quick(x, y, active)), operands, active
                )
            case ast.BoolOp(ast.And(), operands):
                return self.passing(operands, scope, active)
            case ast.BoolOp(ast.Or(), operands):
                for operand in operands:
                    active = active & ~self.passing([operand], scope, active)
                return ~active
            case ast.Compare(items, [ast.Eq() | ast.NotEq() as operator], [ast.List([])]):
                has, _ = columns.aggregate(LEN, self.items(items, scope, active), active, None)
                return has if isinstance(operator, ast.NotEq) else ~has
            case ast.Compare():
                return self._comparison(node, scope, active)
            case ast.IfExp(test, then, otherwise):
                chosen = self.passing([test], scope, active)
                if not chosen.any() or not (active & ~chosen).any():
                    return self.value(then if chosen.any() else otherwise, scope, active)
                branches = self.value(then, scope, chosen), self.value(otherwise, scope, active & ~chosen)
                return np.where(chosen, *map(column, branches))
            case ast.Subscript(stack, index) if self._names.get(stack) is WORDS["stack"]:
                # The sizes grow downwards, so the top one is the least.
                if word := {0: MIN, -1: MAX, None: None}.get(whole_literal(index)):
                    has, size = columns.aggregate(word, self.items(stack, scope, active), active, None)
                    if not (active & ~has).any():
                        return size
            case ast.Subscript(sequence, index) if not isinstance(index, ast.Slice) and whole_literal(index) is None:
                operands = [self.value(sequence, scope, active), self.value(index, scope, active)]
                return _apply(lambda items, k: lists.item_at(items, lists.computed_index(k)), None, operands, active)
            case ast.Call():
                return self._call(node, self._names[node], scope, active)
        raise NotSimple

    def _is_constant(self, node: ast.expr, scope: Scope) -> bool:
        return not any(_varies(scope.get(name)) for name in self._evaluator.variables_in(node))

    def _constant(self, node: ast.expr, scope: Scope) -> Value:
        key = node, identity(tuple(scope.get(name) for name in self._evaluator.variables_in(node)))
        if key not in self._constants:
            code: Code = self._evaluator.compiled(node)
            with _speculating():
                self._constants[key] = code(scope)
        return self._constants[key]

    def _comparison(self, node: ast.Compare, scope: Scope, active: Mask) -> Mask:
        left = self.value(node.left, scope, active)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            if not active.any():
                break
            is_search = isinstance(operator, ast.In | ast.NotIn)
            if is_search and (isinstance(left, Rows) or not self._is_constant(operand, scope)):
                if operand is not node.comparators[-1]:
                    raise NotSimple
                items = self.items(operand, scope, active)
                matches = (present & _compare(ast.Eq, left, item, present) for present, item in items if present.any())
                found = columns.either(matches, len(active))
                return active & (found if isinstance(operator, ast.In) else ~found)
            active = active & _compare(type(operator), left, left := self.value(operand, scope, active), active)
        return active

    def _call(self, node: ast.Call, meant: Function | Word, scope: Scope, active: Mask) -> Value:
        if isinstance(meant, Word) and meant in AGGREGATES:
            return self._aggregate(node, meant, scope, active)
        if isinstance(meant, Word) and (meant.reads or meant.loops):
            raise NotSimple
        operands = [self.value(argument, scope, active) for argument in node.args]
        varying = [operand for operand in operands if _varies(operand)]
        if isinstance(meant, Function):
            if len(varying) <= 1 and not any(isinstance(operand, Rows) for operand in varying):
                return _apply(lambda *values: self._evaluator.call(meant, values), None, operands, active)
            if self._calls == _MOST_CALLS:
                raise NotSimple
            self._calls += 1
            result = self.value(meant.body, dict(zip(meant.parameters or (), operands, strict=True)), active)
            self._calls -= 1
            return result
        match operands:
            case [start, goal] if meant is WORDS["distance"]:
                return self._distance(start, goal)
            case [via, start, goal] if meant is WORDS["on_shortest_path"]:
                return self._distance(start, via) + self._distance(via, goal) == self._distance(start, goal)
            case [State() as root, Batch() as batch] if meant is WORDS["count_shortest_paths"]:
                return batch.count_paths(root, True, self._evaluator.world.path_counts)
            case [Batch() as batch, State() as root] if meant is WORDS["count_shortest_paths"]:
                return batch.count_paths(root, False, self._evaluator.world.path_counts)
            case [Batch() as batch, int(disk)] if meant is WORDS["peg"] and self._evaluator.world.puzzle.copies == 1:
                if 1 <= disk <= batch.size:
                    return batch.peg(disk)
            case [Batch() as batch, int(peg)] if meant is WORDS["top"]:
                has, size = columns.aggregate(MIN, batch.stack(peg), active, None)
                return np.where(has, size, batch.size + 1)
        meaning, world = meant.meaning, self._evaluator.world
        return _apply(lambda *values: meaning(world, *values), columns.MEANINGS.get(meant), operands, active)

    def _distance(self, start: Value, goal: Value) -> Value:
        if isinstance(start, Rows):
            return 0 if start is goal else start.distance(goal, False)
        if isinstance(goal, Rows):
            return goal.distance(start, True)
        with _speculating():
            return self._evaluator.world.distance(start, goal)

    def _aggregate(self, node: ast.Call, word: Word, scope: Scope, active: Mask) -> Value:
        pending = active.copy()
        if len(node.args) == 1:
            items = self.items(node.args[0], scope, active, pending)
        else:
            items = ((active, self.value(argument, scope, active)) for argument in node.args)
        has, result = columns.aggregate(word, items, pending, deciding_value(word, node.args[0]))
        self._evaluator.watch.note(node, bool(has.any()))
        if word in (MIN, MAX) and (active & ~has).any():
            raise NotSimple
        return result


def _compare(operator: type[ast.cmpop], left: Value, right: Value, active: Mask) -> Value:
    batch, other = (right, left) if isinstance(right, Batch) else (left, right)
    if isinstance(batch, Batch) and not _varies(other) and operator in (ast.Eq, ast.NotEq):
        return batch.equals(other) == (operator is ast.Eq)
    return _apply(operations.COMPARISONS[operator], columns.COMPARISONS.get(operator), [left, right], active)


def _apply(
    exact: Callable[..., Value], quick: Callable[..., Value] | None, operands: list[Value], active: Mask
) -> Value:
    """`quick` works on columns. Failing that, `exact` is applied to each value of the one operand that varies."""
    varying = [place for place, operand in enumerate(operands) if _varies(operand)]
    if varying and quick and all(map(columns.fits, operands)):
        return quick(*map(column, operands))
    with _speculating():
        if not varying:
            return exact(*operands)
        if len(varying) > 1:
            raise NotSimple
        before, after = operands[: varying[0]], operands[varying[0] + 1 :]
        return columns.for_each_value(lambda x: exact(*before, x, *after), column(operands[varying[0]]), active)
