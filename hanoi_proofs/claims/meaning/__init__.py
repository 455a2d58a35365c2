"""The values of claims, and the operations on them."""
