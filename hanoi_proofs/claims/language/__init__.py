"""The syntax, types and vocabulary of claims."""
