"""Evaluates a program with Python's meaning: left to right, and short-circuiting.

Each node is compiled once into a closure from the variables in scope to its value.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from hanoi_proofs.claims.evaluation.aggregates import AGGREGATES, SUM
from hanoi_proofs.claims.evaluation.calls import Calls, Routine, TooDeep
from hanoi_proofs.claims.evaluation.comprehensions import ComprehensionRun
from hanoi_proofs.claims.evaluation.loops import Clause, Code, Loops
from hanoi_proofs.claims.evaluation.vacuity import Watch
from hanoi_proofs.claims.language.names import Function, variables_in
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import (
    AnyComprehension,
    Comprehension,
    depth,
    quoted_text,
    room_to_recurse,
    whole_literal,
)
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.surveys import Surveyor
from hanoi_proofs.claims.meaning.values import Fault, Scope, Set, Value, stored, write
from hanoi_proofs.claims.meaning.world import Distances, World
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.puzzle import State

_MOST_ASIDES = 3  # Sweeps inside sweeps. Each takes room on Python's stack.


class Evaluator:
    """One evaluator serves one method over a range of n."""

    def __init__(self, program: Program, method: Distances, surveyor: Surveyor | None = None) -> None:
        self.program = program
        self.world = World(program.puzzle, 0, method)
        self.watch = Watch(program)
        self.compiled: Callable[[ast.expr], Code] = cache(self.compile)
        self.variables_in: Callable[[ast.expr], tuple[str, ...]] = cache(self._variables_in)
        self._surveyor, self._asides = surveyor, 0
        self._calls = Calls()
        self._constants: dict[ast.AST, Value] = {}
        with room_to_recurse():
            self._routines = {
                f: Routine(f.parameters or (), self.compile(f.body), depth(f.body), {})
                for f in program.functions.values()
            }
            self._code = self.compile(program.tree)

    def evaluate(self, n: int, sample: tuple[State, ...] | None = None) -> Value:
        """The value for this n. Raises `Fault` if there is none, and `OutOfReach` if it is too costly."""
        self.world = World(self.program.puzzle, n, self.world.method, sample)
        self._constants.clear()
        for function in self.program.per_n:
            self._routines[function].memo.clear()
        with room_to_recurse():
            return self._code({})

    def error(self, fault: Fault) -> SpecError:
        """A fault of the last evaluation, with its place, n and the variables' values."""
        values = [f"{name} = {shorten(write(value, 200), 240)}" for name, value in fault.variables.items()]
        where = f", where {', '.join(values)}" if values else ""
        return self.program.spans[fault.node or self.program.tree].error(f"{fault}, at n = {self.world.n}{where}")

    def empty_quantifiers(self) -> list[ast.AST]:
        """The universal quantifiers that have been reached, and have had no instance for any n so far."""
        return [node for node, had in self.watch.had_instance.items() if not had]

    def compile(self, node: ast.expr) -> Code:
        code = self._compile(node)
        if isinstance(self.program.names.get(node), Word):
            return self._once_per_n(node, lambda scope: stored(code(scope)))
        return (lambda scope: stored(code(scope))) if isinstance(node, ast.GeneratorExp) else code

    def _once_per_n(self, node: ast.expr, code: Code) -> Code:
        """Keeps the value of a word that is applied to no variable, such as `tower(c)` inside a loop."""
        operands = getattr(node, "args", [])
        if not all(isinstance(x, ast.Name) and x in self.program.names for x in operands):
            return code
        constants = self._constants
        return lambda scope: constants[node] if node in constants else constants.setdefault(node, code(scope))

    def _compile(self, node: ast.expr) -> Code:
        """As `compile`, but the value may be a stream or an iterator, for one loop to consume at once."""
        match node:
            case ast.Constant(value):
                return lambda scope: value
            case ast.Name() | ast.Call() if node in self.program.names:
                return self._application(node, self.program.names[node])
            case ast.Name(name):
                return lambda scope: scope[name]
            case ast.UnaryOp(operator, operand):
                return _apply(node, operations.UNARY[type(operator)], [self.compile(operand)])
            case ast.BinOp(left, operator, right):
                return _apply(node, operations.BINARY[type(operator)], [self.compile(left), self.compile(right)])
            case ast.BoolOp(operator, operands):
                return _until(isinstance(operator, ast.Or), [self.compile(operand) for operand in operands])
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                condition, then, otherwise = [self.compile(part) for part in (node.test, node.body, node.orelse)]
                return lambda scope: then(scope) if condition(scope) else otherwise(scope)
            case ast.List(items) | ast.Tuple(items):
                return _apply(node, lambda *values: values, [self.compile(item) for item in items])
            case ast.GeneratorExp() | ast.ListComp():
                loops = self.loops(node)
                return lambda scope: ComprehensionRun(self, loops).elements(scope)
            case ast.Set(items):
                return _apply(node, lambda *values: Set(values), [self.compile(item) for item in items])
            case ast.SetComp():
                loops = self.loops(node)
                return lambda scope: Set(ComprehensionRun(self, loops).elements(scope))
            case ast.Subscript(sequence, ast.Slice(lower, upper, step)):
                stride = self.compile(step or ast.Constant(None))
                return _apply(
                    node, operations.part, [self.compile(sequence), self._index(lower), self._index(upper), stride]
                )
            case ast.Subscript(sequence, index):
                return _apply(node, operations.item, [self.compile(sequence), self._index(index)])
            case ast.Attribute(owner, name):
                return _apply(node, lambda value: getattr(value, name), [self.compile(owner)])
        raise AssertionError(f"the type checker let {ast.dump(node)} through")

    def _index(self, node: ast.expr | None) -> Code:
        literal = whole_literal(node)
        if node is None or literal is not None:
            return lambda scope: literal
        return _apply(node, operations.position, [self.compile(node)])

    def _application(self, node: ast.expr, meant: Function | Word) -> Code:
        match node, meant:
            case ast.Call(_, [items]), Word() as word if word in AGGREGATES and isinstance(items, Comprehension):
                return self._aggregate(node, word, items)
            case ast.Call(_, [items]), _ if meant is WORDS["mean"] and isinstance(items, Comprehension):
                return self._mean(node, items)
        arguments = self.arguments(node)
        if isinstance(meant, Function):
            return _apply(node, lambda *values: self._calls.call(self._routines[meant], values), arguments)
        if node in self.watch.universals:
            arguments = [_apply(node, lambda items: self.watch.over(node, items), arguments)]
        meaning = meant.meaning
        return _apply(node, lambda *values: meaning(self.world, *values), arguments)

    def _aggregate(self, node: ast.expr, word: Word, items: Comprehension) -> Code:
        loops = self.loops(items)

        def run(scope: Scope) -> Value:
            comprehension = ComprehensionRun(self, loops, word)
            try:
                elements = self.watch.over(node, comprehension.elements(scope))
                return comprehension.completed(word.meaning(self.world, elements))
            except Fault as fault:
                raise fault.passing(node, scope) from None

        return run

    def _mean(self, node: ast.expr, items: Comprehension) -> Code:
        """A sweep adds up the items without giving them, so after one they are counted by a second sum."""
        loops = self.loops(items)
        ones = Loops(ast.GeneratorExp(ast.Constant(1), items.generators), loops.clauses, lambda scope: 1)

        def run(scope: Scope) -> Value:
            adding, counting = ComprehensionRun(self, loops, SUM), ComprehensionRun(self, ones, SUM)
            try:
                total, count = operations.total_and_count(adding.elements(scope))
                if adding.was_swept:
                    count = counting.completed(sum(counting.elements(scope)))
                return operations.mean_from(adding.completed(total), count)
            except Fault as fault:
                raise fault.passing(node, scope) from None

        return run

    def call(self, function: Function, arguments: tuple[Value, ...]) -> Value:
        return self._calls.call(self._routines[function], arguments)

    def arguments(self, node: ast.expr) -> list[Code]:
        meant, nodes = self.program.names[node], getattr(node, "args", [])
        if isinstance(meant, Word) and meant.reads and (text := quoted_text(nodes[0])) is not None:
            read = meant.reads(text, self.program.puzzle)
            return [lambda scope: read, *map(self.compile, nodes[1:])]
        translate = self._compile if isinstance(meant, Word) and meant.loops else self.compile
        return [translate(argument) for argument in nodes]

    def _comparison(self, node: ast.Compare) -> Code:
        first = self.compile(node.left)
        links = []
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            is_searched_once = isinstance(operator, ast.In | ast.NotIn) and operand is node.comparators[-1]
            code = self._compile(operand) if is_searched_once else self.compile(operand)
            links.append((operations.COMPARISONS[type(operator)], code))

        def run(scope: Scope) -> bool:
            try:
                left = first(scope)
                for holds, code in links:
                    if not holds(left, left := code(scope)):
                        return False
            except Fault as fault:
                raise fault.passing(node, scope) from None
            return True

        return run

    def loops(self, node: AnyComprehension) -> Loops:
        clauses = [
            Clause(
                clause.target,
                self._compile(clause.iter),
                _until(False, [self.compile(test) for test in clause.ifs]),
                self.program.names.get(clause.iter) is WORDS["states"] and isinstance(clause.target, ast.Name),
            )
            for clause in node.generators
        ]
        return Loops(node, clauses, self.compile(node.elt))

    def bulk_distances(self) -> Surveyor | None:
        """The surveyor, if a loop over `states` that begins now is to be swept."""
        may_sweep = self.world.sample is None and self._asides < _MOST_ASIDES
        return self._surveyor if may_sweep and self._surveyor and self._surveyor.offers(self.world.n) else None

    @contextmanager
    def aside(self, frozen: bool = False) -> Iterator[None]:
        """For work that may be abandoned half done. It has a stack of calls of its own."""
        before = self._calls, self.watch.frozen, self._asides
        self._calls, self.watch.frozen, self._asides = Calls(), self.watch.frozen or frozen, self._asides + 1
        try:
            yield
        except TooDeep:
            self._surveyor = None  # Or each level of the recursion would sweep, and go all the way down again.
            raise
        finally:
            self._calls, self.watch.frozen, self._asides = before

    def _variables_in(self, node: ast.expr) -> tuple[str, ...]:
        return tuple({name.id for name in variables_in(node, self.program.names)})


def _apply(node: ast.AST, operation: Callable[..., Value], operands: list[Code]) -> Code:
    def run(scope: Scope) -> Value:
        try:
            return operation(*[operand(scope) for operand in operands])
        except Fault as fault:
            raise fault.passing(node, scope) from None

    return run


def _until(decisive: bool, operands: list[Code]) -> Code:
    """`or` runs until an operand is true, and `and` until one is false."""

    def run(scope: Scope) -> bool:
        for operand in operands:
            if operand(scope) == decisive:
                return decisive
        return not decisive

    return run
