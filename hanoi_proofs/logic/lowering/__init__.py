"""Turns a checked claim into formulas about an unknown n. This is called lowering, and `walk.lower` does it.

It goes through the claim as the evaluator would, but computes with symbols in place of values. Definitions are
inlined, short loops are unrolled, and constant parts are evaluated. All the rules here keep two promises:

- Wherever the evaluator has a fault, such as a division by zero, an event in `Context.faults` says so.
- Wherever it has none, the symbol of a part has the evaluator's value. After a fault it may have any value.

A rule that cannot keep them raises `Unsupported`, or notes a gap among the faults at the n where it cannot.
The rules assume that the claim has passed the type checker.

Read `symbols.py` and `context.py` first, and then `walk.py`.
"""
