"""Takes a comparison that automata cannot decide, such as one with a count, to weighted automata.

An equation holds where the automaton for the difference of its sides gives 0. Any other comparison, and the failure
of an equation, is shown only for a short range of n, by the value of the difference at each n.
"""

from collections.abc import Sequence
from dataclasses import replace

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.prover import TRUE, Answer, Table
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.atoms import guard_of
from hanoi_proofs.lean.proof.constants import MOST_CASES
from hanoi_proofs.lean.proof.counting import Counted, Counter
from hanoi_proofs.lean.proof.linear import Comparison
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.steps import Goal, Step
from hanoi_proofs.lean.proof.variables import Encoded, standard_variables
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import NUMBER, Call, Numeral, Term, call, listed, numeral
from hanoi_proofs.lean.weighted.operations import letter_number, letters
from hanoi_proofs.lean.weighted.reduction import combined
from hanoi_proofs.lean.weighted.zeros import Reader, Word, guess_zeros

_LONGEST_SAMPLE = 40
_LARGEST_N_WITH_A_VALUE = 100
_NO_PATTERN = "holds for values that follow no pattern which an automaton was found for"


class Equations:
    """Finds the step for a comparison of counts or sequences. `disks` is the range of n of the claim."""

    def __init__(self, workshop: Workshop, counter: Counter, optimistic: bool, disks: DiskRange) -> None:
        self._workshop = workshop
        self._counter = counter
        self._optimistic = optimistic
        self._disks = disks

    def step(self, goal: Goal, comparison: Comparison) -> Step | None:
        """None if this kind of goal cannot be shown by counting. Raises `Obstacle` if a part cannot be counted."""
        assert isinstance(goal.formula, Call)
        use = rules.first_use("Counting", goal.formula, self._optimistic)
        if use:
            return rules.applied(use.rewrite(goal.formula), goal, goal.formula)
        quotients = [atom for atom in comparison.factors if _is_a_quotient(atom)]
        if quotients and comparison.relation == "=":
            return comparison.solved_for(quotients[0])
        difference = call("-", comparison.left, comparison.right)
        variables = list(standard_variables(difference))
        if goal.side and comparison.relation == "=":
            return self._where_zero(difference, variables)
        return self._by_values(goal, difference, variables)

    def _where_zero(self, difference: Term, variables: list[Encoded]) -> Step:
        counted = self._counter.counted(difference, variables, "h")
        guard = self._guard(counted, variables)
        longest = _LONGEST_SAMPLE + min(self._disks.last or self._disks.first, _LARGEST_N_WITH_A_VALUE)
        table = guess_zeros(Reader(counted.automaton, counted.size, guard.bases), guard, longest, self._workshop.tick)
        if table is None:
            raise Obstacle(_NO_PATTERN)
        zeros = self._workshop.formula_of(self._answer(table, variables), variables)
        rest = self._counter.counted(call("if", zeros, difference, numeral(0)), variables, "known.left")
        leading_zeros = _leading_zeros_until_nothing(rest, guard.bases)
        is_zero = f"(Weighted.Gives.zero {leading_zeros} {rest.proof} rfl (by decide +kernel))"
        proof = f"(Bound.of_implication fun known => Weighted.equal_if {is_zero} known.right)"
        return Step(call("∧", *rest.conditions, zeros), proof)

    def _guard(self, counted: Counted, variables: Sequence[Encoded]) -> Table:
        """Accepts the codes of the variables' values for which the automaton is known to give its number."""
        automata = self._workshop.automata
        (condition,) = counted.conditions
        answer = self._workshop.answer_of(condition) or TRUE
        for variable in variables:
            answer, _ = automata.combination("∧", answer, guard_of(variable, variable.track, automata)[0])
        tracks = [variable.track for variable in variables]
        bases = tuple(track.base for track in tracks)
        table = answer.table.complement() if answer.negated else answer.table
        own_digits = [[digits[tracks.index(track)] for track in answer.arguments] for digits in letters(bases)]
        columns = [table.columns[letter_number(table.bases, digits)] for digits in own_digits]
        rows = tuple(tuple(row[column] for column in columns) for row in table.rows)
        return Table(bases, tuple(range(len(columns))), rows, table.accepting)

    def _answer(self, table: Table, variables: Sequence[Encoded]) -> Answer:
        if len(set(table.accepting)) == 1:
            return replace(TRUE, negated=table.accepting[0])
        name = self._workshop.script.define("automaton", "Automaton", packing.automaton(table))
        tracks = [variable.track for variable in variables]
        return self._workshop.automata.library_answer(replace(table, name=name), tracks)

    def _by_values(self, goal: Goal, difference: Term, variables: list[Encoded]) -> Step | None:
        """Takes the comparison apart by the values that the difference of its sides has in the range."""
        words = self._words_of_the_range(variables)
        if words is None:
            return None
        counted = self._counter.counted(difference, variables, "h")
        reader = Reader(counted.automaton, counted.size, [2] * len(variables))
        values = listed(list(dict.fromkeys(numeral(reader.value(word)) for word in words)), NUMBER)
        assert isinstance(goal.formula, Call)
        use = rules.first_use("Values", goal.formula, self._optimistic, {"values": values})
        assert use is not None
        return rules.applied(use.rewrite(goal.formula), goal, goal.formula)

    def _words_of_the_range(self, variables: Sequence[Encoded]) -> list[Word] | None:
        """The word for each n of the range. It is None if the range is long, or if n cannot be the only variable."""
        if not variables:
            return [()]
        first = self._disks.first
        last = self._disks.last
        is_short = last is not None and last <= min(first + MOST_CASES, _LARGEST_N_WITH_A_VALUE)
        if not is_short or [variable.kind for variable in variables] != ["Unary"]:
            return None
        return [(1, *[0] * n) for n in self._disks]


def _is_a_quotient(atom: Term) -> bool:
    match atom:
        case Call("/", (_, divisor)):
            return not isinstance(divisor, Numeral)
    return isinstance(atom, Call) and atom.head == "mean"


def _leading_zeros_until_nothing(counted: Counted, bases: Sequence[int]) -> int:
    """After how many leading zeros no weight is left. If some is always left, the guess of the zeros was wrong."""
    weights = dict(counted.automaton.start)
    zeros = (0,) * len(bases)
    for count in range(counted.size + 1):
        if not weights:
            return count
        weights = combined((weight, dict(counted.automaton.step(zeros, state))) for state, weight in weights.items())
    raise Obstacle(_NO_PATTERN)
