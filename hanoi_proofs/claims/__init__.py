"""Spec files, and the language in which their claims are written."""
