"""Decides formulas about natural numbers by automata, and gives a Lean proof for each step."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.blocks import BY_KERNEL, earlier_blocks
from hanoi_proofs.lean.automata.certificate import Certificate, Operand
from hanoi_proofs.lean.automata.linear import linear
from hanoi_proofs.lean.automata.product import product
from hanoi_proofs.lean.automata.projection import projection
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.automata.tables import MOST_TRANSITIONS, Limits, Table, TooLarge, numbered

__all__ = ["FALSE", "TRUE", "Answer", "AutomataProver", "Table", "TooLarge", "Track"]

Connective = Literal["∧", "∨", "→"]

_CONNECTIVE_NAMES = {"∧": "and", "∨": "or", "→": "implies"}
_TRUTH_FUNCTIONS: dict[str, Callable[[bool, bool], bool]] = {
    "∧": lambda left, right: left and right,
    "∨": lambda left, right: left or right,
    "→": lambda left, right: not left or right,
}
_NEVER = Table(bases=(), columns=(0,), rows=((0,),), accepting=(False,), name="Automaton.never")


@dataclass(frozen=True)
class Track:
    """A natural number that an automaton reads. `value` is Lean text, and equal text means the same track."""

    value: str
    base: int


@dataclass(frozen=True, eq=False)
class Answer:
    """A proposition: that an automaton accepts some tracks, or plain `True` or `False`."""

    table: Table
    negated: bool
    arguments: tuple[Track, ...]  # One for each track of the table. Only a library's automaton repeats any.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and (self.automaton, self.arguments) == (other.automaton, other.arguments)

    def __hash__(self) -> int:
        return hash((self.automaton, self.arguments))

    @property
    def constant(self) -> bool | None:
        """The truth value, if the proposition is plain `True` or `False`."""
        return None if self.arguments else self.negated

    @property
    def tracks(self) -> tuple[Track, ...]:
        """The tracks that the automaton reads, each once."""
        return tuple(dict.fromkeys(self.arguments))

    @property
    def automaton(self) -> str:
        """The automaton, as a Lean term."""
        return f"{self.table.name}.complement" if self.negated else self.table.name

    def text(self) -> str:
        """The proposition, as a Lean term."""
        if self.constant is not None:
            return str(self.constant)
        return f"({self.automaton}.Accepts {_values(self.arguments)})"

    def renamed(self, tracks: Mapping[Track, Track]) -> "Answer":
        """The same automaton on other tracks. Those that are not in the mapping stay."""
        return replace(self, arguments=tuple(tracks.get(track, track) for track in self.arguments))

    def operand(self, tracks: Sequence[Track]) -> Operand:
        """The automaton, as the operand of an operation on these tracks."""
        table = self.table.complement() if self.negated else self.table
        return Operand(table, [tracks.index(track) for track in self.arguments])


TRUE = Answer(_NEVER, True, ())
FALSE = Answer(_NEVER, False, ())


@dataclass(frozen=True)
class _Rule:
    """A theorem of the script about one operation. Its variables `v0`, `v1` and so on stand for the tracks."""

    theorem: str
    variables: Sequence[Track]
    result: Answer

    def applied_to(self, tracks: Sequence[Track]) -> tuple[Answer, str]:
        result = self.result.renamed(dict(zip(self.variables, tracks, strict=True)))
        return result, f"({' '.join([self.theorem, *(track.value for track in tracks)])})"


class AutomataProver:
    """Works out operations on answers. Each returns its result and a Lean term that proves it right.

    The theorems that the terms apply are added to the script. An operation that would cost Lean more than
    `most_transitions` raises `TooLarge`. `tick` is called now and then, and may raise to stop the work.
    """

    def __init__(
        self, script: Script, most_transitions: int = MOST_TRANSITIONS, tick: Callable[[], None] = lambda: None
    ) -> None:
        self._script = script
        self._limits = Limits(most_transitions, tick)
        self._tables = {_NEVER: _NEVER}
        self._rules: dict[Hashable, _Rule] = {}

    def library_answer(self, table: Table, tracks: Sequence[Track]) -> Answer:
        """That an automaton which the library defines accepts the tracks. They need not be distinct."""
        if tuple(track.base for track in tracks) != table.bases:
            raise ValueError(f"{table.name} reads tracks with the bases {table.bases}")
        return Answer(table, False, tuple(tracks))

    def negation(self, x: Answer) -> tuple[Answer, str]:
        """The term proves `result ↔ ¬ x`."""
        result = replace(x, negated=not x.negated)
        if x.constant is not None:
            return result, f"(Automata.Shortcut.not_{_boolean(x.constant)})"
        lemma = "iff_not_complement" if x.negated else "complement_iff_not"
        return result, f"(Automaton.{lemma} {x.table.name} {_values(x.arguments)})"

    def combination(self, connective: Connective, x: Answer, y: Answer) -> tuple[Answer, str]:
        """The term proves `result ↔ x ∧ y`, or the same for another connective."""
        if x.constant is not None or y.constant is not None or x == y:
            return self._shortcut(connective, x, y)
        positions, tracks = numbered(x.arguments + y.arguments)
        key = (connective, x.automaton, y.automaton, *positions)
        if key not in self._rules:
            variables = _variables(tracks)
            renaming = dict(zip(tracks, variables, strict=True))
            self._rules[key] = self._product_rule(connective, x.renamed(renaming), y.renamed(renaming), variables)
        return self._rules[key].applied_to(tracks)

    def projection(self, x: Answer, track: Track, side: bool) -> tuple[Answer, str]:
        """The term proves `Bound side result (∃ track, x)`. The result is exact, but only one side is proved."""
        visible = [other for other in x.tracks if other != track]
        if any(other.value == track.value for other in visible):
            raise ValueError(f"{track.value} is read in two bases")
        if track not in x.tracks:
            return x, f"(Automata.Shortcut.exists_unused {_boolean(side)} {x.text()})"
        tracks = [*visible, track]
        key = ("∃", side, x.automaton, *map(tracks.index, x.arguments))
        if key not in self._rules:
            variables = _variables(tracks)
            self._rules[key] = self._projection_rule(
                x.renamed(dict(zip(tracks, variables, strict=True))), variables, side
            )
        return self._rules[key].applied_to(visible)

    def linear(self, terms: Sequence[tuple[int, Track]], relation: Literal["≤", "="], bound: int) -> tuple[Answer, str]:
        """The term proves `result ↔ dot [factors] [values] ≤ bound`, or the same for `=`."""
        factors = [factor for factor, _ in terms]
        tracks = [track for _, track in terms]
        if len(set(tracks)) < len(tracks) or any(track.base != 2 for track in tracks):
            raise ValueError("the tracks of a linear atom must be distinct and have base 2")
        key = (relation, bound, *factors)
        if key not in self._rules:
            self._rules[key] = self._linear_rule(factors, relation, bound, _variables(tracks))
        return self._rules[key].applied_to(tracks)

    def _shortcut(self, connective: Connective, x: Answer, y: Answer) -> tuple[Answer, str]:
        """A combination that depends on one answer at most."""
        word = _CONNECTIVE_NAMES[connective]
        holds = _TRUTH_FUNCTIONS[connective]
        if x.constant is not None:
            other, lemma = y, f"{_boolean(x.constant)}_{word}"
            if_false, if_true = holds(x.constant, False), holds(x.constant, True)
        elif y.constant is not None:
            other, lemma = x, f"{word}_{_boolean(y.constant)}"
            if_false, if_true = holds(False, y.constant), holds(True, y.constant)
        else:
            other, lemma = x, f"{word}_self"
            if_false, if_true = holds(False, False), holds(True, True)

        if if_false and not if_true:
            result, argument = self.negation(other)
        elif if_true and not if_false:
            result, argument = other, other.text()
        else:
            result, argument = TRUE if if_true else FALSE, other.text()
        return result, f"(Automata.Shortcut.{lemma} {argument})"

    def _product_rule(self, connective: Connective, x: Answer, y: Answer, variables: Sequence[Track]) -> _Rule:
        bases = [variable.base for variable in variables]
        holds = _TRUTH_FUNCTIONS[connective]
        certificate = product(bases, x.operand(variables), y.operand(variables), holds, self._limits)
        result = self._result(certificate, variables)
        parameters = f"Automata.Connective.{_CONNECTIVE_NAMES[connective]}"
        checked = self._checked("Product", "checkNode", [x, y, result], certificate, parameters)
        proof = _from_automaton("Iff.trans", result, f"{checked} (Automata.nth {_values(variables)})")
        return self._rule(
            "product", variables, result, f"{result.text()} ↔ ({x.text()} {connective} {y.text()})", proof
        )

    def _projection_rule(self, x: Answer, variables: Sequence[Track], side: bool) -> _Rule:
        *visible, hidden = variables
        certificate = projection([variable.base for variable in variables], x.operand(variables), side, self._limits)
        result = self._result(certificate, visible)
        checked = self._checked("Projection", "checkTask", [x, result], certificate, _boolean(side))
        proof = _from_automaton("Bound.via", result, f"{checked} (Automata.nth {_values(visible)})")
        statement = f"Bound {_boolean(side)} {result.text()} (∃ {hidden.value} : Nat, {x.text()})"
        return self._rule("projection", visible, result, statement, proof)

    def _linear_rule(self, factors: Sequence[int], relation: str, bound: int, variables: Sequence[Track]) -> _Rule:
        certificate = linear(factors, relation == "=", bound, self._limits)
        result = self._result(certificate, variables)
        factors_text = f"[{', '.join(map(_integer, factors))}]"
        relation_name = "equal" if relation == "=" else "atMost"
        parameters = f"{factors_text} Automata.Relation.{relation_name} {_integer(bound)}"
        checked = self._checked("Linear", "checkNode", [result], certificate, parameters)
        proof = _from_automaton("Iff.trans", result, f"{checked} {_values(variables)} rfl")
        statement = f"{result.text()} ↔ dot {factors_text} {_values(variables)} {relation} {_integer(bound)}"
        return self._rule("linear", variables, result, statement, proof)

    def _result(self, certificate: Certificate, variables: Sequence[Track]) -> Answer:
        """The answer that an operation gives. Of an automaton and its complement, the script defines only one."""
        table = certificate.result.table
        negated = table.accepting[0]
        if negated:
            table = table.complement()
        if table not in self._tables:
            name = self._script.define("automaton", "Automaton", packing.automaton(table))
            self._tables[table] = replace(table, name=name)
        arguments = tuple(variables[position] for position in certificate.result.positions)
        return Answer(self._tables[table], negated, arguments)

    def _checked(
        self, structure: str, test: str, answers: Sequence[Answer], certificate: Certificate, parameters: str
    ) -> str:
        """Applies the soundness theorem of a Lean structure to a certificate, up to the values of the tracks."""
        kind = f"Automata.{structure}"
        term = " ".join([f"({kind}.mk", *(answer.automaton for answer in answers), *certificate.fields]) + ")"
        if certificate.block_ends:
            term = self._script.define("certificate", kind, term)
        earlier = earlier_blocks(self._script, "block", f"{kind}.{test} {term} {parameters}", certificate.block_ends)
        return f"{kind}.sound {term} {parameters} {earlier} {BY_KERNEL}"

    def _rule(self, prefix: str, variables: Sequence[Track], result: Answer, statement: str, proof: str) -> _Rule:
        binders = f"({' '.join(variable.value for variable in variables)} : Nat)" if variables else ""
        return _Rule(self._script.prove(prefix, binders, statement, proof), variables, result)


def _from_automaton(transitivity: str, result: Answer, proof: str) -> str:
    """If the result is a constant, turns a proof about its one-state automaton into one about the constant."""
    if result.constant is None:
        return proof
    lemma = "true_iff_not_never" if result.constant else "false_iff_never"
    return f"{transitivity} Automaton.{lemma} ({proof})"


def _variables(tracks: Sequence[Track]) -> list[Track]:
    return [Track(f"v{position}", track.base) for position, track in enumerate(tracks)]


def _values(tracks: Iterable[Track]) -> str:
    return f"[{', '.join(track.value for track in tracks)}]"


def _boolean(value: bool) -> str:
    return "true" if value else "false"


def _integer(value: int) -> str:
    return f"({value} : Int)"
