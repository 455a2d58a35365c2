"""An exported theorem, as the texts of its files."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Exported:
    """A theorem in Lean. `statement` has the declarations that state it, and the other texts are whole files."""

    name: str
    statement: str
    statement_file: str
    proof_file: str

    @property
    def theorem(self) -> str:
        return f"Proofs.{self.name}.proof"
