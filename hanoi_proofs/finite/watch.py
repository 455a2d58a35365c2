"""Keeps a sweep from counting, as instances of a quantifier, states that the plain loop would never reach."""

import ast

from hanoi_proofs.claims.evaluation.vacuity import Watch


class Unseen(Exception):
    """A frozen watch was told something new."""


class FreezableWatch(Watch):
    """A watch that is frozen while a sweep tries states which the claim may never reach."""

    frozen = False

    def note(self, quantifier: ast.AST, has_instance: bool) -> None:
        """Records a visit to a quantifier. Raises `Unseen` if the watch is frozen and the visit would change it."""
        if self.frozen and quantifier in self.universals:
            had_instance = self.had_instance.get(quantifier)
            if had_instance is None or (has_instance and not had_instance):
                raise Unseen
        super().note(quantifier, has_instance)
