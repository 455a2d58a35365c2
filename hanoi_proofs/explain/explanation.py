"""Explains a claim that came out false, by following it down to the comparison that failed."""

import ast
from contextlib import suppress

from hanoi_proofs.claims.counterexample import Counterexample, ShownPath, WrongMoves
from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.names import Function, variables_of
from hanoi_proofs.claims.language.syntax import Comprehension, room_to_recurse
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.operations import COMPARISONS
from hanoi_proofs.claims.meaning.values import Fault, Scope, write
from hanoi_proofs.explain.inspector import Inspector
from hanoi_proofs.explain.moves import wrong_moves
from hanoi_proofs.explain.paths import shown_paths
from hanoi_proofs.limits import OutOfReach

_MOST_CHARACTERS = 10_000
_MOST_CALLS = 20


def explain(inspector: Inspector) -> Counterexample:
    """The reason why a claim is false."""
    descent = _Descent(inspector)
    # Explaining may evaluate what short-circuiting had spared. The claim is false whatever comes of that.
    with room_to_recurse(), suppress(Fault, OutOfReach):
        descent.follow(inspector.program.tree, {}, False)
    n = inspector.evaluator.world.n
    return Counterexample(n, descent.bindings, tuple(descent.facts), descent.paths, descent.wrong_moves)


class _Descent:
    def __init__(self, inspector: Inspector) -> None:
        self.inspector, self.program, self.value = inspector, inspector.program, inspector.value
        self.bindings: dict[str, str] = {}
        self.facts: list[str] = []
        self.paths: tuple[ShownPath, ...] = ()
        self.wrong_moves: WrongMoves | None = None
        self.calls = 0

    def text(self, node: ast.expr) -> str:
        return self.program.spans[node].text

    def follow(self, node: ast.expr, scope: Scope, truth: bool) -> None:
        """`node` came out as `truth`, and the claim needed the opposite."""
        meant = self.program.names.get(node)
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.follow(operand, scope, not truth)
            case ast.BoolOp(sign, operands) if isinstance(sign, ast.Or) == truth:
                self.follow(next(x for x in operands if self.value(x, scope) == truth), scope, truth)
            case ast.BoolOp(_, operands):
                self.facts += (f"{self.text(x)} is {str(truth).lower()}" for x in operands[:-1])
                self.follow(operands[-1], scope, truth)
            case ast.IfExp(condition, then, otherwise):
                self.follow(then if self.value(condition, scope) else otherwise, scope, truth)
            case ast.Call(_, [items]) if meant is (ANY if truth else ALL) and isinstance(items, Comprehension):
                self.instance(items, scope, truth)
            case ast.Name() | ast.Call() if isinstance(meant, Function) and self.calls < _MOST_CALLS:
                self.calls += 1
                arguments = [self.value(argument, scope) for argument in getattr(node, "args", [])]
                inner = dict(zip(meant.parameters or (), arguments, strict=True))
                written = {name: write(value, _MOST_CHARACTERS) for name, value in inner.items()}
                self.facts += (
                    f"in {meant.head.text}, {k} = {v}" for k, v in written.items() if self.bindings.get(k) != v
                )
                self.follow(meant.body, inner, truth)
            case ast.Call(_, arguments) if meant is WORDS["solves"] and not truth:
                self.facts.append(f"{self.text(node)} is false")
                self.moves(arguments, scope)
            case ast.Compare():
                self.comparison(node, scope, truth)
            case _:
                self.facts.append(f"{self.text(node)} is {str(truth).lower()}")
                self.paths = shown_paths(self.inspector, [node], scope)

    def moves(self, arguments: list[ast.expr], scope: Scope) -> None:
        """Says where the moves that `solves` was given go wrong."""
        values = [self.value(argument, scope) for argument in arguments]
        wrong = self.wrong_moves = wrong_moves(self.inspector.evaluator.world, *values)
        if wrong is None:
            return
        number = write(wrong.number)
        if wrong.move:
            move = f"{wrong.move.source}->{wrong.move.target}"
            self.facts.append(f"move {number}, {move}, is illegal: {wrong.reason}")
            self.facts.append(f"the state before it is {wrong.state}")
        else:
            self.facts.append(f"no move is illegal, but after {number} of them the state is {wrong.state}")
            self.facts.append(wrong.reason)

    def instance(self, items: Comprehension, scope: Scope, truth: bool) -> None:
        inner = self.inspector.instance(items, scope, truth)
        for variable in (name.id for clause in items.generators for name in variables_of(clause.target)):
            shown = variable
            while shown in self.bindings:
                shown += "'"
            self.bindings[shown] = write(inner[variable], _MOST_CHARACTERS)
        self.follow(items.elt, inner, truth)

    def comparison(self, node: ast.Compare, scope: Scope, truth: bool) -> None:
        operands = [node.left, *node.comparators]
        values = [self.value(node.left, scope)]
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            meant = self.program.names.get(operand)
            is_lazy = isinstance(operand, ast.GeneratorExp) or meant in (WORDS["states"], WORDS["range"])
            if is_lazy and isinstance(sign, ast.In | ast.NotIn):
                break  # It was searched without being stored, and may be far too long to show.
            values.append(self.value(operand, scope))
            if not COMPARISONS[type(sign)](*values[-2:]):
                del operands[: len(values) - 2], values[:-2]
                break
        sides = [(self.text(x), write(value, _MOST_CHARACTERS)) for x, value in zip(operands, values, strict=False)]
        known = [f"{text} = {value}" for text, value in sides if text != value]
        if len(known) == 2 and not truth:
            self.facts.append(", but ".join(known))
        else:
            outcome = f"{self.text(node)} is {str(truth).lower()}"
            self.facts.append(f"{' and '.join(known)}, so {outcome}" if known else outcome)
        self.paths = shown_paths(self.inspector, operands[: len(values)], scope)
