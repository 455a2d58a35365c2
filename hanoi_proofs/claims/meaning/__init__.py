"""The values that a claim can have, and what the operators and the words do with them."""
