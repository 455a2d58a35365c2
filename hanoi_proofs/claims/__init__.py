"""Spec files and the language of claims."""
