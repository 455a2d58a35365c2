"""How a method reports that the tool itself is at fault."""

OWN_FAULT = "this is a fault in hanoi-proofs"


class Disagreement(Exception):
    """Two parts of the tool that must agree do not. No verdict can be trusted then."""
