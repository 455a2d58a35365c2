"""Says why a claim is false at some n, in words, values and paths. No verdict depends on it."""
