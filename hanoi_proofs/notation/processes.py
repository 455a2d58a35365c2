"""Says in words how a process ended."""

import signal


def how_it_ended(code: int, errors: bytes) -> tuple[str, str]:
    """A process's exit code in words, and the last line of what it wrote to standard error."""
    how = f"by signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"with exit code {code}"
    return how, errors.decode(errors="replace").strip().rpartition("\n")[2]
