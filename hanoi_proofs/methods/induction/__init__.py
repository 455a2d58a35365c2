"""Decides a claim for every n at once, by an invariant over the disks, on any three-peg puzzle without labels.

A state is read as a track of letters, one for each size of disk. Each term of the claim becomes a fold: a few
registers, with a start value and a step for one more letter. `kernel.py` and what it imports are trusted. The
invariants from `finders/` and the folds for `distance` from `distance_hints.py` are not.
"""
