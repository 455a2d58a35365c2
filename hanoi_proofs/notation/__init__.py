"""Reads and writes states, numbers and other values as text."""
