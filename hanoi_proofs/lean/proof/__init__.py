"""Finds the proof of a statement, and writes it as Lean text. None of this is trusted, since Lean checks the result.

Begin with `search.py`. These terms are used throughout:

| Term | Meaning |
|---|---|
| script | the Lean definitions and theorems that have been written so far |
| track | one of the numbers that an automaton reads side by side; each variable is encoded on one |
| answer | the proposition that an automaton accepts some tracks, or plain `True` or `False` |
| to bound | to imply a formula (the side `True`), or to be implied by it (the side `False`) |
| rule | a theorem in the library's folder `Rules/`, by which a formula is rewritten |
| optimistic | also using the rules that assume a number is not negative; a second attempt leaves them out |
| unary, binary | the two kinds of number: e is encoded as 2^e if it counts disks, and otherwise as itself |
"""
