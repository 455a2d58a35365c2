"""Evaluates Python's expressions, and assigns to its targets."""

import ast
import builtins
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from hanoi_proofs.python import library, loops, operations, stacks, tables, texts
from hanoi_proofs.python.run import Run
from hanoi_proofs.python.terms import Number
from hanoi_proofs.python.values import (
    CONSTANTS,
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
    Value,
    described,
    is_fixed,
    is_listed,
    natively,
)

SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Eq: "==",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.In: "in",
}
_NEGATED: dict[type[ast.AST], str] = {ast.NotEq: "==", ast.IsNot: "is", ast.NotIn: "in"}
_MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
_A_TYPE = Library("a type")
Comprehension = ast.ListComp | ast.GeneratorExp | ast.DictComp


def outside_the_subset(node: ast.AST) -> Stop:
    text = ast.unparse(node).partition("\n")[0]
    return Stop(f"`{text if len(text) <= 60 else text[:57] + '...'}` is outside the subset that is read")


def checked_name(name: str) -> str:
    """Python gives names that begin with two underscores meanings of their own, and the runner has two names too."""
    if (name.startswith("__") and name != "__init__") or name.endswith("_under_check"):
        raise Stop(f"the name {name} is not read")
    return name


def _known(name: str, value: Value) -> Value:
    """Refuses even to copy a variable that has been lost, since it may not be bound at all."""
    if value is LOST:
        raise Stop(f"{name} changes in a way that cannot be followed")
    return value


def has_no_effect(*expressions: ast.expr) -> bool:
    simple = ast.Name | ast.Constant | ast.Attribute | ast.Subscript | ast.BinOp | ast.operator | ast.expr_context
    return all(isinstance(node, simple) for expression in expressions for node in ast.walk(expression))


class Expressions(ABC):
    def __init__(self, run: Run) -> None:
        self.run = run
        self.latest_call: ast.Call | None = None

    @abstractmethod
    def call(self, callee: Value, arguments: Sequence[Value], named: Mapping[str, Value]) -> Value: ...

    def holds(self, node: ast.expr, scope: Scope) -> bool:
        return operations.truth(self.run, self.evaluate(node, scope))

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        run = self.run
        run.count_step()
        match node:
            case ast.Constant(value=value) if type(value) in CONSTANTS:
                return natively(lambda: value)
            case ast.Constant(value=builtins.Ellipsis):
                return _A_TYPE
            case ast.Name(id=name):
                return self._load(name, scope)
            case ast.List(elts=[]):
                return stacks.empty_list(run, node.lineno, node.col_offset)
            case ast.List(elts=elements):
                return self._display(elements, scope, may_have_moves=True)
            case ast.Tuple(elts=elements):
                return tuple(self._display(elements, scope, may_have_moves=True))
            case ast.Set(elts=elements):
                return library.call(run, "set", [self._display(elements, scope)], {})
            case ast.Dict(keys=keys, values=values):
                return {
                    self._key(key, scope): self.evaluate(value, scope) for key, value in zip(keys, values, strict=True)
                }
            case ast.ListComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node, scope)
            case ast.JoinedStr(values=parts):
                return texts.joined([self.evaluate(part, scope) for part in parts])
            case ast.FormattedValue(value=value, conversion=conversion, format_spec=spec):
                if spec and not has_no_effect(*(x.value for x in ast.walk(spec) if isinstance(x, ast.FormattedValue))):
                    raise outside_the_subset(node)
                shown = self.evaluate(value, scope)
                letter = chr(conversion) if conversion > 0 else None
                return texts.formatted(shown, self.evaluate(spec, scope) if spec else "", letter)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return self.evaluate(body if self.holds(test, scope) else otherwise, scope)
            case ast.BoolOp(op=operator, values=[*operands, last]):
                for operand in operands:
                    result = self.evaluate(operand, scope)
                    if operations.truth(run, result) == isinstance(operator, ast.Or):
                        return result
                return self.evaluate(last, scope)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return not self.holds(operand, scope)
            case ast.UnaryOp(op=ast.USub() | ast.Invert() as operator, operand=operand):
                return self._negated(self.evaluate(operand, scope), isinstance(operator, ast.Invert))
            case ast.BinOp(left=left, op=operator, right=right) if type(operator) in SIGNS:
                pair = self.evaluate(left, scope), self.evaluate(right, scope)
                if isinstance(operator, ast.BitOr) and self._makes_a_type(*pair):
                    return _A_TYPE
                return operations.binary(run, SIGNS[type(operator)], *pair)
            case ast.Compare():
                return self._compare(node, scope)
            case ast.Subscript(value=value, slice=key):
                pair = self.evaluate(value, scope), self.evaluate(key, scope)
                return _A_TYPE if self._makes_a_type(*pair) else operations.item(run, *pair)
            case ast.Slice(lower=lower, upper=upper, step=step):
                return slice(*(part and self.evaluate(part, scope) for part in (lower, upper, step)))
            case ast.Attribute(value=value, attr=name):
                return self.attribute(self.evaluate(value, scope), name)
            case ast.Call(func=function, args=arguments, keywords=keywords) if all(x.arg for x in keywords):
                callee = self.evaluate(function, scope)
                if ast.Starred in map(type, arguments) and not has_no_effect(*(x.value for x in keywords)):
                    raise outside_the_subset(node)  # Python may unpack the starred argument after these.
                given = self._display(arguments, scope)
                named = {x.arg or "": self.evaluate(x.value, scope) for x in keywords}
                self.latest_call = node
                return self.call(callee, given, named)
        raise outside_the_subset(node)

    def _load(self, name: str, scope: Scope) -> Value:
        owner = scope.owner_of(checked_name(name))
        if name in owner.variables:
            return _known(name, owner.variables[name])
        if owner.parent is None and hasattr(builtins, name) and not name.startswith("_"):
            return Library(name)
        if owner.is_class:
            raise Stop(f"{name} is used in a class before the class sets it")
        raise Crash(f"NameError: the name {name!r} has no value here")

    def _display(self, elements: Sequence[ast.expr], scope: Scope, may_have_moves: bool = False) -> list[Value]:
        values: list[Value] = []
        for element in elements:
            if isinstance(element, ast.Starred):
                unpack = operations.collected if may_have_moves else operations.items
                self.run.append(values, list(unpack(self.run, self.evaluate(element.value, scope))))
            else:
                values.append(self.evaluate(element, scope))
        return values

    def _key(self, node: ast.expr | None, scope: Scope) -> Value:
        key = self.evaluate(node, scope) if node else LOST
        if not is_fixed(key):
            raise Stop("a dict is read only if its keys are constants")
        return key

    def _negated(self, value: Value, is_bitwise: bool) -> Value:
        if type(value) is float and not is_bitwise:
            return -value
        if type(value) is float:
            raise Crash("TypeError: bad operand type for unary ~")
        return operations.binary(self.run, "-", -1 if is_bitwise else 0, value)

    def _makes_a_type(self, first: Value, second: Value) -> bool:
        """As `list[int]` and `int | None` do. Real runs show that this raises no exception."""

        def is_type(value: Value) -> bool:
            if type(value) in (tuple, list):
                return all(map(is_type, value))
            return isinstance(value, Library | Class) or is_fixed(value)

        return isinstance(first, Library | Class) and is_type(second) and self.run.is_on_every_path

    def _compare(self, node: ast.Compare, scope: Scope) -> bool:
        if scope.parent is None and ast.unparse(node) in _MAIN_GUARDS:
            return False
        left = self.evaluate(node.left, scope)
        for operator, comparator in zip(node.ops, node.comparators, strict=True):
            right = self.evaluate(comparator, scope)
            is_negated = type(operator) in _NEGATED
            sign = _NEGATED[type(operator)] if is_negated else SIGNS[type(operator)]
            if operations.compare(self.run, sign, left, right) == is_negated:
                return False
            left = right
        return True

    def attribute(self, owner: Value, name: str) -> Value:
        checked_name(name)
        if isinstance(owner, Instance | Class) and name in owner.variables:
            return _known(name, owner.variables[name])
        if isinstance(owner, Instance) and name in owner.kind.variables:
            value = _known(name, owner.kind.variables[name])
            if isinstance(value, Library):
                raise Stop(f"{value.name} is not read as a method")
            return Method(value, owner) if isinstance(value, Function) and not value.is_static else value
        if isinstance(owner, Library) and (self.run.is_on_every_path or library.is_known(f"{owner.name}.{name}")):
            return Library(f"{owner.name}.{name}")
        if library.has_method(owner, name):
            return Method(name, owner)
        raise Stop(f".{name} is not read for {described(owner)}")

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(id=name):
                self.bind(name, value, scope)
            case ast.Tuple(elts=targets) | ast.List(elts=targets) if ast.Starred not in map(type, targets):
                values = list(islice(operations.items(self.run, value), len(targets) + 1))
                if len(values) != len(targets):
                    raise Crash("ValueError: there are too many or too few values to unpack")
                for part, item in zip(targets, values, strict=True):
                    self.assign(part, item, scope)
            case ast.Subscript(value=collection, slice=key):
                operations.set_item(self.run, self.evaluate(collection, scope), self.evaluate(key, scope), value)
            case ast.Attribute(value=owner, attr=name):
                self.set_attribute(self.evaluate(owner, scope), name, value)
            case _:
                raise outside_the_subset(target)

    def bind(self, name: str, value: Value, scope: Scope) -> None:
        self.run.store(scope.owner_of(checked_name(name)).variables, name, value)

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if not isinstance(owner, Instance | Class):
            raise Stop(f"setting .{name} is not read for {described(owner)}")
        self.run.store(owner.variables, checked_name(name), value)

    def _comprehension(self, node: Comprehension, outer: Scope) -> Value:
        clauses = node.generators
        if any(clause.is_async for clause in clauses):
            raise outside_the_subset(node)
        targets = [x for clause in clauses for x in ast.walk(clause.target) if isinstance(x, ast.Name)]
        scope = Scope(outer.enclosing(), frozenset(x.id for x in targets if isinstance(x.ctx, ast.Store)))
        first = self.evaluate(clauses[0].iter, outer)
        if isinstance(node, ast.DictComp):
            return self._dict(node, first, scope)
        is_a_copy = len(clauses) == 1 and not clauses[0].ifs and are_one_name(node.elt, clauses[0].target)
        if is_a_copy and isinstance(node, ast.ListComp):
            return operations.collected(self.run, first)

        def add_items(number: Number) -> bool:
            for _ in self._bindings(clauses, iter([number]), scope):
                self.run.append(scope.yielded, [self.evaluate(node.elt, scope)])
            return True

        def items_over_range() -> list[Value]:
            loops.over_range(self.run, node, scope, first, add_items)
            return scope.yielded

        if isinstance(first, Range):
            return items_over_range() if isinstance(node, ast.ListComp) else Generator(items_over_range)
        bindings = self._bindings(clauses, operations.items(self.run, first), scope)
        values = (self.evaluate(node.elt, scope) for _ in bindings)
        return list(values) if isinstance(node, ast.ListComp) else Lazy(values)

    def _bindings(self, clauses: Sequence[ast.comprehension], first: Iterator[Value], scope: Scope) -> Iterator[None]:
        """Stops once for each way to bind the variables of the clauses. `first` has the items of the first one."""
        clause, *later = clauses
        for item in first:
            self.assign(clause.target, item, scope)
            if not all(self.holds(condition, scope) for condition in clause.ifs):
                continue
            if later:
                yield from self._bindings(later, operations.items(self.run, self.evaluate(later[0].iter, scope)), scope)
            else:
                yield None

    def _dict(self, node: ast.DictComp, first: Value, scope: Scope) -> Value:
        *outer, last = node.generators
        result: dict[Value, Value] = {}
        for _ in self._bindings(outer, operations.items(self.run, first), scope) if outer else [None]:
            values = self.evaluate(last.iter, scope) if outer else first
            peg = stacks.peg_of(values)
            if peg is not None and not last.ifs:
                self.note_pegs(result, last.target, node.key, node.value, peg, scope)
                continue
            for _ in self._bindings([last], operations.items(self.run, values), scope):
                key = self._key(node.key, scope)
                if not is_listed(result):
                    raise outside_the_subset(node)
                result[key] = self.evaluate(node.value, scope)
        return result

    def note_pegs(self, table: Value, disk: ast.expr, key: ast.expr, label: ast.expr, peg: int, scope: Scope) -> None:
        """Runs `for disk in stack: table[key] = label`."""
        if not (isinstance(disk, ast.Name) and has_no_effect(key, label)):
            raise Stop("a loop over a stack is read only if it notes the peg of each disk")
        answered = self.run.answered
        self.assign(disk, tables.EACH_DISK, scope)
        pair = self.evaluate(key, scope), self.evaluate(label, scope)
        if self.run.answered > answered:
            raise Stop("a loop over a stack is read only if it treats all disks alike")
        tables.fill(self.run, table, *pair, peg)
        self.assign(disk, LOST, scope)


def are_one_name(first: ast.expr | None, second: ast.expr) -> bool:
    return isinstance(first, ast.Name) and isinstance(second, ast.Name) and first.id == second.id
