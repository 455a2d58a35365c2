"""Reads a Python solver into a claim. All of this package is trusted for a proof about a program.

The program is run by an interpreter of a subset of Python, with n as a symbol. Each run follows one path through the
conditions that depend on symbols, and the paths make a tree. A recursion or a loop is cut, and gets trees of its own.

What is outside the subset ends its path with a `Stop`, and so does an exception. The claim is false wherever such a
path is taken, so a proof shows that none is.

- `terms`, `values` and `trees` have the data, and `run` has the state of one run.
- `interpreter` has the statements and the expressions. `operations`, `numbers`, `texts`, `library`, `stacks` and
  `tables` have what they do to values.
- `recursion` and `loops` make the cuts, with a `snapshot` of what the program can reach.
- `reading` explores the paths. `moves` says what each line of output means, and `claims` writes the claim.
"""
