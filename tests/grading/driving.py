"""Runs a command in the test's own process, which saves the start of Python and of the package."""

import subprocess
from contextlib import chdir

from typer.testing import CliRunner

from hanoi_proofs.cli import app


def run(*arguments, input="", cwd="."):
    with chdir(cwd):
        done = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)
