"""Works out, for every n, what a recursive definition gives: a list of moves, or a number that depends on a state.

1. The size in a call is written as a level k plus a constant, and every other argument is fixed. That leaves finitely
   many routines (`routines.py`). The lowering reads the body of each into a rule, such as
   H[a,c](k) = H[a,b](k − 1), a→c, H[b,c](k − 1). Which rule applies is eventually periodic in k.
2. A rule is replayed on a state of which only the largest few disks are shown (`shapes.py`, `replay.py`).
3. The outcomes at one level follow from those just below it. There are finitely many, so they repeat (`survey.py`).
4. The number of moves obeys a linear recurrence (`amounts.py`). From a state, it is a sum over the disks (`sums.py`).

Nothing is guessed or fitted. `lowering/recursion.py` turns the results into formulas.
"""
