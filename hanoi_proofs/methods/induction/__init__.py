"""Decides a claim for every n at once, by an invariant over the disks.

A state is read as a word, largest disk first, and each term of the claim becomes a fold over such words.
`translation/` and `checker.py` are trusted. No invariant from `finders/` is.
"""
