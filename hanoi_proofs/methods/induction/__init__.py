"""Decides a claim for every n at once, by an invariant over the disks.

A state is read as a track of pegs, largest disk first, and each term of the claim becomes a fold over such tracks.
`kernel.py` and what it imports are trusted. No invariant from `finders/` is.
"""
