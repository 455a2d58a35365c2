"""`hanoi-proofs verify`."""

import json
import re
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs.cli import options
from hanoi_proofs.cli.checkers import read_checker
from hanoi_proofs.cli.console import Activity, note
from hanoi_proofs.prover.events import Working
from hanoi_proofs.prover.result import gravest
from hanoi_proofs.publish import files, terminal
from hanoi_proofs.publish.records import verification_record

if TYPE_CHECKING:
    from hanoi_proofs.prover.certificates.verification import Verification

_NEEDS = "The proof needs the answer"
_LONGEST_HEADING = 100_000
_WITH = "z3 or cvc5, for a proof by induction; mona, for one by automata; or lean. By default, each proof is checked."


def verify(
    certificates: Annotated[list[str], typer.Argument(metavar="CERTIFICATE...", callback=options.expand_wildcards)],
    solver: Annotated[str | None, typer.Option("--with", metavar="CHECKER", help=_WITH)] = None,
    smtlib: Annotated[str | None, typer.Option(metavar="DIR", help="Also write each obligation as a script.")] = None,
    timeout: options.Timeout = None,
    as_json: options.Json = False,
) -> int:
    """Check saved proofs again, from their specs and invariants alone."""
    from hanoi_proofs.prover.certificates import verification  # It loads the schemas, which other commands do without.

    checker = read_checker(solver, timeout)
    if smtlib is not None:
        files.require_folder(Path(smtlib))
    codes = []
    with Activity() as activity:
        for path, name in zip(certificates, files.distinct_names(certificates), strict=True):
            activity.update(path, Working(solver or "verify", None))
            outcome = verification.verify(Path(path), checker, partial(activity.update, path))
            activity.update(path, None)
            codes.append(outcome.exit_code)
            with activity.paused():
                print(json.dumps(verification_record(outcome)) if as_json else terminal.verification(outcome))
                if outcome.problem:
                    print(outcome.problem, file=sys.stderr)
            if smtlib is not None:
                _export(outcome, Path(smtlib, name))
    return gravest(codes)


def _export(outcome: "Verification", folder: Path) -> None:
    """Writes all the scripts, or none if one would replace a file that is no script of ours."""
    scripts = {}
    for number, obligation in enumerate(outcome.answers, 1):
        name = f"{number:03}-{re.sub('[^a-z0-9]+', '-', obligation.name)}"
        suffix, comment, needed = ("mona", "#", "valid") if obligation.solver == "mona" else ("smt2", ";", "unsat")
        heading = f"{comment} {obligation.name}. {_NEEDS} {needed}."
        scripts[folder / f"{name}.{suffix}"] = f"{heading}\n{obligation.script}"
    for path in scripts:
        files.require_writable(path, is_ours=_is_script)
    _keep_earlier_scripts(folder, scripts)
    for path, script in scripts.items():
        files.write(path, script, is_ours=_is_script)


def _keep_earlier_scripts(folder: Path, scripts: dict[Path, str]) -> None:
    """Copies each script that is about to change, since it may be edited or of another proof, and notes any others."""
    earlier = [path for path in sorted(folder.glob("[0-9]*")) if path.is_file() and _is_script(path)]
    others = [path for path in earlier if path not in scripts]
    for path in earlier:
        if path in scripts and path.read_text(encoding="utf-8", errors="replace") != scripts[path]:
            copy = files.keep_copy(path)
            note(f"{path} is replaced: it held another script, which is kept as {copy}")
    if others:
        note(f"{folder} also has scripts from an earlier run, such as {others[0].name}, which this run did not check")


def _is_script(path: Path) -> bool:
    """Whether the file begins with the heading that `_export` writes."""
    with path.open(encoding="utf-8", errors="replace") as file:
        heading = file.readline(_LONGEST_HEADING)
    return re.fullmatch(rf"[;#] .*\. {_NEEDS} \w+\.\n", heading) is not None
