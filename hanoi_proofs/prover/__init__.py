"""Runs the methods on a spec in worker processes, makes the verdict, and writes and checks certificates."""
