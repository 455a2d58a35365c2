"""How a method reports that the tool itself is at fault."""


class Disagreement(Exception):
    """Two parts of the tool that must agree do not. No verdict can be trusted then."""
