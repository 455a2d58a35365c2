"""Proofs as plain data, in the form in which certificates hold them."""

import re
from collections.abc import Callable
from typing import Any

from hanoi_proofs.methods.induction.auxiliaries import RegisterNames
from hanoi_proofs.methods.induction.checker import Checker
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.terms import Operation, Term, Variable, is_bool, make, operations
from hanoi_proofs.notation.numbers import read_whole_number, write_number
from hanoi_proofs.puzzle import Puzzle

Record = dict[str, Any]


def proof_record(proof: Proof) -> Record:
    return {"invariants": [_lines(invariant) for invariant in proof.invariants], "unrolled": proof.unrolled}


def _lines(invariant: Term) -> list[str]:
    """One operation a line: its sign, then its operands. `#3` is line 3, from 0, and the last line is the whole."""
    places = {operation: place for place, operation in enumerate(operations([invariant]))}

    def word(term: Term) -> str:
        if isinstance(term, int):
            return str(term).lower() if isinstance(term, bool) else write_number(term)
        return f"#{places[term]}" if isinstance(term, Operation) else term.name

    return [" ".join([x.sign, *map(word, x.operands)]) for x in places] or [f"and {word(invariant)}"]


def read_proof(record: Record, checker: Checker, puzzle: Puzzle) -> Proof:
    """Raises `ValueError` unless each invariant is a linear formula over the checker's registers."""
    names = RegisterNames(checker, puzzle)
    invariants = []
    for number, lines in enumerate(record["invariants"], 1):
        try:
            invariants.append(read_invariant(lines, names.register))
        except ValueError as error:
            raise ValueError(f"invariant {number} does not fit the claim: {error}") from None
    return Proof(tuple(invariants), record["unrolled"])


def read_invariant(lines: list[str], register_named: Callable[[str], Variable | None]) -> Term:
    """Raises `ValueError` unless the lines are a formula about registers."""
    known: dict[str, Term] = {"true": True, "false": False}

    def term(word: str) -> Term:
        if number := re.fullmatch(r"(-?)([0-9]+)", word):
            return read_whole_number(number[2]) * (-1 if number[1] else 1)
        if word not in known:
            register = register_named(word)
            if register is None:
                raise ValueError(f"{word!r} is neither a register nor an earlier line")
            known[word] = register
        return known[word]

    whole: Term = 0
    for place, line in enumerate(lines):
        sign, *words = line.split(" ")
        whole = known[f"#{place}"] = make(sign, *map(term, words))
    if not is_bool(whole):
        raise ValueError("it is not true or false")
    return whole
