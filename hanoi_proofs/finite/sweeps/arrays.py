"""Evaluates the body of a loop for many rows at once.

A part that does not depend on the rows goes to the evaluator. `active` marks the rows that reach a part. In the
others its value is arbitrary. The rows may go past the state at which the loop stops, so more may be evaluated than
Python would, but never less: if nothing here has a fault, then neither has the body.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np

from hanoi_proofs.claims.evaluation.loops import bind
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
Items = Iterator[tuple[Mask, Value]]  # Each item of a list, with the rows in which the list has it.

_MOST_STEPS = 20_000  # For one batch. Inner loops are unrolled, and definitions are expanded with no memo.
_MOST_ITEMS = 1_000
_MOST_NESTED_CALLS = 30


def _varies(value: Value) -> bool:
    """Whether a value differs from row to row."""
    return isinstance(value, np.ndarray | Rows)


@contextmanager
def _leaving_limits_to_the_evaluator() -> Iterator[None]:
    """Turns a limit into `NotSimple`, because it may lie beyond the state at which the evaluator stops."""
    try:
        yield
    except OutOfReach:
        raise NotSimple from None


class Arrays:
    """Evaluates expressions for all the batches of one sweep. It raises `NotSimple` for what it cannot do in bulk."""

    def __init__(self, evaluator: Evaluation) -> None:
        self._evaluator = evaluator
        self._names = evaluator.program.names
        self._constants: dict[tuple[ast.AST, Value], Value] = {}
        self._steps = 0
        self._nested_calls = 0

    def begin(self) -> None:
        """Gives the next batch its full allowance of work."""
        self._steps = 0
        self._nested_calls = 0

    def passing(self, tests: list[ast.expr], scope: Scope, active: Mask) -> Mask:
        """Marks the active rows in which all the tests are true."""
        for test in tests:
            if active.any():
                active = active & self.value(test, scope, active)
        return active

    def instances(self, node: AnyComprehension, level: int, scope: Scope, active: Mask, pending: Mask) -> Items:
        """Gives the elements that come from the clauses from `level` on, for the rows that are still `pending`."""
        if not active.any():
            return
        if level == len(node.generators):
            yield active, self.value(node.elt, scope, active)
            return
        clause = node.generators[level]
        for present, item in self.items(clause.iter, scope, active):
            if _varies(item) and not isinstance(clause.target, ast.Name):
                raise NotSimple
            inner = dict(scope)
            bind(clause.target, item, inner)
            passing = self.passing(clause.ifs, inner, present & pending)
            yield from self.instances(node, level + 1, inner, passing, pending)

    def items(self, node: ast.expr, scope: Scope, active: Mask, pending: Mask | None = None) -> Items:
        """Gives the items of a list. A comprehension gives no more to a row once that is struck from `pending`."""
        if self._is_constant(node, scope):
            if self._names.get(node) is WORDS["states"]:
                raise NotSimple
            items = self._constant(node, scope)
            if len(items) > _MOST_ITEMS:
                raise NotSimple
            for item in items:
                yield active, item
        elif isinstance(node, Comprehension):
            yield from self.instances(node, 0, scope, active, active if pending is None else pending)
        elif isinstance(node, ast.List | ast.Tuple):
            for element in node.elts:
                yield active, self.value(element, scope, active)
        elif isinstance(node, ast.Call) and self._names.get(node) is WORDS["stack"]:
            state, peg = self._values(node.args, scope, active)
            if not isinstance(state, Batch) or _varies(peg):
                raise NotSimple
            for present, disk in state.stack(peg):
                yield present & active, disk
        else:
            raise NotSimple

    def value(self, node: ast.expr, scope: Scope, active: Mask) -> Value:
        """Gives a column, the rows themselves, or one value for all of them. Some row must be active."""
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
                values = self._values([operand], scope, active)
                return _apply(operations.UNARY[kind], columns.UNARY[kind], values, active)
            case ast.BinOp(left, operator, right):
                return _arithmetic(type(operator), self._values([left, right], scope, active), active)
            case ast.BoolOp(ast.And(), operands):
                return self.passing(operands, scope, active)
            case ast.BoolOp(ast.Or(), operands):
                all_false = active
                for operand in operands:
                    all_false = all_false & ~self.passing([operand], scope, all_false)
                return ~all_false
            case ast.Compare(items, [ast.Eq()], [ast.List([])]):
                return ~self._has_item(items, scope, active)
            case ast.Compare(items, [ast.NotEq()], [ast.List([])]):
                return self._has_item(items, scope, active)
            case ast.Compare():
                return self._comparison(node, scope, active)
            case ast.IfExp():
                return self._conditional(node, scope, active)
            case ast.Subscript():
                return self._subscript(node, scope, active)
            case ast.Call():
                return self._call(node, self._names[node], scope, active)
        raise NotSimple

    def _values(self, nodes: list[ast.expr], scope: Scope, active: Mask) -> list[Value]:
        return [self.value(node, scope, active) for node in nodes]

    def _is_constant(self, node: ast.expr, scope: Scope) -> bool:
        """Whether a part is the same in all rows."""
        return not any(_varies(scope.get(name)) for name in self._evaluator.variables_in(node))

    def _constant(self, node: ast.expr, scope: Scope) -> Value:
        """Has the evaluator find the value of a constant part, once for each value of its variables."""
        variables = tuple(scope.get(name) for name in self._evaluator.variables_in(node))
        key = node, identity(variables)
        if key not in self._constants:
            code = self._evaluator.compiled(node)
            with _leaving_limits_to_the_evaluator():
                self._constants[key] = code(scope)
        return self._constants[key]

    def _has_item(self, node: ast.expr, scope: Scope, active: Mask) -> Mask:
        has_item, _ = columns.aggregate(LEN, self.items(node, scope, active), active, None)
        return has_item

    def _conditional(self, node: ast.IfExp, scope: Scope, active: Mask) -> Value:
        where_true = self.passing([node.test], scope, active)
        where_false = active & ~where_true
        if not where_true.any():
            return self.value(node.orelse, scope, active)
        if not where_false.any():
            return self.value(node.body, scope, active)
        if_true = self.value(node.body, scope, where_true)
        if_false = self.value(node.orelse, scope, where_false)
        return np.where(where_true, column(if_true), column(if_false))

    def _subscript(self, node: ast.Subscript, scope: Scope, active: Mask) -> Value:
        """Takes the top or the bottom of a stack, or an item at a computed index."""
        literal = whole_literal(node.slice)
        if self._names.get(node.value) is WORDS["stack"]:
            if literal not in (0, -1):
                raise NotSimple
            word = MIN if literal == 0 else MAX  # The top disk is the smallest.
            has_disk, size = columns.aggregate(word, self.items(node.value, scope, active), active, None)
            if (active & ~has_disk).any():
                raise NotSimple
            return size
        if isinstance(node.slice, ast.Slice) or literal is not None:
            raise NotSimple
        operands = self._values([node.value, node.slice], scope, active)
        return _apply(_item_at_computed_index, None, operands, active)

    def _comparison(self, node: ast.Compare, scope: Scope, active: Mask) -> Mask:
        left = self.value(node.left, scope, active)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            if not active.any():
                break
            is_search = isinstance(operator, ast.In | ast.NotIn)
            if is_search and (isinstance(left, Rows) or not self._is_constant(operand, scope)):
                if operand is not node.comparators[-1]:
                    raise NotSimple
                found = _is_among(left, self.items(operand, scope, active), len(active))
                return active & (found if isinstance(operator, ast.In) else ~found)
            right = self.value(operand, scope, active)
            active = active & _compare(type(operator), left, right, active)
            left = right
        return active

    def _call(self, node: ast.Call, meant: Function | Word, scope: Scope, active: Mask) -> Value:
        if isinstance(meant, Function):
            return self._definition(meant, self._values(node.args, scope, active), active)
        if meant in AGGREGATES:
            return self._aggregate(node, meant, scope, active)
        if meant.reads or meant.loops:
            raise NotSimple
        return self._word(meant, self._values(node.args, scope, active), active)

    def _definition(self, function: Function, arguments: list[Value], active: Mask) -> Value:
        """Has the evaluator call a definition for each value of one column, or else expands its body here."""
        varying = [argument for argument in arguments if _varies(argument)]
        if len(varying) <= 1 and not any(isinstance(argument, Rows) for argument in varying):
            return _apply(lambda *values: self._evaluator.call(function, values), None, arguments, active)
        if self._nested_calls == _MOST_NESTED_CALLS:
            raise NotSimple
        scope = dict(zip(function.parameters or (), arguments, strict=True))
        self._nested_calls += 1
        result = self.value(function.body, scope, active)
        self._nested_calls -= 1
        return result

    def _word(self, word: Word, arguments: list[Value], active: Mask) -> Value:
        world = self._evaluator.world
        match arguments:
            case [start, goal] if word is WORDS["distance"]:
                return self._distance(start, goal)
            case [via, start, goal] if word is WORDS["on_shortest_path"]:
                by_way_of_it = self._distance(start, via) + self._distance(via, goal)
                return by_way_of_it == self._distance(start, goal)
            case [State() as root, Batch() as batch] if word is WORDS["count_shortest_paths"]:
                return batch.count_paths(root, forwards=True, tables=world.path_counts)
            case [Batch() as batch, State() as root] if word is WORDS["count_shortest_paths"]:
                return batch.count_paths(root, forwards=False, tables=world.path_counts)
            case [Batch() as batch, int(disk)] if word is WORDS["peg"]:
                if world.puzzle.copies == 1 and 1 <= disk <= batch.size:
                    return batch.peg(disk)
            case [Batch() as batch, int(peg)] if word is WORDS["top"]:
                has_disk, size = columns.aggregate(MIN, batch.stack(peg), active, None)
                return np.where(has_disk, size, batch.size + 1)
        return _apply(partial(word.meaning, world), columns.MEANINGS.get(word), arguments, active)

    def _distance(self, start: Value, goal: Value) -> Value:
        if isinstance(start, Rows):
            return 0 if start is goal else start.distance(goal, forwards=False)
        if isinstance(goal, Rows):
            return goal.distance(start, forwards=True)
        with _leaving_limits_to_the_evaluator():
            return self._evaluator.world.distance(start, goal)

    def _aggregate(self, node: ast.Call, word: Word, scope: Scope, active: Mask) -> Value:
        pending = active.copy()
        if len(node.args) == 1:
            items = self.items(node.args[0], scope, active, pending)
        else:
            items = ((active, self.value(argument, scope, active)) for argument in node.args)
        has_item, result = columns.aggregate(word, items, pending, deciding_value(word, node.args[0]))
        self._evaluator.watch.note(node, bool(has_item.any()))
        if word in (MIN, MAX) and (active & ~has_item).any():
            raise NotSimple  # It is a fault, which the evaluator reports.
        return result


def _item_at_computed_index(items: Value, index: Value) -> Value:
    return lists.item_at(items, lists.computed_index(index))


def _arithmetic(operator: type[ast.operator], operands: list[Value], active: Mask) -> Value:
    on_values = operations.BINARY[operator]
    on_columns = columns.ARITHMETIC.get(operator)
    if on_columns is None:
        return _apply(on_values, None, operands, active)
    return _apply(on_values, lambda x, y: on_columns(x, y, active), operands, active)


def _is_among(wanted: Value, items: Items, rows: int) -> Mask:
    """Marks the rows in which one of the items equals the wanted value."""
    found = np.zeros(rows, np.bool_)
    for present, item in items:
        if present.any():
            found |= present & _compare(ast.Eq, wanted, item, present)
    return found


def _compare(operator: type[ast.cmpop], left: Value, right: Value, active: Mask) -> Value:
    batch, other = (right, left) if isinstance(right, Batch) else (left, right)
    if isinstance(batch, Batch) and not _varies(other) and operator in (ast.Eq, ast.NotEq):
        is_equal = batch.equals(other)
        return is_equal if operator is ast.Eq else ~is_equal
    on_columns = columns.COMPARISONS.get(operator)
    return _apply(operations.COMPARISONS[operator], on_columns, [left, right], active)


def _apply(
    on_values: Callable[..., Value], on_columns: Callable[..., Value] | None, operands: list[Value], active: Mask
) -> Value:
    """Applies an operation to whole columns if it can, or else to each value of the one operand that varies."""
    varying = [place for place, operand in enumerate(operands) if _varies(operand)]
    if varying and on_columns and all(map(columns.fits, operands)):
        return on_columns(*map(column, operands))
    if len(varying) > 1:
        raise NotSimple
    with _leaving_limits_to_the_evaluator():
        if not varying:
            return on_values(*operands)
        (place,) = varying
        before = operands[:place]
        after = operands[place + 1 :]
        return columns.for_each_value(lambda x: on_values(*before, x, *after), column(operands[place]), active)
