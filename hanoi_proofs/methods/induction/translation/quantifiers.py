"""Keeps account, during a translation, of the quantifiers that could pass for want of an instance."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import Term, both, either
from hanoi_proofs.methods.induction.translation.symbols import Outside


class Quantifiers:
    def __init__(self, watched: set[ast.AST], system: System) -> None:
        self._watched, self._system = watched, system
        self._visits: list[ast.AST] = []
        self._reached: dict[ast.AST, list[Term]] = defaultdict(list)
        self._instances: dict[ast.AST, list[Term]] = defaultdict(list)
        self._may_be_empty: set[ast.AST] = set()
        self._doubtful: set[ast.AST] = set()

    def visit(self, node: ast.AST, guard: Term, presences: Sequence[Term]) -> None:
        if node in self._watched:
            self._visits.append(node)
            self._reached[node].append(guard)
            self._instances[node] += (both(guard, present) for present in presences)
            if not any(present is True for present in presences):
                self._may_be_empty.add(node)

    @contextmanager
    def part(self, may_fail: bool) -> Iterator[None]:
        """A part that `may_fail` has an alternative, which can make the claim true without it.

        Instances are sought on a few states. A loop over `states` in such a part may hold on those and fail on
        others, so the other quantifiers there could show an instance that the evaluator never comes to.
        """
        loops, visits = len(self._system.letters), len(self._visits)
        yield
        if may_fail and len(self._system.letters) > loops and len(self._visits) > visits + 1:
            self._doubtful.update(self._visits[visits:])

    def conditions(self) -> tuple[dict[ast.AST, Term], dict[ast.AST, Term]]:
        """For each quantifier, when it is reached, and when it has an instance."""
        for node in self._visits:
            if node in self._doubtful & self._may_be_empty:
                outside = Outside("whether it has an instance depends on a loop over the states that may fail")
                outside.node = node
                raise outside
        reached = {node: either(*guards) for node, guards in self._reached.items()}
        return reached, {node: either(*self._instances[node]) for node in reached}
