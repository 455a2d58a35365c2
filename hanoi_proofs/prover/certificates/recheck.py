"""Makes a certificate's claim again from its text, and has a kernel prove it. It uses no finder of invariants."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.language.program import Program, check_claim
from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.automata import mona, second_opinion
from hanoi_proofs.methods.automata.effort import decision_within
from hanoi_proofs.methods.induction.checker import Audit
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.kernel import Kernel, LemmaKernel
from hanoi_proofs.methods.induction.obligations import Obligation
from hanoi_proofs.methods.induction.records import read_proof
from hanoi_proofs.methods.induction.witnesses import Witness
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.methods.theorem import Sealed, Theorem
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.events import Answered, Event, Rejected


def recheck(spec: Spec, certificate: dict[str, Any], solvers: dict[str, str], memory: int) -> Iterator[Event]:
    """The work of a worker. `solvers` has each method whose proof is to be checked, with the solver for it."""
    try:
        program = check_claim(spec)
        # A claim that has no formula is rejected, whereas one whose automata are too large is unknown.
        claim = lower(program)
        if claim.follows_recursion and solvers.get("automata") == "mona":
            raise OutOfReach("mona cannot check this claim: it would be given only what we found a recursion to do")
        if "induction" in solvers and not (yield from _by_induction(program, spec, certificate, solvers["induction"])):
            return
        if "automata" in solvers:
            yield from _by_automata(program, spec, solvers["automata"], memory)
    except Unsupported as unsupported:
        yield Rejected(f"the proof's method does not apply to {unsupported.place or 'this claim'}: {unsupported}")
    except ValueError as error:
        yield Rejected(str(error))


def _by_automata(program: Program, spec: Spec, solver: str, memory: int) -> Iterator[Event]:
    try:
        with limited(math.inf):
            decision = decision_within(program, spec.disks, math.inf, memory)
            obligations = list(second_opinion.obligations(decision.analysis)) if solver == "mona" else []
    except Unsupported as unsupported:
        raise OutOfReach(str(unsupported)) from None
    if (n := decision.holds.first(spec.disks, lambda holds: holds is not True)) is not None:
        how = "is not decided" if decision.holds[n] is None else "is false"
        if decision.has_fault[n]:
            how = "is not decided, or has a fault," if decision.analysis.claim.follows_recursion else "has a fault"
        raise ValueError(f"by automata, the claim {how} at n = {n}")
    if possibly_empty := decision.theorems[-1].possibly_empty_quantifiers:
        raise ValueError(f"automata show no instance of {' and '.join(possibly_empty)}")
    yield from _by_mona(obligations)
    yield from decision.lemmas
    yield from decision.theorems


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


def _by_induction(
    program: Program, spec: Spec, certificate: dict[str, Any], solver: str
) -> Generator[Event, None, bool]:
    answers: list[Answered] = []

    def tell(lemma: str, obligation: Obligation, answer: str) -> None:
        name = obligation.name.replace("claim", f"{lemma} lemma", 1) if lemma else obligation.name
        answers.append(Answered(name, obligation.script, answer, solver))

    kernel = Kernel(program, spec.disks, math.inf, RootHints(), distance_hints(), Audit(solver, partial(tell, "")))
    try:
        witnesses = [
            Witness(instance["n"], tuple(read_state(text, spec.puzzle, instance["n"]) for text in instance["states"]))
            for instance in certificate["instances"]
            if instance["n"] in spec.disks and instance["n"] <= limits.DISKS
        ]
    except ValueError as error:
        raise ValueError(f"an instance has a bad state: {error}") from None
    proof = read_proof(certificate["claim"], kernel.checker, spec.puzzle)
    unreached = read_proof(certificate["unreached"], kernel.checker, spec.puzzle)
    checks: list[Callable[[], Sealed | None]] = [partial(kernel.theorem, proof, witnesses, unreached)]
    for name in kernel.lemmas:
        if name not in certificate["lemmas"]:
            raise ValueError(f"the claim needs the {name} lemma, and the certificate has no proof of it")
        lemma_kernel = LemmaKernel(name, math.inf, RootHints(), distance_hints(), Audit(solver, partial(tell, name)))
        lemma_proof = read_proof(certificate["lemmas"][name], lemma_kernel.checker, spec.puzzle)
        checks.append(partial(lemma_kernel.lemma, lemma_proof))
    for check in checks:
        sealed = check()
        yield from answers
        answers.clear()
        if sealed is None or (isinstance(sealed, Theorem) and sealed.possibly_empty_quantifiers):
            return False
        yield sealed
    return True
