"""Translates a claim, part by part, into a formula over registers.

A loop over `states` becomes one more word with free letters, which stands for every state at once. That is
right only where the claim needs the body to hold for them all, so the sign of each part is tracked.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from hanoi_proofs.claims.evaluation.vacuity import AGAINST, ALL, ANY, EITHER, FOR, universals
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import Comprehension, room_to_recurse, whole_literal
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction.system import N, System
from hanoi_proofs.methods.induction.terms import Term, both, either, make, no
from hanoi_proofs.methods.induction.translation import symbols
from hanoi_proofs.methods.induction.translation.constants import Constants
from hanoi_proofs.methods.induction.translation.linear import Linear
from hanoi_proofs.methods.induction.translation.quantifiers import Quantifiers
from hanoi_proofs.methods.induction.translation.recurrences import Recurrences
from hanoi_proofs.methods.induction.translation.symbols import Item, Items, Outside, StateSymbol, Symbol
from hanoi_proofs.methods.induction.translation.words import TRANSLATED, Meanings
from hanoi_proofs.puzzle import CLASSIC

Scope = dict[str, Symbol]
_MOST_PARTS = 20_000


@dataclass(frozen=True)
class Translation:
    """The claim is true at n if `goal` holds after n disks, whatever the letters.

    `faults`, `reached` and `instances` hold for some letters at least whenever the evaluator would meet a
    fault, reach that universal quantifier, or find an instance of it.
    """

    system: System
    holds: Term
    faults: Term
    reached: dict[ast.AST, Term]
    instances: dict[ast.AST, Term]
    lemmas: tuple[str, ...]

    @property
    def goal(self) -> Term:
        return both(no(self.faults), self.holds)

    def never_reaches_other_than(self, quantifiers: set[ast.AST]) -> Term:
        return both(*(no(reached) for node, reached in self.reached.items() if node not in quantifiers))


def translate(program: Program, disks: DiskRange) -> Translation:
    """Raises `Outside` if the claim is not in the fragment."""
    if program.puzzle != CLASSIC:
        raise Outside("the folds are for the classic puzzle")
    try:
        with room_to_recurse():
            return _Translator(program, disks).translation()
    except RecursionError:
        raise Outside("the definitions nest too deeply") from None


class _Translator:
    def __init__(self, program: Program, disks: DiskRange) -> None:
        self.program, self.disks = program, disks
        self.system = System()
        self.constants = Constants(program)
        self.meanings = Meanings(self.system, self.needs)
        self.recurrences = Recurrences(self.system, self.unfold, self.constants.at)
        self.guard: Term = True  # The condition under which the present part is evaluated.
        self.faults: list[Term] = []
        self.quantifiers = Quantifiers(universals(program), self.system)
        self.parts = 0

    def translation(self) -> Translation:
        holds = self.symbol(self.program.tree, {}, FOR)
        self.recurrences.finish()
        reached, instances = self.quantifiers.conditions()
        return Translation(self.system, holds, either(*self.faults), reached, instances, tuple(self.meanings.lemmas))

    def needs(self, condition: Term) -> None:
        if not (self.disks.first >= 1 and condition is make("<=", 1, N)):
            self.faults.append(both(self.guard, no(condition)))

    @contextmanager
    def given(self, condition: Term) -> Iterator[None]:
        outer, self.guard = self.guard, both(self.guard, condition)
        yield
        self.guard = outer

    def symbol(self, node: ast.expr, scope: Scope, sign: int = EITHER) -> Symbol:
        try:
            self.parts += 1
            if self.parts > _MOST_PARTS:
                raise Outside(f"the claim unfolds into over {_MOST_PARTS:,} parts")
            constant = self.constants.symbol(node, scope)
            return self.compound(node, scope, sign) if constant is None else constant
        except Outside as outside:
            outside.node = outside.node or node
            raise

    def compound(self, node: ast.expr, scope: Scope, sign: int) -> Symbol:
        match node:
            case ast.Name() | ast.Call() if node in self.program.names:
                return self.application(node, getattr(node, "args", []), scope, sign)
            case ast.Name(name):
                return scope[name]
            case ast.UnaryOp(ast.Not(), operand):
                return no(self.symbol(operand, scope, -sign))
            case ast.UnaryOp(operator, operand):
                return self.symbol(operand, scope) * (-1 if isinstance(operator, ast.USub) else 1)
            case ast.BinOp(left, operator, right):
                return symbols.arithmetic(self.system, operator, self.symbol(left, scope), self.symbol(right, scope))
            case ast.BoolOp(operator, operands):
                flip = no if isinstance(operator, ast.Or) else lambda term: term
                is_choice = sign == (FOR if isinstance(operator, ast.Or) else AGAINST)
                goes_on: Term = True
                for operand in operands:
                    if goes_on is not False:
                        with self.given(goes_on), self.quantifiers.part(is_choice and operand is not operands[-1]):
                            goes_on = both(goes_on, flip(self.symbol(operand, scope, sign)))
                return flip(goes_on)
            case ast.Compare(first, operators, others):
                left, holds = self.symbol(first, scope), both()
                for relation, other in zip(operators, others, strict=True):
                    with self.given(holds):
                        right = self.symbol(other, scope)
                    left, holds = right, both(holds, symbols.comparison(self.system, relation, left, right))
                return holds
            case ast.IfExp(test, then, otherwise):
                condition = self.symbol(test, scope)
                if isinstance(condition, bool):
                    return self.symbol(then if condition else otherwise, scope, sign)
                with self.given(condition):
                    first_branch = self.symbol(then, scope, sign)
                with self.given(no(condition)):
                    return symbols.select(condition, first_branch, self.symbol(otherwise, scope, sign))
            case ast.List(items) | ast.Tuple(items):
                return Items.of(*(self.symbol(item, scope) for item in items))
            case ast.GeneratorExp() | ast.ListComp():
                return Items(tuple(self.loop(node, 0, scope, EITHER, over_states=False)))
            case ast.Subscript(sequence, index) if not isinstance(index, ast.Slice):
                values, place = self.symbol(sequence, scope).in_order(), symbols.value_of(self.symbol(index, scope))
                if type(place) is int and (0 if whole_literal(index) is None else -len(values)) <= place < len(values):
                    return values[place]
                raise Outside("an index must be a constant within the sequence")
        raise Outside("it is not translated")

    def application(self, node: ast.expr, arguments: list[ast.expr], scope: Scope, sign: int) -> Symbol:
        meant = self.program.names[node]
        if meant is ALL or meant is ANY:
            return self.quantifier(node, arguments[0], scope, sign)
        if meant is WORDS["len"] and self.is_states(arguments[0]):
            return Linear.of(self.system.power(3))
        if not isinstance(meant, Function):
            if meant is WORDS["states"]:
                raise Outside("only all(...) and not any(...) may go over the states, where the claim needs them true")
            if meant.name not in TRANSLATED:
                raise Outside(f"'{meant.name}' has no fold")
            return getattr(self.meanings, meant.name)(*(self.symbol(argument, scope) for argument in arguments))
        values = [self.symbol(argument, scope) for argument in arguments]
        reached = self.constants.reached_from(meant.body)
        if meant not in reached:
            return self.symbol(meant.body, dict(zip(meant.parameters or (), values, strict=True)), sign)
        if len(values) != 1 or meant in self.program.per_n or reached & {ALL, ANY, WORDS["tower"]}:
            raise Outside("a recurrence has one parameter, and is about numbers alone")
        value, defined = self.recurrences.call(meant, values[0])
        self.needs(defined)
        return value

    def unfold(self, function: Function, argument: Linear) -> tuple[Symbol, Term]:
        outer, self.guard, self.faults = (self.guard, self.faults), True, []
        value = self.symbol(function.body, dict.fromkeys(function.parameters or (), argument))
        defined = no(either(*self.faults))
        self.guard, self.faults = outer
        return value, defined

    def quantifier(self, node: ast.expr, argument: ast.expr, scope: Scope, sign: int) -> Term:
        is_all = self.program.names[node] is ALL
        needs_each = sign == (FOR if is_all else AGAINST)
        if isinstance(argument, Comprehension):
            with self.quantifiers.part(may_fail=not needs_each):
                items = tuple(self.loop(argument, 0, scope, sign, over_states=needs_each))
        else:
            items = self.symbol(argument, scope).items
        self.quantifiers.visit(node, self.guard, [present for present, _ in items])
        if is_all:
            return both(*(either(no(present), value) for present, value in items))
        return either(*(both(present, value) for present, value in items))

    def loop(self, node: Comprehension, level: int, scope: Scope, sign: int, over_states: bool) -> list[Item]:
        """Every instance, as if none ended the loop early. That can only add to the faults."""
        if level == len(node.generators):
            return [Item(True, self.symbol(node.elt, scope, sign))]
        clause = node.generators[level]
        if over_states and self.is_states(clause.iter):
            sequence = Items.of(StateSymbol.of((True, self.system.any_state())))
        else:
            sequence = self.symbol(clause.iter, scope)
        found: list[Item] = []
        for present, value in sequence.items:
            inner = scope | _bound(clause.target, value)
            for condition in clause.ifs:
                with self.given(present):
                    present = present is not False and both(present, self.symbol(condition, inner))
            if present is not False:
                with self.given(present):
                    deeper = self.loop(node, level + 1, inner, sign, over_states)
                found += (Item(both(present, item.present), item.value) for item in deeper)
        return found

    def is_states(self, node: ast.expr) -> bool:
        return self.program.names.get(node) is WORDS["states"]


def _bound(target: ast.expr, value: Symbol) -> Scope:
    if isinstance(target, ast.Name):
        return {target.id: value}
    parts, values = getattr(target, "elts", []), value.in_order()
    if len(parts) != len(values):
        raise Outside("the items do not unpack into these variables")
    return {name: symbol for pair in zip(parts, values, strict=True) for name, symbol in _bound(*pair).items()}
