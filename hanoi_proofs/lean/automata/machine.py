"""Turns a machine of `MachineCheck.lean` into a minimal automaton, with a proof that the two agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.blocks import BY_KERNEL, block_ends, earlier_blocks
from hanoi_proofs.lean.automata.minimal import Graph, Minimal, minimise
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.automata.tables import Limits, Table, explore

# What one step of a machine costs the kernel, in transitions of a product.
STEP_COST = 3


@dataclass(frozen=True)
class Machine:
    """A copy in Python of a Lean `Machine`. Both must code each summary as the same natural number."""

    name: str  # The name that the automaton gets in Lean.
    lean_machine: str  # The Lean term of type `Machine bases P`.
    bases: tuple[int, ...]
    start: int
    step: Callable[[int, tuple[int, ...]], int]  # From a summary and one digit for each track.
    accepting: Callable[[int], bool]

    @cached_property
    def table(self) -> Table:
        """The minimal automaton. It keeps all the tracks, in their order."""
        return replace(self._minimal.table, name=self.name)

    def lean_text(self, statement: str) -> str:
        """Lean declarations that define the automaton and prove the theorem `<name>_accepts`.

        The statement is `P [v0, v1, ...]` or anything that unfolds to it. The theorem takes `v0`, `v1` and so on,
        and says that the automaton accepts them if and only if the statement holds.
        """
        script = Script()
        variables = [f"v{track}" for track in range(len(self.bases))]
        values = f"[{', '.join(variables)}]"
        proof = self.agreement(script, self.name, variables)
        return (
            f"noncomputable def {self.name} : Automaton :=\n  {packing.automaton(self.table)}\n\n"
            f"{script.text([proof])}"
            f"theorem {self.name}_accepts ({' '.join(variables)} : Nat) :\n"
            f"    {self.name}.Accepts {values} ↔ ({statement}) :=\n  {proof}\n"
        )

    def agreement(self, script: Script, automaton: str, values: Sequence[str]) -> str:
        """A Lean term which proves that the automaton accepts the values if and only if they have the property.

        `automaton` is the Lean name of `table`. The declarations that the term needs are added to the script.
        """
        summaries, graph = self._reachable
        fields = [
            packing.number(len(summaries)),
            packing.function(summaries),
            packing.function(self._minimal.states),
            packing.rows_function(graph.rows),
        ]
        body = "\n    ".join(["Machine.Certificate.mk", *fields])
        certificate = script.define(f"{self.name}_certificate", "Machine.Certificate", body)
        arguments = f"({self.lean_machine}) {automaton} {certificate}"
        ends = block_ends([STEP_COST * (graph.width + 1)] * len(summaries))
        earlier = earlier_blocks(script, f"{self.name}_block", f"Machine.checkNode {arguments}", ends)
        return f"Machine.sound {arguments} {earlier} {BY_KERNEL} [{', '.join(values)}] rfl"

    @cached_property
    def _reachable(self) -> tuple[list[int], Graph]:
        """The summaries that can be reached, and the graph that has them as its nodes."""
        letters = [digits[::-1] for digits in product(*(range(base) for base in reversed(self.bases)))]
        summaries, rows = explore(self.start, lambda old: (self.step(old, digits) for digits in letters), Limits())
        accepting = [bool(self.accepting(summary)) for summary in summaries]
        return summaries, Graph(self.bases, range(len(letters)), rows, accepting)

    @cached_property
    def _minimal(self) -> Minimal:
        _, graph = self._reachable
        return minimise(graph, Limits(), keep_tracks=True)
