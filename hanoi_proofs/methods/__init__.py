"""The ways to obtain a distance. None imports another."""
