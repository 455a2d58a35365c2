"""The type checker. It also rejects every piece of Python that is not part of the language."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from hanoi_proofs.claims.language.names import Function, Names
from hanoi_proofs.claims.language.signatures import Misfit
from hanoi_proofs.claims.language.syntax import AnyComprehension, Spans, quoted_text, whole_literal
from hanoi_proofs.claims.language.types import (
    ATTRIBUTES,
    BOOLEAN,
    NOTHING,
    NUMBER,
    PEG,
    STATE,
    TEXT,
    ListOf,
    SetOf,
    TupleOf,
    Type,
    describe,
    is_ordered,
    item_of,
    join,
    parts,
)
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning.operations import BINARY, COMPARISONS, UNARY
from hanoi_proofs.claims.source import Span, SpecError, closest, on_one_line
from hanoi_proofs.notation.states import NotationError
from hanoi_proofs.puzzle import Puzzle

Variables = dict[str, Type]
_Use = tuple[Function, tuple[Type, ...]]
_MOST_STEPS = 3_000_000
_MOST_USES = 200
_LARGEST_TYPE = 1_000
_CONNECTIVES: dict[type[ast.operator], tuple[str, str]] = {ast.BitAnd: ("&", "and"), ast.BitOr: ("|", "or")}
_HINTS: dict[tuple[Type, Type], str] = {  # By the type that was found and the type that is needed.
    (NUMBER, BOOLEAN): "compare it, as in x != 0",
    (BOOLEAN, NUMBER): "write (1 if ... else 0)",
    (SetOf(NUMBER), NUMBER): "{ } makes a set; brackets are ( )",
}


class TypeChecker:
    """Parameters have no declared types, so a function is checked for each list of types that it is used with.

    Its result starts as `NOTHING`, and its callers are checked again whenever that grows.
    """

    def __init__(self, puzzle: Puzzle, names: Names, spans: Spans) -> None:
        self._puzzle, self._names, self._spans = puzzle, names, spans
        self._results: dict[Function, dict[tuple[Type, ...], Type]] = defaultdict(dict)
        self._callers: dict[_Use, dict[_Use, None]] = defaultdict(dict)
        self._callees: dict[_Use, set[_Use]] = {}  # As of the last check of each use.
        self._pending: dict[_Use, None] = {}
        self._current: _Use | None = None
        self._steps = 0

    def check(self, tree: ast.expr, functions: Iterable[Function]) -> tuple[Type, dict[Function, set[Type]]]:
        """The type of the tree, and the types of the results of each definition that it calls."""
        claim = Function("", None, tree, self._spans[tree])
        for function in (claim, *functions):
            self._result(function, (NOTHING,) * len(function.parameters or ()))
        while self._pending:
            function, arguments = self._current = self._pending.popitem()[0]
            self._callees[self._current] = set()
            found = self._type(function.body, dict(zip(function.parameters or (), arguments, strict=True)))
            earlier = self._results[function][arguments]
            result = self._alike(function.body, earlier, found, "the results of this definition")
            if result != earlier:
                self._results[function][arguments] = result
                self._pending |= self._callers[function, arguments]
        return self._results[claim][()], self._result_types((claim, ()))

    def _result_types(self, claim: _Use) -> dict[Function, set[Type]]:
        """The types that each definition gives in the calls that the claim may make."""
        types: dict[Function, set[Type]] = defaultdict(set)
        seen, pending = {claim}, [claim]
        while pending:
            for function, arguments in self._callees[pending.pop()] - seen:
                seen.add((function, arguments))
                if NOTHING not in arguments:  # Otherwise an argument has no value, and the call is never made.
                    types[function].add(self._results[function][arguments])
                    pending.append((function, arguments))
        return types

    def _result(self, function: Function, arguments: tuple[Type, ...]) -> Type:
        results = self._results[function]
        if arguments not in results:
            if len(results) == _MOST_USES:
                raise function.head.error(f"'{function.name}' is called with ever more kinds of argument")
            results[arguments] = NOTHING
            self._pending[function, arguments] = None
        if self._current:
            self._callers[function, arguments][self._current] = None
            self._callees[self._current].add((function, arguments))
        return results[arguments]

    def _type(self, node: ast.expr, variables: Variables) -> Type:
        found = self._infer(node, variables)
        pieces = [found]
        for piece in pieces:
            pieces += parts(piece)
            if len(pieces) > _LARGEST_TYPE:
                raise self._error(node, "this tuple or list has too many levels or parts", "use a flat list")
        self._steps += len(pieces)
        if self._steps > _MOST_STEPS:
            raise self._error(node, "the definitions are too intricate to check")
        return found

    def _infer(self, node: ast.expr, variables: Variables) -> Type:
        match node:
            case ast.Constant(bool()):
                return BOOLEAN
            case ast.Constant(str()):
                hint = 'a peg is written without quotes, and a state as state("...")'
                raise self._error(node, "text in quotes has no meaning here", hint)
            case ast.Constant(value) if value is not None:
                return NUMBER
            case ast.Name() | ast.Call(ast.Name(), _, []) if node in self._names:
                return self._application(node, getattr(node, "args", []), variables)
            case ast.Name(name):
                return variables[name]
            case ast.UnaryOp(operator, operand) if type(operator) in UNARY:
                return self._expect(operand, BOOLEAN if isinstance(operator, ast.Not) else NUMBER, variables)
            case ast.BinOp(_, operator, _) if type(operator) in BINARY:
                return self._arithmetic(node, variables)
            case ast.BoolOp(_, operands):
                for operand in operands:
                    self._expect(operand, BOOLEAN, variables)
                return BOOLEAN
            case ast.Compare():
                return self._comparison(node, variables)
            case ast.IfExp(condition, then, otherwise):
                self._expect(condition, BOOLEAN, variables)
                return self._alike(node, self._type(then, variables), self._type(otherwise, variables), "the branches")
            case ast.Tuple(items):
                return TupleOf(tuple(self._type(item, variables) for item in items))
            case ast.List(items):
                return ListOf(self._common(items, variables, "the items of a list"))
            case ast.Set(items):
                return SetOf(self._common(items, variables, "the items of a set"))
            case ast.Dict():
                hint = 'the empty set is set([]), and a state is written inside state("...")'
                raise self._error(node, "there are no dictionaries", hint)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() if not any(x.is_async for x in node.generators):
                return self._comprehension(node, variables)
            case ast.Subscript():
                return self._subscript(node, variables)
            case ast.Attribute(owner, name):
                if name not in ATTRIBUTES:
                    word = closest(name, ATTRIBUTES)
                    hint = "a path has .states; a move has .disk, .source and .target"
                    instead = word and self._spans[node].text.removesuffix(name) + word
                    raise self._spans[node].error(f"unknown attribute '{name}'", hint, instead)
                self._expect(owner, ATTRIBUTES[name][0], variables)
                return ATTRIBUTES[name][1]
            case ast.Call(ast.Attribute(_, name)):
                hint = "count with sum(x == y for x in xs); the vocabulary has the other words"
                raise self._error(node, f"the language of claims has no methods, such as .{name}(...)", hint)
        raise self._error(node, "this is not part of the language of claims")

    def _common(self, items: list[ast.expr], variables: Variables, what: str) -> Type:
        common: Type = NOTHING
        for item in items:
            common = self._alike(item, common, self._type(item, variables), what)
        return common

    def _application(self, node: ast.expr, arguments: list[ast.expr], variables: Variables) -> Type:
        meant = self._names[node]
        if isinstance(meant, Function):
            if len(arguments) != len(meant.parameters or ()):
                raise self._error(node, f"wrong number of arguments for {meant.head.text}")
            return self._result(meant, tuple(self._type(argument, variables) for argument in arguments))
        if not callable(meant.typing):
            return meant.typing
        types = [self._argument(meant, i, argument, variables) for i, argument in enumerate(arguments)]
        try:
            return meant.typing(types)
        except Misfit as misfit:
            hint = f"write {meant.usage}"
            if misfit.position is None:
                raise self._error(node, f"wrong number of arguments for '{meant.name}'", hint) from None
            if (misfit.wanted, types[misfit.position]) == (describe(STATE), PEG):
                hint = f"all disks on that peg are tower({self._spans[arguments[misfit.position]].text})"
            message = f"'{meant.name}' needs {misfit.wanted} here, not {describe(types[misfit.position])}"
            raise self._error(arguments[misfit.position], message, hint) from None

    def _argument(self, word: Word, position: int, node: ast.expr, variables: Variables) -> Type:
        if not word.reads or position > 0 or (text := quoted_text(node)) is None:
            return self._type(node, variables)
        self._steps += len(text)
        try:
            word.reads(text, self._puzzle)
        except NotationError as error:
            source, inside = self._spans[node].source, self._spans[node].start + 1
            hint = f"did you mean '{error.instead}'?" if error.instead else ""
            raise Span(source, inside + error.start, inside + error.end).error(
                str(error), hint, error.instead
            ) from None
        return TEXT

    def _arithmetic(self, node: ast.BinOp, variables: Variables) -> Type:
        left, right = self._type(node.left, variables), self._type(node.right, variables)
        has_set = isinstance(left, SetOf) or isinstance(right, SetOf)
        if isinstance(node.op, ast.Sub | ast.BitAnd | ast.BitOr):
            if has_set and NUMBER not in (left, right):
                return self._alike(node, left, right, "the two sides")
            if left is right is NOTHING:
                return NOTHING  # They may yet turn out to be numbers or sets.
        if type(node.op) in _CONNECTIVES and (odd := [x for x in (left, right) if x not in (NUMBER, NOTHING)]):
            symbol, connective = _CONNECTIVES[type(node.op)]
            message = f"'{symbol}' needs two whole numbers or two sets, not {describe(odd[0])}"
            raise self._error(node, message, f"to join conditions, write '{connective}'")
        if isinstance(node.op, ast.Add) and has_set and NUMBER not in (left, right):
            raise self._error(node, "sets cannot be added", "their union is x | y")
        if isinstance(node.op, ast.Add) and item_of(left) and item_of(right):
            item = self._alike(node, self._item(node.left, left), self._item(node.right, right), "the items")
            return NOTHING if left is right is NOTHING else ListOf(item)
        self._require(node.left, left, NUMBER)
        return self._require(node.right, right, NUMBER)

    def _require_no_joined_comparisons(self, node: ast.Compare) -> None:
        """Python reads `x > 0 & y > 0` as `x > (0 & y) > 0`, which is well typed and hardly ever meant."""
        for before, middle in zip([node.left, *node.comparators], node.comparators[:-1], strict=False):
            span = self._spans[middle]
            is_bracketed = "(" in on_one_line(span.source.text[self._spans[before].end : span.start])
            if isinstance(middle, ast.BinOp) and type(middle.op) in _CONNECTIVES and not is_bracketed:
                symbol, connective = _CONNECTIVES[type(middle.op)]
                hint = f"to join conditions, write '{connective}'; otherwise put this part in brackets"
                raise span.error(f"'{symbol}' binds more tightly than the comparisons on either side", hint)

    def _comparison(self, node: ast.Compare, variables: Variables) -> Type:
        self._require_no_joined_comparisons(node)
        left = self._type(node.left, variables)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self._type(operand, variables)
            if type(operator) not in COMPARISONS:
                raise self._error(node, "'is' does not compare values", "write == or !=")
            other = self._item(operand, right) if isinstance(operator, ast.In | ast.NotIn) else right
            if not (common := join(left, other)):
                raise self._error(node, f"{describe(left)} cannot be compared with {describe(other)}")
            has_order = is_ordered(common) or isinstance(common, SetOf)
            if isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE) and not has_order:
                raise self._error(node, f"{describe(common)} is neither less nor greater than another")
            left = right
        return BOOLEAN

    def _comprehension(self, node: AnyComprehension, variables: Variables) -> Type:
        inner = dict(variables)
        for clause in node.generators:
            self._bind(clause.target, self._item(clause.iter, self._type(clause.iter, inner)), inner)
            for condition in clause.ifs:
                self._expect(condition, BOOLEAN, inner)
        item = self._type(node.elt, inner)
        return SetOf(item) if isinstance(node, ast.SetComp) else ListOf(item)

    def _bind(self, target: ast.expr, found: Type, variables: Variables) -> None:
        if isinstance(target, ast.Name):
            variables[target.id] = found
        elif isinstance(target, ast.Tuple | ast.List):
            count = len(target.elts)
            items = found.items if isinstance(found, TupleOf) else (self._item(target, found),) * count
            if len(items) != count:
                raise self._error(target, f"{describe(found)} does not unpack into {count} variables")
            for part, item in zip(target.elts, items, strict=True):
                self._bind(part, item, variables)
        else:
            raise self._error(target, "'for' is followed by a variable, or by several with commas")

    def _subscript(self, node: ast.Subscript, variables: Variables) -> Type:
        sequence, index = self._type(node.value, variables), node.slice
        if isinstance(sequence, SetOf):
            raise self._error(node, "a set cannot be indexed or sliced", "make a list of it, as with sorted(...)")
        ends = [index.lower, index.upper] if isinstance(index, ast.Slice) else [index]
        for end in filter(None, ends):
            self._expect(end, NUMBER, variables)
            if isinstance(end, ast.UnaryOp) and whole_literal(end) is None:
                raise self._error(end, "a negative index must be a literal", "count from the start, with len")
        if isinstance(index, ast.Slice):
            if index.step:
                self._expect(index.step, NUMBER, variables)
            return ListOf(self._item(node.value, sequence))
        place = whole_literal(index)
        if isinstance(sequence, TupleOf) and place is not None and -len(sequence.items) <= place < len(sequence.items):
            return sequence.items[place]
        return self._item(node.value, sequence)

    def _item(self, node: ast.expr, sequence: Type) -> Type:
        if not (item := item_of(sequence)):
            raise self._error(node, f"a sequence of like items is needed here, not {describe(sequence)}")
        return item

    def _alike(self, node: ast.expr, x: Type, y: Type, what: str) -> Type:
        if not (common := join(x, y)):
            raise self._error(node, f"{what} must be alike, but one is {describe(x)} and one is {describe(y)}")
        return common

    def _expect(self, node: ast.expr, wanted: Type, variables: Variables) -> Type:
        return self._require(node, self._type(node, variables), wanted)

    def _require(self, node: ast.expr, found: Type, wanted: Type) -> Type:
        if found not in (wanted, NOTHING):
            hint = _HINTS.get((found, wanted), "")
            raise self._error(node, f"{describe(wanted)} is needed here, not {describe(found)}", hint)
        return wanted

    def _error(self, node: ast.expr, message: str, hint: str = "") -> SpecError:
        return self._spans[node].error(message, hint)
