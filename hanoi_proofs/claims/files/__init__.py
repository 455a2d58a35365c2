"""Reads the bytes of a spec file into a `Spec`."""
