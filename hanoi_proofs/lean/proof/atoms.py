"""Finds the library's automaton for a rule of `Rules/Atoms.lean`, or for the codes of a variable."""

from dataclasses import replace
from fractions import Fraction

from hanoi_proofs.lean import tables
from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.prover import TRUE, Answer, AutomataProver, Track
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.proof.rule_syntax import Pattern
from hanoi_proofs.lean.proof.rules import Use
from hanoi_proofs.lean.proof.variables import Encoded
from hanoi_proofs.lean.terms import Numeral


def atom(use: Use, script: Script, automata: AutomataProver) -> tuple[Answer, str] | None:
    """The answer for a rule that ends in an automaton, and a proof that it bounds the rule's left side.

    The result is None for any other rule.
    """
    result = use.rule.conclusion.arguments[1]
    if result.head.startswith("Tables."):
        table = tables.table(result.head.removesuffix(".Accepts"))
        return automata.library_answer(table, _tracks(use, result.arguments[0])), f"Bound.of_iff {use.proof}"
    if result.head.startswith("Atoms."):
        *parameters, values = result.arguments
        machine = tables.machine_for(result.head, [_constant(use, parameter) for parameter in parameters])
        tracks = _tracks(use, values)
        name = script.define("automaton", "Automaton", packing.automaton(machine.table))
        agreement = machine.agreement(script, name, [track.value for track in tracks])
        answer = automata.library_answer(replace(machine.table, name=name), tracks)
        return answer, f"Bound.via ({agreement}) (Bound.of_iff {use.proof})"
    return None


def guard_of(variable: Encoded, track: Track, automata: AutomataProver) -> tuple[Answer, str]:
    """The automaton for the numbers that encode a value of the variable, and the theorem that says so."""
    if variable.size:
        fits = automata.library_answer(tables.table("Tables.fits"), [track, variable.size.track])
        return fits, f"(Guard.state {variable.size.name})"
    if variable.kind == "Unary":
        return automata.library_answer(tables.table("Tables.is_power"), [track]), "Guard.unary"
    return TRUE, "Guard.binary"


def _tracks(use: Use, values: Pattern) -> list[Track]:
    """The tracks for a list such as `[code s, nat k]`."""
    tracks = []
    while values.arguments:
        value, values = values.arguments
        variable = use.bindings[value.arguments[0].head]
        assert isinstance(variable, Encoded)
        tracks.append(variable.track)
    return tracks


def _constant(use: Use, parameter: Pattern) -> Fraction:
    number = use.bindings[parameter.head]
    assert isinstance(number, Numeral)
    return number.value
