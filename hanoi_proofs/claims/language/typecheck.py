"""The type checker. It also rejects every piece of Python that is not part of the language."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from hanoi_proofs.claims.language.errors import UnknownAttribute, UnreadableText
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
from hanoi_proofs.claims.source import Span, SpecError
from hanoi_proofs.notation.states import NotationError
from hanoi_proofs.puzzle import Puzzle

Variables = dict[str, Type]
ResultTypes = dict[Function, set[Type]]
_Use = tuple[Function, tuple[Type, ...]]  # A definition, with the types of the arguments of some call of it.
_MOST_STEPS = 3_000_000
_MOST_USES = 200
_LARGEST_TYPE = 1_000
# The operators on bits and sets, each with the connective that people mistake it for.
_CONNECTIVES: dict[type[ast.operator], tuple[str, str]] = {
    ast.BitAnd: ("&", "and"),
    ast.BitOr: ("|", "or"),
}
_HINTS: dict[tuple[Type, Type], str] = {  # By the type that was found and the type that is needed.
    (NUMBER, BOOLEAN): "compare it, as in x != 0",
    (BOOLEAN, NUMBER): "write (1 if ... else 0)",
    (SetOf(NUMBER), NUMBER): "{ } makes a set; brackets are ( )",
}


class TypeChecker:
    """Finds the type of an expression and of the definitions that it calls.

    Parameters have no declared types, so a definition is checked for each list of types that it is used with.
    Its result starts as `NOTHING`, and its callers are checked again whenever that grows.
    """

    def __init__(self, puzzle: Puzzle, names: Names, spans: Spans) -> None:
        self._puzzle = puzzle
        self._names = names
        self._spans = spans
        self._results: dict[Function, dict[tuple[Type, ...], Type]] = defaultdict(dict)
        self._callees: dict[_Use, set[_Use]] = {}  # As of the last check of each use.
        # A dictionary with no values is a set that keeps its order, so that each run reports the same error.
        self._callers: dict[_Use, dict[_Use, None]] = defaultdict(dict)
        self._pending: dict[_Use, None] = {}
        self._current: _Use | None = None
        self._steps = 0

    def check(self, tree: ast.expr, functions: Iterable[Function]) -> tuple[Type, ResultTypes]:
        """Gives the type of the tree, and the types of the results of each definition that it calls."""
        claim = Function("", None, tree, self._spans[tree])
        for function in (claim, *functions):
            unknown_arguments = (NOTHING,) * len(function.parameters or ())
            self._result(function, unknown_arguments)
        while self._pending:
            use, _ = self._pending.popitem()
            self._check_use(use)
        return self._results[claim][()], self._result_types((claim, ()))

    def _check_use(self, use: _Use) -> None:
        """Checks the body of a definition for some types of its arguments."""
        function, arguments = use
        self._current = use
        self._callees[use] = set()
        variables = dict(zip(function.parameters or (), arguments, strict=True))
        found = self._type(function.body, variables)
        earlier = self._results[function][arguments]
        result = self._joined(function.body, earlier, found, "the results of this definition")
        if result != earlier:
            self._results[function][arguments] = result
            self._pending |= self._callers[use]

    def _result_types(self, claim: _Use) -> ResultTypes:
        """The types that each definition gives in the calls that the claim may make."""
        types: ResultTypes = defaultdict(set)
        seen = {claim}
        pending = [claim]
        while pending:
            for use in self._callees[pending.pop()] - seen:
                seen.add(use)
                function, arguments = use
                if NOTHING not in arguments:  # Otherwise an argument has no value, and the call is never made.
                    types[function].add(self._results[function][arguments])
                    pending.append(use)
        return types

    def _result(self, function: Function, arguments: tuple[Type, ...]) -> Type:
        """The type of a call of a definition, as far as it is known yet. A new use is put aside to be checked."""
        use = (function, arguments)
        results = self._results[function]
        if arguments not in results:
            if len(results) == _MOST_USES:
                raise function.head.error(f"'{function.name}' is called with ever more kinds of argument")
            results[arguments] = NOTHING
            self._pending[use] = None
        if self._current is not None:
            self._callers[use][self._current] = None
            self._callees[self._current].add(use)
        return results[arguments]

    def _type(self, node: ast.expr, variables: Variables) -> Type:
        """The type of a node, within the limits on the size of a type and on the work of checking."""
        found = self._infer(node, variables)
        size = 1
        pending = [found]
        while pending:
            inner = parts(pending.pop())
            pending += inner
            size += len(inner)
            if size > _LARGEST_TYPE:
                raise self._error(node, "this tuple or list has too many levels or parts", "use a flat list")
        self._steps += size
        if self._steps > _MOST_STEPS:
            raise self._error(node, "the definitions are too intricate to check")
        return found

    def _infer(self, node: ast.expr, variables: Variables) -> Type:
        """The typing rules, with a case for each kind of node."""
        match node:
            case ast.Constant(bool()):
                return BOOLEAN
            case ast.Constant(str()):
                hint = 'a peg is written without quotes, and a state as state("...")'
                raise self._error(node, "text in quotes has no meaning here", hint)
            case ast.Constant(value) if value is not None:
                return NUMBER
            case ast.Name(name) if node not in self._names:
                return variables[name]
            case ast.Name():
                return self._application(node, [], variables)
            case ast.Call(ast.Name(), arguments, keywords=[]):
                return self._application(node, arguments, variables)
            case ast.UnaryOp(ast.Not(), operand):
                return self._expect(operand, BOOLEAN, variables)
            case ast.UnaryOp(operator, operand) if type(operator) in UNARY:
                return self._expect(operand, NUMBER, variables)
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
                if_true = self._type(then, variables)
                if_false = self._type(otherwise, variables)
                return self._joined(node, if_true, if_false, "the branches")
            case ast.Tuple(items):
                return TupleOf(self._types(items, variables))
            case ast.List(items):
                return ListOf(self._common(items, variables, "the items of a list"))
            case ast.Set(items):
                return SetOf(self._common(items, variables, "the items of a set"))
            case ast.Dict():
                hint = 'the empty set is set([]), and a state is written inside state("...")'
                raise self._error(node, "there are no dictionaries", hint)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                if not any(clause.is_async for clause in node.generators):
                    return self._comprehension(node, variables)
            case ast.Subscript():
                return self._subscript(node, variables)
            case ast.Attribute():
                return self._attribute(node, variables)
            case ast.Call(ast.Attribute(_, name)):
                hint = "count with sum(x == y for x in xs); the vocabulary has the other words"
                raise self._error(node, f"the language of claims has no methods, such as .{name}(...)", hint)
        raise self._error(node, "this is not part of the language of claims")

    def _types(self, nodes: list[ast.expr], variables: Variables) -> tuple[Type, ...]:
        return tuple([self._type(node, variables) for node in nodes])

    def _common(self, items: list[ast.expr], variables: Variables, what: str) -> Type:
        """The least type that holds all the items. `what` names them in the error if they are unlike."""
        common: Type = NOTHING
        for item in items:
            common = self._joined(item, common, self._type(item, variables), what)
        return common

    def _attribute(self, node: ast.Attribute, variables: Variables) -> Type:
        if node.attr not in ATTRIBUTES:
            hint = "a path has .states; a move has .disk, .source and .target"
            error = self._error(node, f"unknown attribute '{node.attr}'", hint)
            raise UnknownAttribute(error.problem, self._spans[node], node.attr)
        owner, result = ATTRIBUTES[node.attr]
        self._expect(node.value, owner, variables)
        return result

    def _application(self, node: ast.expr, arguments: list[ast.expr], variables: Variables) -> Type:
        """The type of a use of a definition or a word. A bare name has no arguments."""
        meant = self._names[node]
        if isinstance(meant, Function):
            if len(arguments) != len(meant.parameters or ()):
                raise self._error(node, f"wrong number of arguments for {meant.head.text}")
            return self._result(meant, self._types(arguments, variables))
        if not callable(meant.typing):
            return meant.typing
        types = []
        for position, argument in enumerate(arguments):
            types.append(self._argument(meant, position, argument, variables))
        try:
            return meant.typing(types)
        except Misfit as misfit:
            hint = f"write {meant.usage}"
            if misfit.position is None:
                raise self._error(node, f"wrong number of arguments for '{meant.name}'", hint) from None
            argument = arguments[misfit.position]
            found = types[misfit.position]
            if found is PEG and misfit.wanted == describe(STATE):
                hint = f"all disks on that peg are tower({self._spans[argument].text})"
            message = f"'{meant.name}' needs {misfit.wanted} here, not {describe(found)}"
            raise self._error(argument, message, hint) from None

    def _argument(self, word: Word, position: int, node: ast.expr, variables: Variables) -> Type:
        """The type of an argument of a word. Text in quotes is read now, so that it cannot fail later."""
        text = quoted_text(node)
        if text is None or position > 0 or not word.reads:
            return self._type(node, variables)
        self._steps += len(text)
        try:
            word.reads(text, self._puzzle)
        except NotationError as error:
            quoted = self._spans[node]
            inside = quoted.start + 1
            span = Span(quoted.source, inside + error.start, inside + error.end)
            raise UnreadableText(span.error(str(error)).problem, span, error.choices) from None
        return TEXT

    def _arithmetic(self, node: ast.BinOp, variables: Variables) -> Type:
        """All binary operators take numbers. `-`, `&` and `|` also take sets, and `+` also takes sequences."""
        left = self._type(node.left, variables)
        right = self._type(node.right, variables)
        has_set = isinstance(left, SetOf) or isinstance(right, SetOf)
        is_on_sets = has_set and NUMBER not in (left, right)
        both_unknown = left is NOTHING and right is NOTHING
        if isinstance(node.op, ast.Sub | ast.BitAnd | ast.BitOr):
            if is_on_sets:
                return self._joined(node, left, right, "the two sides")
            if both_unknown:
                return NOTHING  # They may yet turn out to be numbers or sets.
        if type(node.op) in _CONNECTIVES:
            symbol, connective = _CONNECTIVES[type(node.op)]
            for side in (left, right):
                if side not in (NUMBER, NOTHING):
                    message = f"'{symbol}' needs two whole numbers or two sets, not {describe(side)}"
                    raise self._error(node, message, f"to join conditions, write '{connective}'")
        if isinstance(node.op, ast.Add):
            if is_on_sets:
                raise self._error(node, "sets cannot be added", "their union is x | y")
            if both_unknown:
                return NOTHING  # They may yet turn out to be numbers or sequences.
            left_item, right_item = item_of(left), item_of(right)
            if left_item is not None and right_item is not None:
                return ListOf(self._joined(node, left_item, right_item, "the items"))
        self._require(node.left, left, NUMBER)
        return self._require(node.right, right, NUMBER)

    def _require_no_joined_comparisons(self, node: ast.Compare) -> None:
        """Refuses `x > 0 & y > 0`. Python reads it as `x > (0 & y) > 0`, which is well typed and hardly ever meant."""
        for before, middle in pairwise([node.left, *node.comparators[:-1]]):
            if not (isinstance(middle, ast.BinOp) and type(middle.op) in _CONNECTIVES):
                continue
            span = self._spans[middle]
            between = Span(span.source, self._spans[before].end, span.start)
            if "(" not in between.text:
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
            compared = right
            if isinstance(operator, ast.In | ast.NotIn):
                compared = self._item(operand, right)
            common = join(left, compared)
            if common is None:
                raise self._error(node, f"{describe(left)} cannot be compared with {describe(compared)}")
            needs_order = isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
            has_order = is_ordered(common) or isinstance(common, SetOf)
            if needs_order and not has_order:
                raise self._error(node, f"{describe(common)} is neither less nor greater than another")
            left = right
        return BOOLEAN

    def _comprehension(self, node: AnyComprehension, variables: Variables) -> Type:
        inner = dict(variables)
        for clause in node.generators:
            sequence = self._type(clause.iter, inner)
            self._bind(clause.target, self._item(clause.iter, sequence), inner)
            for condition in clause.ifs:
                self._expect(condition, BOOLEAN, inner)
        item = self._type(node.elt, inner)
        return SetOf(item) if isinstance(node, ast.SetComp) else ListOf(item)

    def _bind(self, target: ast.expr, found: Type, variables: Variables) -> None:
        """Gives each variable in the target of a `for` its type. `found` is the type of the whole target."""
        if isinstance(target, ast.Name):
            variables[target.id] = found
            return
        if not isinstance(target, ast.Tuple | ast.List):
            raise self._error(target, "'for' is followed by a variable, or by several with commas")
        count = len(target.elts)
        if not isinstance(found, TupleOf):
            found = TupleOf((self._item(target, found),) * count)
        if len(found.items) != count:
            raise self._error(target, f"{describe(found)} does not unpack into {count} variables")
        for part, item in zip(target.elts, found.items, strict=True):
            self._bind(part, item, variables)

    def _subscript(self, node: ast.Subscript, variables: Variables) -> Type:
        sequence = self._type(node.value, variables)
        if isinstance(sequence, SetOf):
            raise self._error(node, "a set cannot be indexed or sliced", "make a list of it, as with sorted(...)")
        index = node.slice
        if isinstance(index, ast.Slice):
            for end in (index.lower, index.upper):
                if end is not None:
                    self._expect_index(end, variables)
            if index.step is not None:
                self._expect(index.step, NUMBER, variables)
            return ListOf(self._item(node.value, sequence))
        self._expect_index(index, variables)
        position = whole_literal(index)
        if isinstance(sequence, TupleOf) and position is not None:
            length = len(sequence.items)
            if -length <= position < length:
                return sequence.items[position]
        return self._item(node.value, sequence)

    def _expect_index(self, node: ast.expr, variables: Variables) -> None:
        self._expect(node, NUMBER, variables)
        if isinstance(node, ast.UnaryOp) and whole_literal(node) is None:
            raise self._error(node, "a negative index must be a literal", "count from the start, with len")

    def _item(self, node: ast.expr, sequence: Type) -> Type:
        """The type of the items of a node, which must be a sequence."""
        item = item_of(sequence)
        if item is None:
            raise self._error(node, f"a sequence of like items is needed here, not {describe(sequence)}")
        return item

    def _joined(self, node: ast.expr, x: Type, y: Type, what: str) -> Type:
        """The least type that holds both. `what` names the two in the error if they are unlike."""
        common = join(x, y)
        if common is None:
            raise self._error(node, f"{what} must be alike, but one is {describe(x)} and one is {describe(y)}")
        return common

    def _expect(self, node: ast.expr, wanted: Type, variables: Variables) -> Type:
        """Checks a node, which must have the wanted type."""
        return self._require(node, self._type(node, variables), wanted)

    def _require(self, node: ast.expr, found: Type, wanted: Type) -> Type:
        """Requires that the type that was found for a node is the wanted one."""
        if found not in (wanted, NOTHING):
            hint = _HINTS.get((found, wanted), "")
            raise self._error(node, f"{describe(wanted)} is needed here, not {describe(found)}", hint)
        return wanted

    def _error(self, node: ast.expr, message: str, hint: str = "") -> SpecError:
        return self._spans[node].error(message, hint)
