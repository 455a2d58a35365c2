"""Computes values on request: solutions, series, comparisons and formulas. Only the prover can prove a formula."""
