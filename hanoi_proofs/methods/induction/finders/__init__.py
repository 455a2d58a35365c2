"""Untrusted ways to come by an invariant. Only the checker makes a proof of one."""
