"""Proofs as plain data, in the form in which certificates hold them."""

import re
from typing import Any

from hanoi_proofs.methods.induction import folds
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.system import System, Track
from hanoi_proofs.methods.induction.terms import Operation, Term, Variable, is_bool, make, operations
from hanoi_proofs.methods.induction.variants.folds import VariantSystem
from hanoi_proofs.notation.numbers import read_whole_number, write_number

Record = dict[str, Any]
_FOLDS = [
    (folds.EQUAL, 2),
    (folds.BETWEEN, 2),
    *((x, 1) for x in (folds.SMALLEST, folds.LARGEST, *map(folds.to_tower, range(3)))),
]
_PAIRS = dict(zip(("ab", "ac", "bc"), folds.PEG_PAIRS, strict=True))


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


def read_proof(record: Record, system: System) -> Proof:
    """Raises `ValueError` unless each invariant is a linear formula over the system's registers."""
    invariants = []
    for number, lines in enumerate(record["invariants"], 1):
        try:
            for name in dict.fromkeys(word for line in lines for word in line.split(" ")):
                if isinstance(system, VariantSystem):
                    _add_variant_register(name, system)
                else:
                    _add_register(name, system)
            invariants.append(_read_invariant(lines, list(system.start)))
        except ValueError as error:
            raise ValueError(f"invariant {number} does not fit the claim: {error}") from None
    return Proof(tuple(invariants), record["unrolled"])


def _add_register(name: str, system: System) -> None:
    """An invariant may speak of a power or a fold that the claim's formula has no need of."""
    letters: dict[str, Variable | int] = {x.name: x for x in system.letters}
    letters |= {"a": 0, "b": 1, "c": 2}
    if power := re.fullmatch("power_(-?[0-9a-f]+)", name):
        system.power(int(power[1], 16))
    for fold, arity in _FOLDS:
        found = re.fullmatch(fold.name + r"_(s\d+|[abc])((?:~ab|~ac|~bc){0,3})" * arity + r"\.\w+", name)
        if found and letters.keys() >= set(found.groups()[::2]):
            moves = (tuple(_PAIRS[pair] for pair in text.split("~")[1:]) for text in found.groups()[1::2])
            system.read(fold, *map(Track, map(letters.__getitem__, found.groups()[::2]), moves))


def _add_variant_register(name: str, system: VariantSystem) -> None:
    """As `_add_register`, for the folds that the facts about a distance speak of."""
    letters: dict[str, Variable | int] = {x.name: x for x in system.letters}
    letters |= {"a": 0, "b": 1, "c": 2}
    arcs = {f"{p}{q}": (int(p), int(q)) for p, q in system.puzzle.arcs}
    track = rf"_({'|'.join(letters)})((?:~(?:{'|'.join(arcs)})){{0,3}})"
    if found := re.fullmatch(f"(distance|equal){track}{track}", name) or re.fullmatch(f"(pending|moved){track}", name):
        parts = zip(found.groups()[1::2], found.groups()[2::2], strict=True)
        tracks = [Track(letters[base], tuple(arcs[arc] for arc in moves.split("~")[1:])) for base, moves in parts]
        if tracks[1:]:
            (system.distance if found[1] == "distance" else system.is_same)(*tracks)
        elif tracks[0].moves:
            (system.is_pending if found[1] == "pending" else system.has_moved)(*tracks)


def _read_invariant(lines: list[str], registers: list[Variable]) -> Term:
    known: dict[str, Term] = {"true": True, "false": False} | {register.name: register for register in registers}

    def term(word: str) -> Term:
        if number := re.fullmatch(r"(-?)([0-9]+)", word):
            return read_whole_number(number[2]) * (-1 if number[1] else 1)
        if word not in known:
            raise ValueError(f"{word!r} is neither a register nor an earlier line")
        return known[word]

    whole: Term = 0
    for place, line in enumerate(lines):
        sign, *words = line.split(" ")
        whole = known[f"#{place}"] = make(sign, *map(term, words))
    if not is_bool(whole):
        raise ValueError("it is not true or false")
    return whole
