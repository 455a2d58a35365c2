"""Cuts the check of a large certificate into theorems, since the kernel frees its memory only between them."""

from collections.abc import Sequence

from hanoi_proofs.lean.automata.packing import number
from hanoi_proofs.lean.automata.script import Script

# Costs are counted in transitions of a product. This many need about 100 MB.
BLOCK_COST = 3000
# The kernel's stack grows with each round of a loop.
LONGEST_BLOCK = 500

BY_KERNEL = "(by decide +kernel)"


def block_ends(costs: Sequence[float]) -> list[int]:
    """Where each block ends, given the cost of checking each node. The last block is left out."""
    ends = []
    start = 0
    total = 0.0
    for node, cost in enumerate(costs):
        if node > start and (total + cost > BLOCK_COST or node - start == LONGEST_BLOCK):
            ends.append(node)
            start = node
            total = 0.0
        total += cost
    return ends


def earlier_blocks(script: Script, prefix: str, test: str, ends: Sequence[int]) -> str:
    """Adds a theorem for each block. Returns the proof that the nodes in all of them pass the test."""
    proof = "Automata.Passed.nothing"
    for end in ends:
        statement = f"Automata.Passed ({test}) {number(end)}"
        proof = script.prove(prefix, "", statement, f"Automata.Passed.more {proof} {BY_KERNEL}")
    return proof
