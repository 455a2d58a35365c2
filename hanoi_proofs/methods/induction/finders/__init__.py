"""Untrusted ways to come by an invariant. Only the kernel makes a proof of one."""
