"""Looks for invariants. Nothing here is trusted: an invariant counts only once the kernel has checked it."""
