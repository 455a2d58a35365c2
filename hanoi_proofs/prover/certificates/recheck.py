"""Regenerates every obligation of a certificate, lemmas included, and puts each to a solver. It uses no finder."""

from collections.abc import Iterator
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.methods.induction import checker, smtlib
from hanoi_proofs.methods.induction.checker import Obligation
from hanoi_proofs.methods.induction.lemmas import EVERY_N, lemma
from hanoi_proofs.methods.induction.records import read_proof
from hanoi_proofs.methods.induction.translation.claim import translate
from hanoi_proofs.methods.induction.translation.symbols import Outside
from hanoi_proofs.methods.induction.witnesses import Witness, quantifiers_at
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.events import Answered, Event, Rejected


def recheck(spec: Spec, certificate: dict[str, Any], solver: str, memory: int) -> Iterator[Event]:
    """The work of a worker."""
    try:
        obligations = list(_obligations(spec, certificate))
    except Outside as outside:
        yield Rejected(f"induction does not apply to this claim: {outside}")
    except ValueError as error:
        yield Rejected(str(error))
    else:
        for name, script in obligations:
            answer = smtlib.answer(script, solver)
            yield Answered(name, script, answer)
            if answer != "unsat":
                return


def _obligations(spec: Spec, certificate: dict[str, Any]) -> Iterator[Obligation]:
    program = check_claim(spec)
    claim = translate(program, spec.disks)
    try:
        witnesses = [
            Witness(instance["n"], tuple(read_state(text, sizes=instance["n"]) for text in instance["states"]))
            for instance in certificate["instances"]
            if instance["n"] in spec.disks and instance["n"] <= limits.DISKS
        ]
    except ValueError as error:
        raise ValueError(f"an instance has a bad state: {error}") from None
    filled = {node for node, had in quantifiers_at(program, witnesses).items() if had}
    parts = [("claim", claim.system, claim.goal, spec.disks, certificate["claim"])]
    if (unreached := claim.never_reaches_other_than(filled)) is not True:
        parts.append(("quantifiers with no instance", claim.system, unreached, spec.disks, certificate["unreached"]))
    for name in claim.lemmas:
        if name not in certificate["lemmas"]:
            raise ValueError(f"the claim needs the {name} lemma, and the certificate has no proof of it")
        statement = lemma(name)
        parts.append((f"{name} lemma", statement.system, statement.goal, EVERY_N, certificate["lemmas"][name]))
    for part, system, goal, disks, record in parts:
        for name, script in checker.obligations(system, goal, disks, read_proof(record, system)):
            yield Obligation(f"{part}: {name}", script)
