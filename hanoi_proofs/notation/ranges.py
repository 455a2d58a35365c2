"""A set of n that comes to repeat, in words."""

from collections.abc import Sequence
from itertools import groupby

_MOST_RUNS = 12


def in_words(prefix: Sequence[bool], cycle: Sequence[bool]) -> str:
    """From n = 0, the members are marked by `prefix` and then by `cycle` without end. It is empty if there are none."""
    listed = _runs(prefix)
    if len(listed) > _MOST_RUNS:
        listed[_MOST_RUNS:] = [f"some more below {len(prefix)}"]
    parts = [f"n = {', '.join(listed)}"] if listed else []
    if later := [n for n, is_in in enumerate(cycle, len(prefix)) if is_in]:
        if len(cycle) == 1:
            parts.append(f"every n ≥ {later[0]}")
        elif len(cycle) == 2:
            parts.append(f"every {'odd' if later[0] % 2 else 'even'} n ≥ {later[0]}")
        else:
            flags = [cycle[(remainder - len(prefix)) % len(cycle)] for remainder in range(len(cycle))]
            parts.append(f"every n ≥ {later[0]} with n % {len(cycle)} in [{', '.join(_runs(flags))}]")
    return " and ".join(parts)


def _runs(flags: Sequence[bool]) -> list[str]:
    runs = [[n for n, _ in run] for is_in, run in groupby(enumerate(flags), lambda x: x[1]) if is_in]
    return [str(run[0]) if len(run) == 1 else f"{run[0]}..{run[-1]}" for run in runs]
