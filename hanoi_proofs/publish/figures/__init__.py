"""Figures as SVG. Lightness, shape and dashes carry the meaning, so they read in print and without colour."""
