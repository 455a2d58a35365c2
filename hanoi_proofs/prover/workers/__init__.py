"""Runs each job in a process of its own, which can be killed."""
