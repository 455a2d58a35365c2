"""Takes a loop over `states` in bulk. It is imported only when a method offers surveys, and needs NumPy."""
