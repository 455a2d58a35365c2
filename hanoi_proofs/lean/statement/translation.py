"""Walks a claim's syntax tree, and gives each expression its Lean term and the condition under which it has a value.

The condition follows the short-circuiting of `and`, `or`, `if` and chained comparisons. For a loop it is stricter
than the evaluator: every item must have a value, even those after the one that settles an `all` or an `any`.
"""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from hanoi_proofs.claims.language import types
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import AnyComprehension, Comprehension, quoted_text, whole_literal
from hanoi_proofs.claims.language.types import BOOLEAN, NUMBER, STATE, ListOf, TupleOf, Type
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.lean import terms
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.statement import operators, roots, words
from hanoi_proofs.lean.statement.cycles import Cycle, cycle_of
from hanoi_proofs.lean.statement.evident import without_evident_parts
from hanoi_proofs.lean.statement.loops import Loop, collected, quantified
from hanoi_proofs.lean.statement.move_graph import MoveGraph
from hanoi_proofs.lean.statement.values import (
    Untranslatable,
    Value,
    as_data,
    as_list,
    both,
    common_type,
    components,
    converted,
    default_of,
    from_data,
    held_type,
    item_type_of,
    lean_type,
    list_of,
    provided,
    set_of,
    tuple_of,
)
from hanoi_proofs.lean.terms import FALSE, PEGS, TRUE, Call, Definition, Term, Variable, call, listed, numeral, replaced
from hanoi_proofs.notation.states import read_state

Scope = Mapping[str, Value]


@dataclass(eq=False)
class _Group:
    """Definitions that call each other, and for each the definition that says where it has a value."""

    values: list[Definition] = field(default_factory=list)
    conditions: list[Definition] = field(default_factory=list)


class Translator:
    """Translates one program. `definitions` gets each definition that is used, after those that it uses itself."""

    def __init__(self, program: Program) -> None:
        self.n = Variable("n", terms.NUMBER)
        self.definitions: list[Definition] = []
        self._program = program
        self._move_graph = MoveGraph(program.puzzle, self.definitions)
        self._translated: dict[tuple[Function, tuple[Type, ...]], tuple[Definition, Value]] = {}
        self._unfinished: dict[Cycle, _Group] = {}

    def value(self, node: ast.expr, scope: Scope) -> Value:
        """Raises `Declined` for the first part that has no translation."""
        found = self._value_or_surd(node, scope)
        if roots.has_root(found):
            raise Declined(f"{self._program.spans[node].place} {roots.ONLY_IN_EQUATIONS}")
        return found

    def _value_or_surd(self, node: ast.expr, scope: Scope) -> Value:
        """As `value`, for the places where a number may have a square root."""
        place = self._program.spans[node].place
        try:
            found = self._value(node, scope)
        except Untranslatable as reason:
            raise Declined(f"{place} {reason}") from None
        if found.type is types.NOTHING:
            raise Declined(f"{place} is an item of a list that is always empty")
        if isinstance(found.term, Call):
            return replace(found, term=replace(found.term, origin=place))
        return found

    def _values(self, nodes: Sequence[ast.expr], scope: Scope) -> list[Value]:
        return [self.value(node, scope) for node in nodes]

    def _value(self, node: ast.expr, scope: Scope) -> Value:
        match node:
            case ast.Constant(bool(truth)):
                return Value(TRUE if truth else FALSE, BOOLEAN)
            case ast.Constant(int() | Fraction() as number):
                return Value(numeral(number), NUMBER)
            case ast.Name() | ast.Call() if node in self._program.names:
                return self._application(node, getattr(node, "args", []), scope)
            case ast.Name(name):
                return scope[name]
            case ast.UnaryOp(operator, operand):
                return _unary(operator, self._value_or_surd(operand, scope))
            case ast.BinOp(left, operator, right):
                operands = [self._value_or_surd(part, scope) for part in (left, right)]
                operation = roots.binary_operation if roots.has_root(*operands) else operators.binary_operation
                return _after(operands, operation(operator, *operands))
            case ast.BoolOp(operator, parts):
                return _short_circuit("∧" if isinstance(operator, ast.And) else "∨", self._values(parts, scope))
            case ast.Compare():
                return self._comparisons(node, scope)
            case ast.IfExp(test, yes, no):
                condition = self.value(test, scope)
                branches = [self._value_or_surd(part, scope) for part in (yes, no)]
                return _choice(condition, *roots.in_one_field(*branches))
            case ast.List(items):
                return list_of(self._values(items, scope))
            case ast.Tuple(items):
                return tuple_of(self._values(items, scope))
            case ast.Set(items):
                return set_of(list_of(self._values(items, scope)))
            case ast.GeneratorExp() | ast.ListComp():
                return collected(*self._comprehension(node, scope))
            case ast.SetComp():
                return set_of(collected(*self._comprehension(node, scope)))
            case ast.Subscript():
                return self._subscript(node, scope)
            case ast.Attribute(owner, "states"):
                return replace(self.value(owner, scope), type=ListOf(STATE))
            case ast.Attribute(owner, name):
                move = self.value(owner, scope)
                return Value(call(name, move.term), types.ATTRIBUTES[name][1], move.needs)
        raise Untranslatable("has no translation into Lean")

    def _comparisons(self, node: ast.Compare, scope: Scope) -> Value:
        operands = [self._value_or_surd(part, scope) for part in (node.left, *node.comparators)]
        links = []
        for operator, left, right in zip(node.ops, operands, operands[1:], strict=False):
            comparison = roots.comparison if roots.has_root(left, right) else operators.comparison
            links.append(_after([left, right], comparison(operator, left, right)))
        return _short_circuit("∧", links)

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Value:
        operands = [self.value(node.value, scope)]

        def position(part: ast.expr) -> int | Term:
            literal = whole_literal(part)
            if literal is not None:
                return literal
            operands.append(self.value(part, scope))
            return operands[-1].term

        if isinstance(node.slice, ast.Slice):
            parts = (node.slice.lower, node.slice.upper, node.slice.step)
            ends = [None if part is None else position(part) for part in parts]
            return _after(operands, operators.sliced(operands[0], *ends))
        return _after(operands, operators.indexed(operands[0], position(node.slice)))

    def _application(self, node: ast.expr, arguments: list[ast.expr], scope: Scope) -> Value:
        meant = self._program.names[node]
        if isinstance(meant, Function):
            return self._use(meant, self._values(arguments, scope))
        if arguments and isinstance(arguments[0], Comprehension) and meant.name in ("all", "any", "sum", "mean"):
            return self._aggregate(meant, arguments[0], scope)
        text = quoted_text(arguments[0]) if arguments else None
        if text is not None:
            return self._written(meant, text)
        values = self._values(arguments, scope)
        return _after(values, self._move_graph.word(meant.name, words.meaning(meant.name, values, self.n)))

    def _written(self, word: Word, text: str) -> Value:
        if word.name != "state":
            raise Untranslatable("runs a solver, whose code Lean does not see")
        state = read_state(text, self._program.puzzle)
        pegs = [PEGS[state.peg_of(disk)] for disk in range(1, state.size + 1)]
        return Value(listed(pegs, terms.PEG), STATE)

    def _aggregate(self, word: Word, node: Comprehension, scope: Scope) -> Value:
        """Translates `all`, `any`, `sum` or `mean` together with its loops, so the statement reads like the claim."""
        loops, element = self._comprehension(node, scope)
        if word.name in ("all", "any"):
            return quantified("∀" if word.name == "all" else "∃", loops, element)
        summands = collected(loops, words.counted(element) if element.type is BOOLEAN else element)
        return _after([summands], words.meaning(word.name, [summands], self.n))

    def _comprehension(self, node: AnyComprehension, scope: Scope) -> tuple[list[Loop], Value]:
        """The loops, from the outermost in, and the element."""
        inner = dict(scope)
        loops = []
        for clause in node.generators:
            items = as_list(self.value(clause.iter, inner))
            subject = item_type_of(items)
            name = clause.target.id if isinstance(clause.target, ast.Name) else "entry"
            loop = Loop(items, Variable(name, lean_type(subject)))
            _bind(clause.target, from_data(loop.variable, subject), loop, inner)
            if clause.ifs:
                loop.condition = _short_circuit("∧", self._values(clause.ifs, inner))
            loops.append(loop)
        return loops, self.value(node.elt, inner)

    def _use(self, function: Function, arguments: list[Value]) -> Value:
        definition, body = self._definition(function, tuple(argument.type for argument in arguments))
        data = [as_data(argument) for argument in arguments]
        if function in self._program.per_n:
            data.insert(0, self.n)
        needs = replaced(body.needs, dict(zip(definition.parameters, data, strict=True)))
        result = Call(definition, tuple(data), body.term.type)
        term = from_data(result, body.type).term if definition.descent else result
        return _after(arguments, Value(term, body.type, needs))

    def _definition(self, function: Function, subjects: tuple[Type, ...]) -> tuple[Definition, Value]:
        """Translates a definition, once for each list of argument types, since parameters have no declared types."""
        if (function, subjects) in self._translated:
            return self._translated[function, subjects]
        parameters = [self.n] if function in self._program.per_n else []
        scope = {}
        for name, subject in zip(function.parameters or (), subjects, strict=True):
            parameters.append(Variable(name, lean_type(subject)))
            scope[name] = from_data(parameters[-1], subject)
        cycle = cycle_of(function, self._program)
        if cycle:
            self._translate_recursive(function, subjects, tuple(parameters), scope, cycle)
        else:
            body = self._value_or_surd(function.body, scope)
            self.definitions.append(Definition(function.name, tuple(parameters), body.term))
            self._translated[function, subjects] = self.definitions[-1], body
        return self._translated[function, subjects]

    def _translate_recursive(
        self,
        function: Function,
        subjects: tuple[Type, ...],
        parameters: tuple[Variable, ...],
        scope: Scope,
        cycle: Cycle,
    ) -> None:
        """Translates a recursive definition into two: one for its value, and one for whether it has a value."""
        result_type = types.join(*self._program.result_types[function])
        if result_type is None or result_type is types.NOTHING:
            raise Untranslatable("calls a recursive definition that does not give values of one type")
        result_type = held_type(result_type)
        is_the_first = cycle not in self._unfinished
        group = self._unfinished.setdefault(cycle, _Group())
        descent = cycle.descent(function, scope, (group, "values"))
        default = default_of(lean_type(result_type))
        definition = Definition(function.name, parameters, default, descent)
        its_descent = replace(descent, group=(group, "conditions"))
        has_value = Definition(f"{function.name}_has_value", parameters, call("false"), its_descent)
        group.values.append(definition)
        group.conditions.append(has_value)
        needs = from_data(Call(has_value, parameters, terms.BOOL), BOOLEAN).term
        self._translated[function, subjects] = definition, Value(default, result_type, needs)

        body = converted(self.value(function.body, scope), result_type)
        is_too_small = call("<", descent.size, numeral(descent.lowest))
        definition.body = call("if", is_too_small, default, as_data(body))
        own_needs = call("decide", without_evident_parts(body.needs, self.n))
        has_value.body = call("if", is_too_small, call("false"), own_needs)
        if is_the_first:
            del self._unfinished[cycle]
            self.definitions += group.values + group.conditions


def _after(operands: Sequence[Value], result: Value) -> Value:
    """The result of an operation, which has a value only if its operands have."""
    return replace(result, needs=both(*[operand.needs for operand in operands], result.needs))


def _unary(operator: ast.unaryop, operand: Value) -> Value:
    match operator, operand.term:
        case ast.Not(), _:
            return replace(operand, term=call("¬", operand.term))
        case ast.USub(), terms.Numeral(value) if value > 0 and value.denominator == 1:
            return replace(operand, term=numeral(-value))
        case ast.USub(), _:
            return replace(operand, term=call("negative", operand.term))
    return operand


def _short_circuit(connective: str, operands: Sequence[Value]) -> Value:
    """Joins conditions with `∧` or `∨`. Each needs a value only where those before it have not settled the result."""
    result = operands[-1]
    for operand in reversed(operands[:-1]):
        goes_on = operand.term if connective == "∧" else call("¬", operand.term)
        needs = both(operand.needs, provided(goes_on, result.needs))
        result = Value(call(connective, operand.term, result.term), BOOLEAN, needs)
    return result


def _choice(test: Value, yes: Value, no: Value) -> Value:
    joined = common_type([yes.type, no.type])
    term = call("if", test.term, converted(yes, joined).term, converted(no, joined).term)
    needs = both(test.needs, provided(test.term, yes.needs), provided(call("¬", test.term), no.needs))
    return Value(term, joined, needs)


def _bind(target: ast.expr, value: Value, loop: Loop, scope: dict[str, Value]) -> None:
    """Gives the variables after `for` their values, and notes in the loop how they are unpacked."""
    if isinstance(target, ast.Name):
        if as_data(value) == loop.variable:
            scope[target.id] = value
            return
        variable = Variable(target.id, lean_type(value.type))
        loop.unpacked.append((variable, as_data(value)))
        scope[target.id] = from_data(variable, value.type)
        return
    assert isinstance(target, ast.Tuple | ast.List)
    if isinstance(value.type, TupleOf):
        parts = components(value)
    else:
        parts = [operators.indexed(value, position) for position in range(len(target.elts))]
        length = call("len", as_list(value).term)
        loop.can_unpack = both(loop.can_unpack, call("=", length, numeral(len(parts))))
    for part_of_target, part in zip(target.elts, parts, strict=True):
        _bind(part_of_target, replace(part, needs=TRUE), loop, scope)
