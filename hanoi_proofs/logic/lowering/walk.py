"""Goes through a claim's syntax as the evaluator would, with symbols for values."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import floor

from hanoi_proofs.claims.evaluation.vacuity import AGAINST, ALL, ANY, EITHER, FOR, universals
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import AnyComprehension, room_to_recurse, whole_literal
from hanoi_proofs.claims.language.types import NOTHING, NUMBER
from hanoi_proofs.claims.language.vocabulary import WORDS, Depends, Word
from hanoi_proofs.claims.meaning.values import Fault, Value
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.claim import Claim, Work
from hanoi_proofs.logic.formula import FALSE, TRUE, ZERO, And, Eq, N, Not, Or, Unsupported, walk
from hanoi_proofs.logic.lowering import lists, operators
from hanoi_proofs.logic.lowering.constants import Constants
from hanoi_proofs.logic.lowering.context import Context, Scope
from hanoi_proofs.logic.lowering.recurrences import Recurrences
from hanoi_proofs.logic.lowering.symbols import Item, Items, Symbol, select, symbol_of, value_of
from hanoi_proofs.logic.lowering.variants import lowered_words
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.ranges import few_values

_MOST_PARTS = 20_000
_RECURSION = (
    "a definition that calls itself is taken only if it gives numbers, and uses no state and no n; "
    "state its step as a claim instead, with tower(p, n - 1) or without_largest(s)"
)


def lower(program: Program) -> Claim:
    """Raises `Unsupported` if the claim has a part that no formula expresses."""
    return Lowering(program).claim()


class Lowering:
    def __init__(self, program: Program) -> None:
        self._words = lowered_words(program.puzzle)
        self._program, self._universals = program, universals(program)
        self._context = Context(program.tree)
        self.constants = Constants(program)
        self._recurrences = Recurrences(self._unfold, self._evaluate)
        self._universal_states: list[Node] = []
        self._uses_of_states: list[ast.AST] = []
        self._visits: list[ast.AST] = []
        self._origins: dict[Node, ast.AST] = {}
        self._work = Work()
        self._all_work = {self._work}
        self._parts = 0

    def claim(self) -> Claim:
        context = self._context
        value = ZERO if self._program.type is NUMBER else FALSE  # This stays if the claim has a fault at every n.
        with _within_limits():
            with context.given(TRUE):
                value = self._symbol(self._program.tree, {}, FOR)
            registers = self._recurrences.registers()
        return Claim(
            self._program,
            value,
            context.faults,
            dict(context.quantifiers),
            registers,
            self._universal_states,
            self._uses_of_states,
            context.counts_paths,
            self._all_work,
            self._origins,
        )

    def expression(self, node: ast.expr, scope: Scope) -> Symbol:
        with _within_limits():
            return self._symbol(node, scope)

    def instances(self, node: AnyComprehension, scope: Scope) -> tuple[Item, ...]:
        """The items of a comprehension. The value of each is a pair: its element, and the scope of that element."""

        def element_with_scope(inner: Scope) -> tuple[Symbol, Scope]:
            return self._symbol(node.elt, inner), inner

        with _within_limits():
            return self._loops(node, scope, element_with_scope, needs_each=False).items

    def _symbol(self, node: ast.expr, scope: Scope, polarity: int = EITHER) -> Symbol:
        """`polarity` is what the truth of this part does for the truth of the claim."""
        context = self._context
        outer, (context.part, context.scope) = (context.part, context.scope), (node, scope)
        try:
            self._parts += 1
            if self._parts > _MOST_PARTS:
                raise Unsupported(f"the claim unfolds into over {_MOST_PARTS:,} parts")
            is_range = self._program.names.get(node) is WORDS["range"]  # It may be far too long to store.
            constant = None if is_range else self.constants.symbol(node, scope)
            symbol = self._compound(node, scope, polarity) if constant is None else constant
        except Unsupported as unsupported:
            unsupported.place = unsupported.place or self._program.spans[node].place
            raise
        context.part, context.scope = outer
        self._note_origin(symbol, node)
        return symbol

    def _note_origin(self, symbol: Symbol, node: ast.expr) -> None:
        """Records, for messages, the innermost part of the claim from which each formula came."""
        parts = [symbol] if isinstance(symbol, Node) else getattr(symbol, "__dict__", {}).values()
        for part in parts:
            if isinstance(part, Node):
                self._origins.setdefault(part, node)
            if isinstance(part, nodes.Not | nodes.Linear):
                for operand in part.args:
                    self._origins.setdefault(operand, node)

    def _compound(self, node: ast.expr, scope: Scope, polarity: int) -> Symbol:
        context = self._context

        def symbol(part: ast.expr, polarity: int = EITHER) -> Symbol:
            return self._symbol(part, scope, polarity)

        match node:
            case ast.Name() | ast.Call() if node in self._program.names:
                return self._application(node, getattr(node, "args", []), scope, polarity)
            case ast.Name(name):
                return scope[name]
            case ast.UnaryOp(ast.Not(), operand):
                return Not(symbol(operand, polarity=-polarity))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as operator, operand):
                return symbol(operand) * (-1 if isinstance(operator, ast.USub) else 1)
            case ast.BinOp(left, operator, right):
                return operators.binary(context, operator, symbol(left), symbol(right))
            case ast.BoolOp(operator, operands):
                return self._connective(isinstance(operator, ast.Or), operands, scope, polarity)
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.IfExp():
                return self._choice(node, scope, polarity)
            case ast.List(items) | ast.Tuple(items):
                return Items.of(*[symbol(item) for item in items])
            case ast.Set(items):
                return lists.as_set(Items.of(*[symbol(item) for item in items]))
            case ast.GeneratorExp() | ast.ListComp():
                return self._comprehension(node, scope)
            case ast.SetComp():
                return lists.as_set(self._comprehension(node, scope))
            case ast.Subscript(owner, ast.Slice(lower, upper, step)):
                sequence = symbol(owner)
                start, stop = (self._index(end, scope) if end else None for end in (lower, upper))
                return lists.part(sequence, start, stop, operators.step(symbol(step) if step else None))
            case ast.Subscript(owner, index):
                return operators.item(context, symbol(owner), self._index(index, scope))
            case ast.Attribute(owner, name):
                return getattr(symbol(owner), name)
        raise Unsupported("this is only evaluated, one n at a time")

    def _choice(self, node: ast.IfExp, scope: Scope, polarity: int) -> Symbol:
        condition, branches = self._symbol(node.test, scope), []
        for case, branch in ((condition, node.body), (Not(condition), node.orelse)):
            if case is not FALSE:
                with self._context.given(case):
                    branches.append(self._symbol(branch, scope, polarity))
        if not branches:
            self._context.fail("it has a fault either way")
        return select(condition, *branches) if branches[1:] else branches[0]

    def _index(self, node: ast.expr, scope: Scope) -> Node:
        return operators.index(self._context, self._symbol(node, scope), whole_literal(node) is not None)

    def _connective(self, is_or: bool, operands: list[ast.expr], scope: Scope, polarity: int) -> Node:
        is_choice, goes_on = polarity == (FOR if is_or else AGAINST), TRUE
        for operand in operands:
            if goes_on is not FALSE:
                value = FALSE
                with self._context.given(goes_on), self._may_fail(is_choice and operand is not operands[-1]):
                    value = self._symbol(operand, scope, polarity)
                goes_on = And(goes_on, Not(value) if is_or else value)
        return Not(goes_on) if is_or else goes_on

    def _comparison(self, node: ast.Compare, scope: Scope) -> Node:
        context, left, holds = self._context, self._symbol(node.left, scope), TRUE
        for relation, operand in zip(node.ops, node.comparators, strict=True):
            so_far, holds = holds, FALSE
            if so_far is FALSE:
                break
            with context.given(so_far):
                earlier, right = len(context.events), self._symbol(operand, scope)
                is_search = isinstance(relation, ast.In | ast.NotIn) and operand is node.comparators[-1]
                if is_search and isinstance(operand, ast.GeneratorExp):
                    context.cut_short(context.events[earlier:], right, lambda x, y=left: lists.equal(y, x.value))  # type: ignore[misc]
                left, holds = right, And(so_far, operators.comparison(context, relation, left, right))
        return holds

    def _application(self, node: ast.expr, arguments: list[ast.expr], scope: Scope, polarity: int) -> Symbol:
        meant = self._program.names[node]
        if isinstance(meant, Function):
            return self._call(meant, [self._symbol(argument, scope) for argument in arguments], polarity)
        if meant is ALL or meant is ANY:
            return self._quantifier(node, arguments[0], scope, polarity)
        if meant not in self._words and meant.depends is not Depends.NOTHING:
            what = "a solver's code is only run" if meant.name == "run" else f"'{meant.name}' is only evaluated"
            raise Unsupported(f"{what}, one n at a time")
        if meant is WORDS["states"]:
            self._uses_of_states.append(node)
        values = []
        for argument in arguments:
            earlier = len(self._context.events)
            if meant.reads and isinstance(argument, ast.Constant):
                values.append(meant.reads(str(argument.value), self._program.puzzle))
            else:
                values.append(self._symbol(argument, scope))
            if meant is WORDS["zip"] and isinstance(argument, ast.GeneratorExp) and self._context.events[earlier:]:
                raise Unsupported("zip may leave part of this generator unread: write it as a list, in [ ]")
        is_few = meant is not WORDS["range"] and all(isinstance(x, Node) and few_values(x) for x in values)
        if meant not in self._words or (meant.depends is Depends.NOTHING and is_few):
            return self._table(meant, values)
        return self._words[meant](self._context, *values)

    def _table(self, word: Word, arguments: list[Symbol]) -> Symbol:
        """A word on numbers that have few values is looked up for each."""
        for place, x in enumerate(arguments):
            if value_of(x) is None:
                if not isinstance(x, Node) or not (values := few_values(x)):
                    raise Unsupported(f"'{word.name}' is only evaluated on such arguments, one n at a time")
                result = None
                for value in values:
                    with self._context.given(Eq(x, value)):
                        outcome = self._table(word, [*arguments[:place], symbol_of(value), *arguments[place + 1 :]])
                    result = outcome if result is None else select(Eq(x, value), outcome, result)
                return result
        if (found := self.constants.applied(word, [*map(value_of, arguments)])) is None:
            self._context.require(FALSE, f"'{word.name}' has no value here")
        return symbol_of(0 if found is None else found)

    def _call(self, function: Function, values: list[Symbol], polarity: int) -> Symbol:
        if function not in self.constants.reached_from(function.body):
            return self._symbol(function.body, _scope_of(function, values), polarity)
        no_value = f"'{function.name}' has no value here"
        result_types = self._program.result_types[function]
        if result_types == {NOTHING}:
            self._context.fail(no_value)
        if not self.constants.is_constant(function.body):
            raise Unsupported(_RECURSION)
        constants = [value_of(x) for x in values]
        if None not in constants:
            constant = self._evaluate(function, constants)
            if constant is None:
                self._context.fail(no_value)
            return symbol_of(constant)
        if result_types != {NUMBER}:
            raise Unsupported(_RECURSION)
        value, defined = self._recurrences.call(function, values)
        self._context.require(defined, no_value)
        return value

    def _unfold(self, function: Function, arguments: list[Symbol]) -> tuple[Symbol, Node]:
        outer, inner, value = self._context, Context(function.body), ZERO
        self._context = inner
        try:
            with inner.given(TRUE):
                value = self._symbol(function.body, _scope_of(function, arguments))
        finally:
            self._context = outer
        return value, Not(Or(*(fault.happens for fault in inner.faults)))

    def _evaluate(self, function: Function, arguments: list[Value]) -> Value | None:
        """The value of a definition at constants, or None if it has a fault there."""
        return self.constants.value(function.body, _scope_of(function, arguments))

    def _quantifier(self, node: ast.expr, argument: ast.expr, scope: Scope, polarity: int) -> Node:
        context, is_all = self._context, self._program.names[node] is ALL
        needs_each, earlier = polarity == (FOR if is_all else AGAINST), len(context.events)
        if isinstance(argument, ast.GeneratorExp | ast.ListComp):
            with self._may_fail(not needs_each):
                items = self._comprehension(argument, scope, polarity, needs_each)
        else:
            items = self._symbol(argument, scope)

        def decides(item: Item) -> Node:
            return Not(item.value) if is_all else item.value

        if isinstance(argument, ast.GeneratorExp):
            context.cut_short(context.events[earlier:], items, decides)
        instances = (items.members or items).items
        if node in self._universals:
            self._visits.append(node)
            context.visit(node, instances)
        is_decided = lists.some(instances, decides)
        return Not(is_decided) if is_all else is_decided

    @contextmanager
    def _may_fail(self, may_fail: bool) -> Iterator[None]:
        """Notes the quantifiers in a part that has an alternative, if a loop over `states` is among them."""
        loops, visits = len(self._universal_states), len(self._visits)
        yield
        if may_fail and len(self._universal_states) > loops and len(self._visits) > visits + 1:
            for node in self._visits[visits:]:
                self._context.quantifiers[node].follows_failure = True

    def _comprehension(
        self, node: AnyComprehension, scope: Scope, polarity: int = EITHER, needs_each: bool = False
    ) -> Items:
        return self._loops(node, scope, lambda inner: self._symbol(node.elt, inner, polarity), needs_each)

    def _loops(
        self, node: AnyComprehension, scope: Scope, element: Callable[[Scope], Symbol], needs_each: bool
    ) -> Items:
        self._context.positions.append(())
        items = self._clauses(node.generators, scope, element, needs_each)
        self._context.positions.pop()
        return items

    def _clauses(
        self, clauses: list[ast.comprehension], scope: Scope, element: Callable[[Scope], Symbol], needs_each: bool
    ) -> Items:
        if not clauses:
            return Items((Item((), TRUE, element(scope), ()),))
        context, clause = self._context, clauses[0]
        if isinstance(source := clause.iter, ast.GeneratorExp):  # It runs in step with this loop.
            sequence = self._clauses(source.generators, scope, lambda inner: self._symbol(source.elt, inner), False)
        else:
            sequence = self._symbol(source, scope)
        found: list[Item] = []
        key, work = context.positions[-1], self._work
        for item in sequence:
            if needs_each and self._program.names.get(source) is WORDS["states"]:
                self._universal_states += item.variables
            self._origins.update(dict.fromkeys(item.variables, source))
            context.positions[-1] = key + item.key
            self._work = _more_work(work, item, len(sequence.items), self._program.puzzle.count_states(1))
            self._all_work.add(self._work)
            passes, deeper = TRUE, Items(())
            with context.given(item.present, item.variables):
                inner = scope | self._bound(clause.target, item.value)
                for condition in clause.ifs:
                    so_far, passes = passes, FALSE
                    with context.given(so_far):
                        passes = FALSE if so_far is FALSE else And(so_far, self._symbol(condition, inner))
                with context.given(passes):
                    deeper = Items(()) if passes is FALSE else self._clauses(clauses[1:], inner, element, needs_each)
            present, position = And(item.present, passes), None if clause.ifs or clauses[1:] else item.position
            found += (
                Item(item.variables + x.variables, And(present, x.present), x.value, item.key + x.key, position)
                for x in deeper.items
            )
        context.positions[-1], self._work = key, work
        return Items(tuple(found), None if clause.ifs or clauses[1:] else sequence.length)

    def _bound(self, target: ast.expr, value: Symbol) -> Scope:
        if isinstance(target, ast.Name):
            return {target.id: value}
        parts, values = getattr(target, "elts", []), value.values
        if values is None or len(parts) != len(values):
            raise Unsupported("the items may not unpack into these variables")
        return {name: x for pair in zip(parts, values, strict=True) for name, x in self._bound(*pair).items()}


def _scope_of(function: Function, arguments: list[Symbol]) -> Scope:
    return dict(zip(function.parameters or (), arguments, strict=True))


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        with room_to_recurse():
            yield
    except RecursionError:
        raise Unsupported("the definitions nest too deeply") from None
    except (OutOfReach, Fault) as error:
        raise Unsupported(str(error)) from None


def _more_work(work: Work, item: Item, items: int, placements: int) -> Work:
    """After one more loop, over these items."""
    factor, base = work.factor * items, work.base
    for unknown in item.variables:
        if unknown.kind == "number":
            limits = [x.number for x in walk(item.present) if isinstance(x, nodes.AtMostZero)]
            limits = [x for x in limits if unknown in x.parts]
            factor *= max([1, *(min(abs(floor(x.constant)), 10**30) for x in limits)])
            bases = [x.base for x in walk(*limits) if isinstance(x, nodes.Power)]
            powers = [min(max(x, -x), 10**30) for x in bases]
            base *= float(max([2, *powers])) if N in item.present.free or len(item.present.free) > 1 else 1
        else:
            base *= placements if unknown.kind == "state" else 1.4
    return Work(float(factor), base)
