"""Runs the methods on a spec, and makes the verdict."""
