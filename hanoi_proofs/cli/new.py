"""`hanoi-proofs new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.cli.console import refuse
from hanoi_proofs.notation.text import printable
from hanoi_proofs.publish.files import create

_TEMPLATE = """\
# Your conjecture in words, and as an expression that is true or false for each n.
title = "No state is more than 2^n - 1 moves from the tower on c"
claim = "all(distance(s, tower(c)) <= 2^n - 1 for s in states)"

# The values of n: 4, or "1..8" with both ends included, or "1.." for every n.
disks = "1..6"

# For a claim that you believe to be false:
# expect = "refuted"
# fails_at = 3

# source = "who stated the claim"
# timeout = 60

# Tables come after all the keys above.

# [puzzle]
# pegs = 4
# moves = "cyclic"

# [define]
# "H(k)" = "0 if k == 0 else 2*H(k-1) + 1"

# Have Z3 check more than the smallest n:
# [confirm]
# bounded = "1..5"
"""


def new(name: Annotated[str, typer.Argument(metavar="NAME")]) -> int:
    """Write a commented spec that runs: specs/NAME.toml, or NAME itself if it is a path."""
    path = Path(name)
    if not path.name.strip() or path.name.startswith(".") or name.endswith("/"):
        refuse(f"{name!r} is no name for a spec")
    if path.suffix.lower() != ".toml":
        path = Path("specs" if path.name == name else "", f"{name}.toml")
    try:
        create(path, _TEMPLATE)
    except FileExistsError:
        raise SpecError(Problem(str(path), "the file exists already", hint="choose another name")) from None
    print(printable(f"Wrote {path}. Edit it, then run: hanoi-proofs prove {shlex.quote(str(path))}"))
    return 0
