"""What the parts of one proof search share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hanoi_proofs.lean.automata.prover import Answer, AutomataProver
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.sequences import Sequences
from hanoi_proofs.lean.proof.variables import Encoded
from hanoi_proofs.lean.terms import FALSE, NUMBER, PROP, TRUE, Call, Term, call, items_of, listed


class Workshop:
    """Holds the script, and the automata and sequences that it defines. `tick` may raise to stop the search."""

    def __init__(self, tick: Callable[[], None]) -> None:
        self.tick = tick
        self.script = Script()
        self.automata = AutomataProver(self.script, tick=tick)
        self.sequences = Sequences(self.script)
        self._answers: dict[object, Answer] = {}

    def equation(self, term: Term, value: Term) -> str:
        """The name of a theorem that a term with no variable has this value."""
        relation = "↔" if term.type == PROP else "="
        return self.script.prove("value", "", f"{explicit(term)} {relation} {explicit(value)}", "by decide +kernel")

    def formula_of(self, answer: Answer, variables: Sequence[Encoded]) -> Term:
        """The answer as a formula, so that it can be part of a goal. Its tracks are among those of the variables."""
        if answer.constant is not None:
            return TRUE if answer.constant else FALSE
        head = f"{answer.automaton}.Accepts"
        self._answers[head] = answer
        values = {variable.track: call(variable.encoding, variable) for variable in variables}
        return Call(head, (listed([values[track] for track in answer.arguments], NUMBER),), PROP)

    def answer_of(self, formula: Term) -> Answer | None:
        """The answer for a formula that came from `formula_of`, or None for any other."""
        if not isinstance(formula, Call) or formula.head not in self._answers:
            return None
        values = items_of(formula.arguments[0]) or []
        variables = [value.arguments[0] for value in values if isinstance(value, Call)]
        tracks = tuple(variable.track for variable in variables if isinstance(variable, Encoded))
        return replace(self._answers[formula.head], arguments=tracks)
