"""How every command meets the terminal: errors, interruptions, encodings and progress."""

import codecs
import errno
import functools
import io
import os
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import OWN_FAULT
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.events import Uncovered, Working
from hanoi_proofs.prover.result import ExitCode
from hanoi_proofs.prover.workers.pool import sharing_workers

INTERRUPTED, PIPE_CLOSED = 130, 141
_PLAIN_SIGNS = {"−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->"}


def tolerate_any_console() -> None:
    """A sign that the console's encoding lacks is spelt in ASCII."""

    def spell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        missing = error.object[error.start]
        if error.start and _is_raised(error.object[error.start - 1]):
            return ascii(missing)[1:-1], error.start + 1  # The exponent has begun, and a caret would start another.
        end = next(
            (i for i in range(error.start, len(error.object)) if not _is_raised(error.object[i])), len(error.object)
        )
        if end > error.start:
            exponent = unicodedata.normalize("NFKC", error.object[error.start : end]).replace("−", "-")
            return f"^({ascii(exponent)[1:-1]})", end
        return _PLAIN_SIGNS.get(missing, ascii(missing)[1:-1]), error.start + 1

    codecs.register_error("hanoi-proofs", spell)
    # A stream that was closed before the start is None.
    sys.stdout, sys.stderr = (x or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w") for x in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hanoi-proofs")


def redirect_as_utf8() -> None:
    """Makes standard output UTF-8 unless it is a terminal. This is for text that a program or a document takes in."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _is_raised(character: str) -> bool:
    return unicodedata.decomposition(character).startswith("<super>")


def refuse(message: str, hint: str = "") -> NoReturn:
    raise SpecError(Problem("hanoi-proofs", message, hint=hint))


@contextmanager
def reading(option: str = "") -> Iterator[None]:
    """Reports a `ValueError` as bad input."""
    try:
        yield
    except SpecError:
        raise
    except ValueError as error:
        refuse(f"{option}: {error}" if option else str(error))


def guarded(command: Callable[..., int]) -> Callable[..., None]:
    """Turns a command's result, or whatever it raises, into an exit code and no traceback."""

    @functools.wraps(command)
    def run(**arguments: object) -> None:
        try:
            if arguments.get("as_csv") or arguments.get("as_json"):
                redirect_as_utf8()
            with sharing_workers():
                code = command(**arguments)
            sys.stdout.flush()
        except KeyboardInterrupt:
            code = INTERRUPTED
        except SpecError as error:
            code = _complain(error.problem, ExitCode.BAD_INPUT)
        except OutOfReach as error:
            code = _complain(Problem("hanoi-proofs", str(error)), ExitCode.UNDECIDED)
        except MemoryError:
            code = _complain(Problem("hanoi-proofs", "memory ran out"), ExitCode.UNDECIDED)
        except OSError as error:
            code = _report_system_error(error)
        except Exception as error:
            problem = Problem("hanoi-proofs", f"{type(error).__name__}: {error}", hint=OWN_FAULT)
            code = _complain(problem, ExitCode.OWN_FAULT)
        raise typer.Exit(code)

    return run


def _report_system_error(error: OSError) -> int:
    reason = error.strerror or str(error)
    if error.filename:
        return _complain(Problem(str(error.filename), reason), ExitCode.BAD_INPUT)
    # An error that names no file may be one of standard output. On Windows, a closed pipe can give EINVAL.
    is_pipe_closed = isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)
    if is_pipe_closed:
        return _abandon_output(PIPE_CLOSED)
    return _abandon_output(_complain(Problem("hanoi-proofs", reason), ExitCode.BAD_INPUT))


def note(text: str) -> None:
    """Tells the user something on standard error, apart from the results."""
    print(printable(text), file=sys.stderr)


def _complain(problem: Problem, code: int) -> int:
    print(problem, file=sys.stderr)
    return code


def _abandon_output(code: int) -> int:
    """Python flushes standard output on exit, and would report the failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return code


class Activity:
    """Shows on standard error what is being worked on, if that is a terminal."""

    def __init__(self) -> None:
        self._printing = threading.Lock()
        self._work: dict[str, Working] = {}
        self._start: Callable[[], None] = lambda: None
        self._stop = self._start
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.live import Live
            from rich.spinner import Spinner
            from rich.text import Text

            spinner = Spinner("line")

            def render() -> Spinner:
                lines = (
                    f"{name}: {work.method}"
                    + f", n = {work.n}" * (work.n is not None)
                    + f": {work.progress}" * bool(work.progress)
                    for name, work in list(self._work.items())
                )
                spinner.update(text=Text("\n  ".join(map(printable, lines)) or " "))
                return spinner

            live = Live(console=Console(stderr=True), get_renderable=render, transient=True, redirect_stdout=False)
            self._start, self._stop = live.start, live.stop

    def __enter__(self) -> "Activity":
        self._start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def update(self, name: str, work: Working | Uncovered | None) -> None:
        if isinstance(work, Uncovered):
            lines = (
                f"{name}: note: this run can refute the claim, but cannot prove it for every n",
                *work.reasons,
                'it tries one n after another until the time-out; to prove a range, give it an end, as in "1..8"',
            )
            with self.paused():
                print(*map(printable, lines), sep="\n  ", file=sys.stderr, flush=True)
        elif work:
            self._work[name] = work
        else:
            self._work.pop(name, None)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Clears the progress while something is printed."""
        with self._printing:
            self._stop()
            yield
            sys.stdout.flush()
            self._start()
