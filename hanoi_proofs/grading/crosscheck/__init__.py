"""Checks that the rest of a text agrees with the moves that were read from it.

The reader is strict, so that it takes no remark for a move. This check is lenient, so that it misses no move: it can
refuse a list or add a note, and it never changes the moves.
"""
