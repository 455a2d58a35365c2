"""Runs Python's statements and calls."""

import ast
import builtins
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from hanoi_proofs.python import library, loops, operations, recursion, stacks, texts
from hanoi_proofs.python.expressions import (
    SIGNS,
    Expressions,
    are_one_name,
    checked_name,
    has_no_effect,
    outside_the_subset,
)
from hanoi_proofs.python.run import Restart, Run, learn
from hanoi_proofs.python.snapshot import all_that_is_read
from hanoi_proofs.python.source import Source, signature_of
from hanoi_proofs.python.values import (
    LOST,
    Class,
    Crash,
    Function,
    Generator,
    Instance,
    Lazy,
    Library,
    Method,
    Range,
    Scope,
    Stop,
    Unwound,
    Value,
    described,
    is_listed,
    is_same,
    natively,
)

_DEEPEST = 40
_NEVER_CALLED = ("__str__", "__repr__")  # An object is never read as text, so a class may have these.
_NOTES = ("__all__", "__author__", "__version__")


@dataclass
class _Return(Exception):
    value: Value


class _Break(Exception):
    pass


class _Continue(Exception):
    pass


class Interpreter(Expressions):
    def __init__(self, run: Run, source: Source, call: ast.expr) -> None:
        super().__init__(run)
        self._parts_of_the_call = set(ast.walk(call))
        self._source = source
        self._active: list[tuple[Function, Mapping[str, Value]]] = []
        # By `id`: the lists that the user's call passes to functions, each with the length that it had.
        self.given_lists: dict[int, tuple[list[Value], int]] = {}

    def execute(self, statements: Sequence[ast.stmt], scope: Scope) -> None:
        for statement in statements:
            self.run.count_step()
            self.run.place = statement.lineno
            self._execute(statement, scope)

    def _execute(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Pass() | ast.Global() | ast.Nonlocal() if not scope.is_class or isinstance(node, ast.Pass):
                pass
            case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
                item = self.evaluate(value, scope)
                items = operations.collected(self.run, item.generator) if isinstance(item, Unwound) else [item]
                self._yield(items, scope)
            case ast.Expr(value=ast.YieldFrom(value=value)):
                self._yield_each(self.evaluate(value, scope), scope)
            case ast.Expr(value=value):
                self.evaluate(value, scope)
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in _NOTES and scope.parent is None:
                self.evaluate(value, scope)
            case ast.Assign(targets=targets, value=value):
                result = self.evaluate(value, scope)
                for target in targets:
                    self.assign(target, result, scope)
            case ast.AnnAssign(target=target, annotation=annotation, value=ast.expr() as value):
                self.assign(target, self.evaluate(value, scope), scope)
                if scope.parent is None or scope.is_class:
                    self._annotate([annotation], scope)
            case ast.AugAssign(op=operator) if type(operator) in SIGNS:
                self._augment(node, scope)
            case ast.Return(value=returned):
                raise _Return(returned and self.evaluate(returned, scope))
            case ast.If(test=test, body=body, orelse=otherwise):
                self.execute(body if self.holds(test, scope) else otherwise, scope)
            case ast.For(orelse=[]):
                self._for(node, scope)
            case ast.While(orelse=[]):
                self._while(node, scope)
            case ast.Break():
                raise _Break
            case ast.Continue():
                raise _Continue
            case ast.Assert(test=test):
                if not self.holds(test, scope):
                    raise Crash("AssertionError")
            case ast.Raise(exc=ast.Call(func=kind) | (ast.Name() as kind)):
                raised = self.evaluate(kind, scope)
                error = getattr(builtins, raised.name, None) if isinstance(raised, Library) else None
                is_an_error = isinstance(error, type) and issubclass(error, Exception)
                raise Crash(raised.name) if is_an_error else outside_the_subset(node)
            case ast.Try(body=body, orelse=otherwise, finalbody=[]):
                self.run.exploration.is_exact = False  # An exception ends the path, although it may be caught.
                with self.run.unseen_by_runs():
                    self.execute(body, scope)
                self.execute(otherwise, scope)
            case ast.FunctionDef() if not getattr(node, "type_params", None):
                self._define(node, scope)
            case ast.ClassDef(keywords=[], decorator_list=[]) if not getattr(node, "type_params", None):
                self._define_class(node, scope)
            case ast.Import(names=aliases):
                for alias in aliases:
                    name = alias.name if alias.asname else alias.name.partition(".")[0]
                    self._import(alias.name, None, scope)
                    self.bind(alias.asname or name, Library(name), scope)
            case ast.ImportFrom(module=str() as module, names=aliases, level=0) if aliases[0].name != "*":
                for alias in aliases:
                    self._import(module, alias.name, scope)
                    self.bind(alias.asname or alias.name, Library(f"{module}.{alias.name}"), scope)
            case _:
                raise outside_the_subset(node)

    def _yield_each(self, source: Value, scope: Scope) -> None:
        """An iterator may change an item that it has given, so each is yielded before the next is asked for."""
        if isinstance(source, Lazy):
            for item in operations.items(self.run, source):
                self._yield([item], scope)
        else:
            self._yield(operations.collected(self.run, source), scope)

    def _yield(self, values: list[Value], scope: Scope) -> None:
        texts.entries_of(self.run, values)  # This freezes them, since they may be written down at once or later.
        self.run.append(scope.yielded, values)

    def _annotate(self, annotations: Sequence[ast.expr | None], scope: Scope) -> None:
        for annotation in annotations:
            if annotation and self._source.evaluates_annotations:
                self.evaluate(annotation, scope)

    def _import(self, module: str, member: str | None, scope: Scope) -> None:
        name = f"{module}.{member}" if member else module
        package, *parts = name.split(".")
        if package not in sys.stdlib_module_names or package in self._source.neighbours:
            raise Stop(f"the module {package} is not read: only one file is, with the standard library")
        hidden = sorted(sys.stdlib_module_names.intersection(self._source.neighbours))
        if hidden and not library.is_known(package):
            raise Stop(f"the module {package} may import your file {hidden[0]} in place of Python's own: rename it")
        for part in parts:
            checked_name(part)  # A module named __main__ runs a program, which may end the loading of the file.
        surely_exists = module == package and library.is_known(name)
        if not (surely_exists or (scope.parent is None and self.run.is_on_every_path)):
            raise Stop(f"{name} is read only if it is imported at the top of the file, outside any try")

    def _augment(self, node: ast.AugAssign, scope: Scope) -> None:
        match node.target:
            case ast.Name(id=name):
                before = self.evaluate(node.target, scope)
                store = partial(self.bind, name, scope=scope)
            case ast.Attribute(value=value, attr=name):
                owner = self.evaluate(value, scope)
                before = self.attribute(owner, name)
                store = partial(self.set_attribute, owner, name)
            case ast.Subscript(value=value, slice=index):
                owner = self.evaluate(value, scope)
                key = self.evaluate(index, scope)
                before = operations.item(self.run, owner, key)
                store = partial(operations.set_item, self.run, owner, key)
        operand = self.evaluate(node.value, scope)
        if type(before) is list and isinstance(node.op, ast.Add):
            operations.extend(self.run, before, operand)
            store(before)
        elif type(before) in (list, dict, set):
            raise outside_the_subset(node)
        else:
            store(operations.binary(self.run, SIGNS[type(node.op)], before, operand))

    def _goes_on(self, body: Sequence[ast.stmt], scope: Scope) -> bool:
        """Runs the body of a loop, and says whether the loop goes on."""
        try:
            self.execute(body, scope)
        except _Break:
            return False
        except _Continue:
            pass
        return True

    def _while(self, node: ast.While, scope: Scope) -> None:
        def one_round() -> bool:
            self.run.place = node.lineno
            return self.holds(node.test, scope) and self._goes_on(node.body, scope)

        if node in self.run.guesses.open_loops:
            loops.repeat(self.run, node, scope, one_round)
            return
        answered = self.run.answered
        while one_round():
            if self.run.answered > answered:
                learn(self.run.guesses.open_loops, node)

    def _for(self, node: ast.For, scope: Scope) -> None:
        def one_round(item: Value) -> bool:
            self.assign(node.target, item, scope)
            return self._goes_on(node.body, scope)

        values = self.evaluate(node.iter, scope)
        if not is_listed(values) and self._has_run_at_one_go(node, values, scope):
            self.assign(node.target, LOST, scope)
        elif isinstance(values, Range):
            loops.over_range(self.run, node, scope, values, one_round)
        else:
            for item in operations.items(self.run, values):
                if not one_round(item):
                    break

    def _has_run_at_one_go(self, node: ast.For, values: Value, scope: Scope) -> bool:
        """Runs a loop that only yields or appends each item, or that notes the peg of each disk on a stack."""

        def is_fixed_place(place: ast.expr) -> bool:
            names = [part for part in ast.walk(place) if isinstance(part, ast.Name)]
            return has_no_effect(place) and not any(are_one_name(name, node.target) for name in names)

        peg = stacks.peg_of(values)
        match node.body:
            case [ast.Expr(value=ast.Yield(value=item))] if are_one_name(item, node.target):
                self._yield_each(values, scope)
            case [ast.Expr(value=ast.Call(func=ast.Attribute(value=place, attr="append"), args=[item], keywords=[]))]:
                is_a_copy = are_one_name(item, node.target) and is_fixed_place(place)
                if not (is_a_copy and type(values) in (list, tuple, Range)):
                    return False
                target = self.evaluate(place, scope)
                if type(target) is not list or target is values:
                    return False
                operations.extend(self.run, target, values)
                self.evaluate(place, scope)  # This stops if the place depends on the list that has grown.
            case [ast.Assign(targets=[ast.Subscript(value=place, slice=key)], value=label)] if peg is not None:
                if not is_fixed_place(place):
                    return False
                self.note_pegs(self.evaluate(place, scope), node.target, key, label, peg, scope)
            case _:
                return False
        return True

    def _define(self, node: ast.FunctionDef, scope: Scope) -> None:
        decorators = [self.evaluate(decorator, scope) for decorator in node.decorator_list]
        parameters = node.args
        positional = [*parameters.posonlyargs, *parameters.args]
        with_defaults = positional[len(positional) - len(parameters.defaults) :]
        pairs = zip(
            [*with_defaults, *parameters.kwonlyargs], [*parameters.defaults, *parameters.kw_defaults], strict=True
        )
        defaults = tuple((parameter.arg, self.evaluate(default, scope)) for parameter, default in pairs if default)
        every = [part for part in ast.iter_child_nodes(parameters) if isinstance(part, ast.arg)]
        self._annotate([*(parameter.annotation for parameter in every), node.returns], scope)
        for parameter in every:
            checked_name(parameter.arg)
        function = Function(node, scope.enclosing(), defaults)
        for decorator in reversed(decorators):
            function = self.call(decorator, [function], {})
        if not (scope.is_class and node.name in _NEVER_CALLED):
            self.bind(node.name, function, scope)

    def _define_class(self, node: ast.ClassDef, scope: Scope) -> None:
        if [self.evaluate(base, scope) for base in node.bases] not in ([], [Library("object")]):
            raise Stop("a class with a base class is not read")
        inner = self._source.scope_of(node, scope.enclosing())
        for statement in node.body:
            if not isinstance(statement, ast.FunctionDef | ast.Assign | ast.AnnAssign | ast.Expr | ast.Pass):
                raise outside_the_subset(statement)
        self.execute(node.body, inner)
        self.bind(node.name, Class(inner.variables), scope)

    def call(self, callee: Value, arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
        match callee:
            case Function():
                return self._call_function(callee, arguments, named)
            case Method(function=str() as name, owner=owner):
                return library.call_method(self.run, owner, name, arguments, named)
            case Method(function=function, owner=owner):
                return self.call(function, [owner, *arguments], named)
            case Library(name=name):
                return library.call(self.run, name, arguments, named)
            case Class(variables=variables) if "__init__" in variables or not (arguments or named):
                instance = Instance(callee)
                if (
                    "__init__" in variables
                    and self.call(self.attribute(instance, "__init__"), arguments, named) is not None
                ):
                    raise Stop("__init__ must return None")
                return instance
        raise Stop(f"a call of {described(callee)} is not read")

    def _call_function(self, function: Function, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
        bound = natively(signature_of(function.node, dict(function.defaults)).bind, *given, **named)
        bound.apply_defaults()
        arguments = dict(bound.arguments)
        if not self._active and self.latest_call in self._parts_of_the_call:
            for value in (*arguments.values(), *given, *named.values()):
                if type(value) is list:
                    self.given_lists.setdefault(id(value), (value, len(value)))
        is_generator = function.node in self._source.generators
        if function.is_cached and is_generator:
            raise Stop("a cached generator is empty the second time")
        if function.is_cached:
            return recursion.cached(
                self.run, function, arguments, partial(self._enter, function), self._source.outer_names
            )
        if is_generator:
            state = partial(all_that_is_read, self.run, {(): (function, arguments)}, self._source.outer_names)
            generator = Generator(partial(self._enter, function, arguments), state)
            return Unwound(generator) if self._source.is_unwound else generator
        return self._enter(function, arguments)

    def _enter(self, function: Function, arguments: Mapping[str, Value]) -> Value:
        """Cuts a recursion on a size that depends on a symbol. Any other call is run in place."""
        sizes = self.run.guesses.sizes
        if function.node not in sizes:
            earlier = [given for caller, given in self._active if caller.node is function.node]
            for name, value in arguments.items():
                if earlier and recursion.is_size(value) and not is_same(value, earlier[-1][name]):
                    sizes[function.node] = name
                    raise Restart
        elif recursion.is_size(arguments[sizes[function.node]]):
            return recursion.call(self.run, function, arguments, partial(self._run_cut, function))
        return self._run_body(function, arguments)

    def _run_cut(self, function: Function, arguments: Mapping[str, Value]) -> Value:
        self._active = []
        return self._run_body(function, arguments)

    def _run_body(self, function: Function, arguments: Mapping[str, Value]) -> Value:
        if len(self._active) >= _DEEPEST:
            raise Stop(f"calls nest more than {_DEEPEST} deep, and no argument is seen to go down from n")
        scope = self._source.scope_of(function.node, function.scope)
        scope.variables.update(arguments)
        place = self.run.place
        self._active.append((function, arguments))
        result = None
        try:
            self.execute(function.node.body, scope)
        except _Return as returned:
            result = returned.value
        self._active.pop()
        if self._active or not self.run.cut:
            self.run.place = place
        return scope.yielded if function.node in self._source.generators else result
