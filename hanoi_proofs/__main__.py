"""`python -m hanoi_proofs`."""

from hanoi_proofs.cli import main

main()
