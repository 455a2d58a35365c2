"""Chooses between the folds of the classic puzzle, largest disk first, and those of the others, smallest first."""

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction.obligations import Obligations
from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.translation import Translation, translate
from hanoi_proofs.methods.induction.variants.folds import VariantSystem
from hanoi_proofs.methods.induction.variants.obligations import VariantObligations
from hanoi_proofs.methods.induction.variants.translation import VariantTranslator
from hanoi_proofs.puzzle import CLASSIC


def translation_of(claim: Claim, disks: DiskRange, hints: Hints) -> Translation:
    """Makes new registers for a claim. Raises `Unsupported` if the claim is outside the fragment."""
    if claim.program.puzzle == CLASSIC:
        return translate(claim, disks)
    return translate(claim, disks, VariantTranslator(claim, hints))


def obligations_of(system: System) -> Obligations:
    if isinstance(system, VariantSystem):
        return VariantObligations(system)
    return Obligations(system)
