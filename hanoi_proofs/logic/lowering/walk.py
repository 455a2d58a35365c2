"""Goes through a claim's syntax in the evaluator's order, and hands each kind of part to its rule."""

import ast
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import partial

from hanoi_proofs.claims.evaluation.vacuity import AGAINST, EITHER, FOR, universals
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import room_to_recurse, whole_literal
from hanoi_proofs.claims.language.types import NUMBER
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.formula import FALSE, ONE, TRUE, ZERO, And, Not, Unsupported
from hanoi_proofs.logic.lowering import calls, comparisons, lists, loops, operators
from hanoi_proofs.logic.lowering.constants import Constants
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.recurrences import Recurrences
from hanoi_proofs.logic.lowering.recursion import Recursion
from hanoi_proofs.logic.lowering.recursive_calls import ONLY_JOINED, Joined, RecursiveCalls, may_be_joined
from hanoi_proofs.logic.lowering.symbols import Items, Scope, Symbol, fields_of, select
from hanoi_proofs.logic.nodes import Node

_MOST_PARTS = 20_000


def lower(program: Program) -> Claim:
    """Turns a checked claim into formulas. Raises `Unsupported` if it has a part that no formula expresses."""
    lowering = Lowering(program)
    any_value = ZERO if program.type is NUMBER else FALSE
    with within_limits():
        value = lowering.guarded(TRUE, program.tree, {}, FOR, otherwise=any_value)
        registers = lowering.recurrences.registers()
    context = lowering.context
    return Claim(
        program,
        value,
        context.faults,
        dict(context.quantifiers),
        registers,
        context.universal_states,
        context.uses_of_states,
        context.counts_paths,
        context.follows_recursion,
        context.loops,
        context.origins,
    )


@contextmanager
def within_limits() -> Iterator[None]:
    """Gives the lowering room to recurse, and declines the claim if it nests too deeply or a number is too large."""
    try:
        with room_to_recurse():
            yield
    except RecursionError:
        raise Unsupported("the definitions nest too deeply") from None
    except (OutOfReach, Fault) as error:
        raise Unsupported(str(error)) from None


class Lowering:
    """Gives the symbol of each part of one program, and notes the faults of that part in its `context`.

    The polarity of a part is `FOR` if its truth can only help the claim, `AGAINST` if it can only harm it, and else
    `EITHER`. It changes no symbol. It only tells which loops the claim needs to hold throughout.
    """

    def __init__(self, program: Program, other: "Lowering | None" = None) -> None:
        """It shares with another lowering of the program, if one is given, what depends on the program alone."""
        self.words = calls.words_on(program.puzzle)
        self.universals: Container[ast.AST] = other.universals if other else universals(program)
        self.may_be_joined: set[ast.AST] = other.may_be_joined if other else may_be_joined(program)
        self.context = Context(program)
        self.constants: Constants = other.constants if other else Constants(program)
        self.recurrences = Recurrences(self)
        self.recursion: RecursiveCalls = Recursion(self, partial(Lowering, program, self))
        self._parts = 0

    def symbol(self, node: ast.expr, scope: Scope, polarity: int = EITHER) -> Symbol:
        """The symbol of a part, whose variables have their symbols in the scope."""
        self._parts += 1
        try:
            if self._parts > _MOST_PARTS:
                raise Unsupported(f"the claim unfolds into over {_MOST_PARTS:,} parts")
            symbol = self.constants.symbol(node, scope)
            if symbol is None:
                with self.context.at(part=node, scope=scope):
                    symbol = self._by_rule(node, scope, polarity)
            if isinstance(symbol, Joined) and node not in self.may_be_joined:
                raise Unsupported(ONLY_JOINED)
        except Unsupported as unsupported:
            unsupported.place = unsupported.place or self.context.program.spans[node].place
            raise
        self._note_origin(symbol, node)
        return symbol

    def guarded(
        self, condition: Node, node: ast.expr, scope: Scope, polarity: int = EITHER, otherwise: Symbol = FALSE
    ) -> Symbol:
        """The symbol of a part that is evaluated only if the condition holds.

        It is `otherwise` if the part is never reached, or always has a fault. In both cases any value is right.
        """
        if condition is not FALSE:
            with self.context.given(condition):
                return self.symbol(node, scope, polarity)
        return otherwise

    def _note_origin(self, symbol: Symbol, node: ast.expr) -> None:
        """Records, for messages, the innermost part of the claim from which each formula came."""
        origins = self.context.origins
        parts = [symbol] if isinstance(symbol, Node) else fields_of(symbol)
        for part in parts:
            if isinstance(part, Node):
                origins.setdefault(part, node)
            if isinstance(part, nodes.Not | nodes.Linear):
                for operand in part.args:
                    origins.setdefault(operand, node)

    def _by_rule(self, node: ast.expr, scope: Scope, polarity: int) -> Symbol:
        context = self.context
        match node:
            case ast.Name() | ast.Call() if node in context.program.names:
                return calls.application(self, node, scope, polarity)
            case ast.Name(name):
                return scope[name]
            case ast.UnaryOp(ast.Not(), operand):
                return Not(self.symbol(operand, scope, -polarity))
            case ast.UnaryOp(ast.USub(), operand):
                return -self.symbol(operand, scope)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.symbol(operand, scope)
            case ast.BinOp(left, operator, right):
                x = self.symbol(left, scope)
                y = self.symbol(right, scope)
                if isinstance(x, Joined) or isinstance(y, Joined):
                    return Joined.of(x) + Joined.of(y)
                return operators.binary(context, operator, x, y)
            case ast.BoolOp():
                return self._connective(node, scope, polarity)
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.IfExp():
                return self._choice(node, scope, polarity)
            case ast.List(items) | ast.Tuple(items):
                return Items.of(*self.symbols(items, scope))
            case ast.Set(items):
                return comparisons.as_set(Items.of(*self.symbols(items, scope)))
            case ast.GeneratorExp() | ast.ListComp():
                return loops.comprehension(self, node, scope)
            case ast.SetComp():
                return comparisons.as_set(loops.comprehension(self, node, scope))
            case ast.Subscript(owner, ast.Slice(lower, upper, step)):
                sequence = self.symbol(owner, scope)
                start = self._index(lower, scope) if lower else None
                stop = self._index(upper, scope) if upper else None
                stride = self.symbol(step, scope) if step else ONE
                return lists.sliced(sequence, start, stop, stride)
            case ast.Subscript(owner, index):
                sequence = self.symbol(owner, scope)
                return operators.item(context, sequence, self._index(index, scope))
            case ast.Attribute(owner, name):
                return getattr(self.symbol(owner, scope), name)
        raise Unsupported("this is only evaluated, one n at a time")

    def symbols(self, parts: list[ast.expr], scope: Scope) -> list[Symbol]:
        """The symbols of several parts, all of which are evaluated, from left to right."""
        return [self.symbol(part, scope) for part in parts]

    def _index(self, node: ast.expr, scope: Scope) -> Node:
        """Lowers an index or the end of a slice. Only a written number, such as -1, may count from the end."""
        index: Node = self.symbol(node, scope)
        if whole_literal(node) is None:
            return operators.natural_index(self.context, index)
        return index

    def _choice(self, node: ast.IfExp, scope: Scope, polarity: int) -> Symbol:
        """Lowers `x if condition else y`. If one branch never gives a value, the other one stands for both."""
        condition = self.symbol(node.test, scope)
        x = self.guarded(condition, node.body, scope, polarity, otherwise=None)
        y = self.guarded(Not(condition), node.orelse, scope, polarity, otherwise=None)
        if x and y and (isinstance(x, Joined) or isinstance(y, Joined)):
            return Joined.of(x).where(condition) + Joined.of(y).where(Not(condition))
        if x and y:
            return select(condition, x, y)
        if not x and not y:
            self.context.fail("it has a fault either way")
        return x or y

    def _connective(self, node: ast.BoolOp, scope: Scope, polarity: int) -> Node:
        """Lowers `and` and `or`. An operand is evaluated only if none before it has settled the result."""
        is_or = isinstance(node.op, ast.Or)
        one_is_enough = polarity == (FOR if is_or else AGAINST)
        unsettled = TRUE
        for operand in node.values:
            has_alternative = one_is_enough and operand is not node.values[-1]
            with loops.noting_alternative(self.context, has_alternative):
                value = self.guarded(unsettled, operand, scope, polarity)
            unsettled = And(unsettled, Not(value) if is_or else value)
        return Not(unsettled) if is_or else unsettled

    def _comparison(self, node: ast.Compare, scope: Scope) -> Node:
        """Lowers a chain such as `x < y <= z`. Each link is evaluated only if those before it hold."""
        context = self.context
        left = self.symbol(node.left, scope)
        holds = TRUE
        for relation, operand in zip(node.ops, node.comparators, strict=True):
            if holds is FALSE:
                break
            link = FALSE
            with context.given(holds):
                first_event = len(context.events)
                right = self.symbol(operand, scope)
                is_search = isinstance(relation, ast.In | ast.NotIn)
                if is_search and isinstance(operand, ast.GeneratorExp) and operand is node.comparators[-1]:
                    # The evaluator stops at the first match. In the middle of a chain it stores all items first.
                    matches = lists.filtered(right, partial(comparisons.equal, left))
                    loops.cut_short(context, first_event, matches)
                link = comparisons.compared(context, relation, left, right)
                left = right
            holds = And(holds, link)
        return holds
