"""Finds the place of a mistake in a spec, names its likely cause, and offers a mended line.

This code can refuse a spec, or reword an error that was raised anyway. It has no say in what a claim means.
"""
