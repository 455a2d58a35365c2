"""The part of `cite` that takes specs and certificates, and has a checker confirm them."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi_proofs.cli.checkers import read_checker
from hanoi_proofs.cli.console import Activity, note, refuse
from hanoi_proofs.cli.running import as_arguments, decide_all
from hanoi_proofs.prover.api import Options
from hanoi_proofs.prover.discovery import find_specs_and_certificates, is_certificate_name
from hanoi_proofs.prover.events import Working
from hanoi_proofs.prover.result import ExitCode, Result, Verdict, gravest
from hanoi_proofs.publish.citations.citation import Citation, citations

if TYPE_CHECKING:
    from hanoi_proofs.prover.certificates.verification import Checker, Verification


def cite_files(
    names: Sequence[str], overrides: Options, jobs: int | None, checker_name: str | None
) -> tuple[list[Citation], ExitCode]:
    """The citations, in the order of the files, and the exit code."""
    paths = find_specs_and_certificates(map(Path, names))
    specs = [path for path in paths if not is_certificate_name(path)]
    if overrides.disks and specs != paths:
        refuse("--disks is for specs: a certificate has its own range")
    needs_a_checker = checker_name is not None or specs != paths
    checker = read_checker(checker_name, overrides.timeout) if needs_a_checker else None
    # Each checker but Lean reads a certificate.
    options = replace(overrides, certify=checker_name not in (None, "lean"))
    results = dict(zip(specs, decide_all(specs, options, jobs), strict=True)) if specs else {}
    codes = [result.exit_code for result in results.values()]
    # With an entry missing, the keys of its namesakes would change.
    if any(result.problem for result in results.values()):
        return [], gravest(codes)
    checks = _check_all(paths, results, checker) if checker else {}
    code = gravest([*codes, *map(_exit_code, checks.values())])
    if any(check.problem for check in checks.values()):
        return [], code
    in_order = [results[path] if path in results else _result_of(checks[path]) for path in paths]
    found = citations(in_order, as_arguments(overrides), checker_name, {x.name: x for x in checks.values()})
    unconfirmed = {path for path, check in checks.items() if check.verdict != "valid"}
    return [citation for path, citation in zip(paths, found, strict=True) if path not in unconfirmed], code


def _check_all(paths: Sequence[Path], results: dict[Path, Result], checker: "Checker") -> dict[Path, "Verification"]:
    """Checks each certificate, and each result too if a checker was named. It says why any of them fails."""
    from hanoi_proofs.prover.certificates.verification import confirm, verify

    checks = {}
    with Activity() as activity:
        for path in paths:
            if path in results and checker.name is None:
                continue
            listener = partial(activity.update, str(path))
            listener(Working(checker.name or "verify", None))
            check = confirm(results[path], checker, listener) if path in results else verify(path, checker, listener)
            listener(None)
            checks[path] = check
            with activity.paused():
                if check.problem:
                    print(check.problem, file=sys.stderr)
                elif check.verdict != "valid":
                    note(f"{path} is not cited, since {checker.name or 'verify'} did not confirm it: {check.reason}")
    return checks


def _exit_code(check: "Verification") -> ExitCode:
    """`cite` exits as `prove` does, which tells a check that did not end from one that failed."""
    return ExitCode.UNDECIDED if check.verdict == "unknown" else check.exit_code


def _result_of(check: "Verification") -> Result:
    """What the check of a certificate has shown."""
    assert check.spec is not None
    if check.verdict != "valid":
        return Result(check.name, check.spec, Verdict.UNKNOWN)
    methods = dict.fromkeys(check.methods, check.spec.disks)
    return Result(check.name, check.spec, Verdict.PROVED, methods, contributors=check.methods, hidden=check.hidden)
