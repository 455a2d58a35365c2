"""States, pegs and numbers as text."""
