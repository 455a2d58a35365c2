"""Makes a certificate's claim again from its text, and has a kernel prove it. It uses no finder of invariants."""

import math
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.formula import Node, Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.automata import mona, second_opinion
from hanoi_proofs.methods.automata.method import kernel_for
from hanoi_proofs.methods.induction.kernel import Checking, Kernel
from hanoi_proofs.methods.induction.obligations import Obligation
from hanoi_proofs.methods.induction.records import read_proof
from hanoi_proofs.methods.induction.witnesses import Witness
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.events import Answered, Event, Rejected


def recheck(spec: Spec, certificate: dict[str, Any], solvers: dict[str, str], memory: int) -> Iterator[Event]:
    """The work of a worker. `solvers` has each method whose proof is to be checked, with the solver for it."""
    try:
        claim = lower(check_claim(spec))
        if "induction" in solvers and not (yield from _by_induction(claim, spec, certificate, solvers["induction"])):
            return
        if "automata" in solvers:
            yield from _by_automata(claim, spec, solvers["automata"])
    except Unsupported as unsupported:
        yield Rejected(f"the proof's method does not apply to {unsupported.place or 'this claim'}: {unsupported}")
    except ValueError as error:
        yield Rejected(str(error))


def _by_automata(claim: Claim, spec: Spec, solver: str) -> Iterator[Event]:
    try:
        with kernel_for(claim, spec.disks, math.inf) as kernel:
            outcome = kernel.decide()
            obligations = list(second_opinion.obligations(kernel)) if solver == "mona" else []
    except Unsupported as unsupported:
        raise OutOfReach(str(unsupported)) from None
    if (n := outcome.holds.first(spec.disks, lambda holds: holds is not True)) is not None:
        how = "has a fault" if outcome.has_fault[n] else "is not decided" if outcome.holds[n] is None else "is false"
        raise ValueError(f"by automata, the claim {how} at n = {n}")
    if unfilled := outcome.theorems[-1].unfilled:
        raise ValueError(f"automata show no instance of {' and '.join(unfilled)}")
    yield from _by_mona(obligations)
    yield from outcome.theorems


def _by_mona(obligations: Sequence[tuple[str, Node]]) -> Iterator[Event]:
    for name, formula in obligations:
        with room_to_recurse():
            script = mona.script(formula)
        answer = mona.answer(script.text)
        yield Answered(name, script.text, answer, "mona")
        if answer == "false" and script.is_exact:
            raise ValueError(f"mona refutes the obligation '{name}'")
        if answer == "false":
            raise OutOfReach(f"mona cannot decide the obligation '{name}', which needs counting or a sequence in n")
        if answer != "valid":
            raise OutOfReach(f"on the obligation '{name}', mona {answer}")


def _by_induction(claim: Claim, spec: Spec, certificate: dict[str, Any], solver: str) -> Generator[Event, None, bool]:
    answers: list[Answered] = []

    def tell(lemma: str, obligation: Obligation, answer: str) -> None:
        name = obligation.name.replace("claim", f"{lemma} lemma", 1) if lemma else obligation.name
        answers.append(Answered(name, obligation.script, answer, solver))

    kernel = Kernel(claim, spec.disks, math.inf, RootHints(), Checking(solver, partial(tell, "")))
    try:
        witnesses = [
            Witness(instance["n"], tuple(read_state(text, spec.puzzle, instance["n"]) for text in instance["states"]))
            for instance in certificate["instances"]
            if instance["n"] in spec.disks and instance["n"] <= limits.DISKS
        ]
    except ValueError as error:
        raise ValueError(f"an instance has a bad state: {error}") from None
    proof, unreached = (read_proof(certificate[part], kernel.translation.system) for part in ("claim", "unreached"))
    parts = [partial(kernel.theorem, proof, witnesses, unreached)]
    for name in kernel.translation.lemmas:
        if name not in certificate["lemmas"]:
            raise ValueError(f"the claim needs the {name} lemma, and the certificate has no proof of it")
        lemma = Kernel.of_lemma(name, math.inf, RootHints(), Checking(solver, partial(tell, name)))
        parts.append(partial(lemma.theorem, read_proof(certificate["lemmas"][name], lemma.translation.system)))
    for part in parts:
        theorem = part()
        yield from answers
        answers.clear()
        if not theorem or theorem.unfilled:
            return False
        yield theorem
    return True
