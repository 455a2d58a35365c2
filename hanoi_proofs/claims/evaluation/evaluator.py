"""Evaluates a program with Python's meaning: left to right, and short-circuiting.

Each node is compiled once into a closure, which takes the variables in scope and gives the node's value.
"""

import ast
from collections.abc import Callable
from dataclasses import replace

from hanoi_proofs.claims.evaluation.calls import Calls, CompiledDefinition
from hanoi_proofs.claims.evaluation.loops import Clause, Code, Loops
from hanoi_proofs.claims.evaluation.vacuity import Watch
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import AnyComprehension, depth, quoted_text, room_to_recurse, whole_literal
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning import lists, operations
from hanoi_proofs.claims.meaning.values import Fault, Scope, Set, Value, stored, write
from hanoi_proofs.claims.meaning.world import Distances, World
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.puzzle import State


class Evaluator:
    """Evaluates one program for one n after another. It has its distances from `method`."""

    def __init__(self, program: Program, method: Distances) -> None:
        self.program = program
        self.world = World(program.puzzle, 0, method)
        self.watch = Watch(program)
        self._calls = Calls()
        self._known_at_this_n: dict[ast.AST, Value] = {}
        self._definitions: dict[Function, CompiledDefinition] = {}
        with room_to_recurse():
            for function in program.functions.values():
                body = self.compile(function.body)
                self._definitions[function] = CompiledDefinition(function.parameters or (), body, depth(function.body))
            self._code = self.compile(program.tree)

    def evaluate(self, n: int, sample: tuple[State, ...] | None = None) -> Value:
        """Gives the program's value at this n. If there is a `sample`, a loop over `states` takes only those states.

        Raises `Fault` if the program has no value, and `OutOfReach` if the value is too costly.
        """
        self.world = replace(self.world, n=n, sample=sample)
        self._known_at_this_n.clear()
        for function in self.program.per_n:
            self._definitions[function].memo.clear()
        with room_to_recurse():
            return self._code({})

    def error(self, fault: Fault) -> SpecError:
        """Describes a fault of the last evaluation, with its place, its n and the values of its variables."""
        message = f"{fault}, at n = {self.world.n}"
        values = [f"{name} = {shorten(write(value, 200), 240)}" for name, value in fault.variables.items()]
        if values:
            message += f", where {', '.join(values)}"
        return self.program.spans[fault.node or self.program.tree].error(message)

    def empty_quantifiers(self) -> list[ast.AST]:
        """Lists the universal quantifiers that have been reached, and have had no instance at any n so far."""
        return [node for node, had_instance in self.watch.had_instance.items() if not had_instance]

    def call(self, function: Function, arguments: tuple[Value, ...]) -> Value:
        """Gives the value of a definition for these arguments."""
        return self._calls.call(self._definitions[function], arguments)

    def compile(self, node: ast.expr) -> Code:
        """Compiles an expression. A sequence that it gives is stored, so that it can be read more than once."""
        code = self._compile_lazily(node)
        is_word = isinstance(self.program.names.get(node), Word)
        if is_word and self._takes_no_variable(node):
            return self._once_per_n(node, code)
        if is_word or isinstance(node, ast.GeneratorExp):
            return lambda scope: stored(code(scope))
        return code

    def _takes_no_variable(self, word: ast.expr) -> bool:
        """Whether each argument of a word is the name of a word or a definition, as in `tower(c)`."""
        names = self.program.names
        return all(isinstance(argument, ast.Name) and argument in names for argument in arguments_of(word))

    def _once_per_n(self, node: ast.expr, code: Code) -> Code:
        known = self._known_at_this_n

        def run(scope: Scope) -> Value:
            if node not in known:
                known[node] = stored(code(scope))
            return known[node]

        return run

    def _compile_lazily(self, node: ast.expr) -> Code:
        """Compiles an expression whose value is read only once, and so may be a stream or an iterator."""
        match node:
            case ast.Constant(value):
                return lambda scope: value
            case ast.Name() | ast.Call() if node in self.program.names:
                return self._application(node, self.program.names[node])
            case ast.Name(name):
                return lambda scope: scope[name]
            case ast.UnaryOp(operator, operand):
                return self._operation(node, operations.UNARY[type(operator)], [operand])
            case ast.BinOp(left, operator, right):
                return self._operation(node, operations.BINARY[type(operator)], [left, right])
            case ast.BoolOp(ast.And(), operands):
                return _conjunction(self._compile_each(operands))
            case ast.BoolOp(ast.Or(), operands):
                return _disjunction(self._compile_each(operands))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                condition, then, otherwise = self._compile_each([node.test, node.body, node.orelse])
                return lambda scope: then(scope) if condition(scope) else otherwise(scope)
            case ast.List(items) | ast.Tuple(items):
                return self._operation(node, lambda *values: values, items)
            case ast.Set(items):
                return self._operation(node, lambda *values: Set(values), items)
            case ast.GeneratorExp() | ast.ListComp():
                return self.loops(node).elements
            case ast.SetComp():
                loops = self.loops(node)
                return lambda scope: Set(loops.elements(scope))
            case ast.Subscript(sequence, ast.Slice(lower, upper, step)):
                bounds = [self._index(lower), self._index(upper)]
                stride = self.compile(step or ast.Constant(None))
                return _apply(node, lists.sliced, [self.compile(sequence), *bounds, stride])
            case ast.Subscript(sequence, index):
                return _apply(node, lists.item_at, [self.compile(sequence), self._index(index)])
            case ast.Attribute(owner, name):
                return self._operation(node, lambda value: getattr(value, name), [owner])
        raise AssertionError(f"the type checker let {ast.dump(node)} through")

    def _compile_each(self, nodes: list[ast.expr]) -> list[Code]:
        return [self.compile(node) for node in nodes]

    def _operation(
        self,
        node: ast.expr,
        operation: Callable[..., Value],
        operands: list[ast.expr],
    ) -> Code:
        return _apply(node, operation, self._compile_each(operands))

    def _index(self, node: ast.expr | None) -> Code:
        """Compiles an index, or a bound of a slice, which may be missing. Only a literal one may be negative."""
        literal = whole_literal(node)
        if node is None or literal is not None:
            return lambda scope: literal
        return self._operation(node, lists.computed_index, [node])

    def _application(self, node: ast.expr, meant: Function | Word) -> Code:
        arguments = self.arguments(node)
        if isinstance(meant, Function):
            return _apply(node, lambda *values: self.call(meant, values), arguments)
        if node in self.watch.universals:
            watched = _apply(node, lambda items: self.watch.over(node, items), arguments)
            arguments = [watched]
        return _apply(node, meant.meaning, [lambda scope: self.world, *arguments])

    def arguments(self, node: ast.expr) -> list[Code]:
        """Compiles the arguments of a word or a definition."""
        meant = self.program.names[node]
        arguments = arguments_of(node)
        if isinstance(meant, Word) and meant.loops:
            return [self._compile_lazily(argument) for argument in arguments]
        if isinstance(meant, Word) and meant.reads:
            text = quoted_text(arguments[0])
            if text is not None:
                value = meant.reads(text, self.program.puzzle)
                return [lambda scope: value, *self._compile_each(arguments[1:])]
        return self._compile_each(arguments)

    def _comparison(self, node: ast.Compare) -> Code:
        """Compiles a chain such as `x < y <= z`, which stops at the first comparison that fails."""
        first = self.compile(node.left)
        links = []
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            is_only_searched = isinstance(operator, ast.In | ast.NotIn) and operand is node.comparators[-1]
            code = self._compile_lazily(operand) if is_only_searched else self.compile(operand)
            links.append((operations.COMPARISONS[type(operator)], code))

        def run(scope: Scope) -> bool:
            try:
                left = first(scope)
                for holds, code in links:
                    right = code(scope)
                    if not holds(left, right):
                        return False
                    left = right
            except Fault as fault:
                raise fault.passing(node, scope) from None
            return True

        return run

    def loops(self, node: AnyComprehension) -> Loops:
        """Compiles a comprehension."""
        clauses = []
        for clause in node.generators:
            items = self._compile_lazily(clause.iter)
            condition = _conjunction(self._compile_each(clause.ifs))
            clauses.append(Clause(clause.target, items, condition))
        return Loops(node, clauses, self.compile(node.elt))


def arguments_of(node: ast.expr) -> list[ast.expr]:
    """Gives the arguments of a call. A bare name has none."""
    return node.args if isinstance(node, ast.Call) else []


def _apply(node: ast.AST, operation: Callable[..., Value], operands: list[Code]) -> Code:
    """Makes the code that evaluates the operands from left to right, and applies the operation to their values."""

    def run(scope: Scope) -> Value:
        try:
            values = []
            for operand in operands:
                values.append(operand(scope))
            return operation(*values)
        except Fault as fault:
            raise fault.passing(node, scope) from None

    return run


def _conjunction(operands: list[Code]) -> Code:
    def run(scope: Scope) -> bool:
        for operand in operands:  # noqa: SIM110  # `all` is slower, and would recurse through C.
            if not operand(scope):
                return False
        return True

    return run


def _disjunction(operands: list[Code]) -> Code:
    def run(scope: Scope) -> bool:
        for operand in operands:  # noqa: SIM110  # `any` is slower, and would recurse through C.
            if operand(scope):
                return True
        return False

    return run
