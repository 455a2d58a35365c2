"""Reduces a formula to the core formula: `not`, `and`, `iff` and `exists` over a few basic relations.

`core.py` is the pass and its result, and `basic.py` has the relations. Most other modules each define some kinds of
node in simpler terms. Nothing here builds an automaton.
"""
