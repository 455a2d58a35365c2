"""Evaluates a loop over `states` on many states at once, with NumPy.

It is imported only when a method offers surveys, which give the distances between one state and all the others.
"""
