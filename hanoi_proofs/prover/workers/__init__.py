"""Runs jobs in worker processes, which can be killed. A worker takes one job at a time, and may be used again."""
