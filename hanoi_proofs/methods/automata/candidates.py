"""What the kernel is told and does not trust: an automaton for `distance`."""

from hanoi_proofs.methods.automata import dfa

Route = tuple[int, int, int]  # Where the next disks of the start and of the goal head for, and k less its moves so far.


def distance() -> dfa.Automaton:
    """Of two states and a number k. The largest disk that differs moves once or twice, and k is the shorter way."""

    def step(routes: tuple[Route, Route] | str, x: int, y: int, digit: int) -> tuple[Route, Route] | str | None:
        if not isinstance(routes, str):
            once, twice = (_further(route, x, y, digit) for route in routes)
            return None if max(once[2], twice[2]) < 0 or max(once[2], twice[2]) > 1 else (once, twice)
        if x == y:
            return None if digit or (x and routes == "start") else "equal"
        return None if routes == "start" else ((3 - x - y, 3 - x - y, digit), (y, x, digit - 1) if digit else _LOST)

    return dfa.build([3, 3, 2], step, lambda routes: routes == "equal" or max(routes[0][2], routes[1][2]) == 1)


_LOST: Route = (0, 0, -1)  # It has more moves than k already, and never catches up.


def _further(route: Route, x: int, y: int, digit: int) -> Route:
    """A disk off its target adds the binary digit 1, and sends the smaller disks to the third peg."""
    p, q, spare = route
    spare = 2 * spare + digit - (x != p) - (y != q)
    return _LOST if spare < 0 else (p if x == p else 3 - x - p, q if y == q else 3 - y - q, spare)
