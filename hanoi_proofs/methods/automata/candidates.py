"""What the kernel is told and does not trust: an automaton for `distance`."""

from hanoi_proofs.methods.automata.analysis import DistanceTable

Route = tuple[int, int, int]  # Where the next disks of the start and of the goal head for, and k less its moves so far.
Phase = tuple[Route, Route] | str
_LOST: Route = (0, 0, -1)  # It has more moves than k already, and never catches up.


def distance() -> DistanceTable:
    """Reads two states and a number k. The largest disk that differs moves once or twice, and k is the shorter way."""
    phases: list[Phase] = ["start"]
    numbers: dict[Phase, int] = {"start": 0}

    def number_of(phase: Phase) -> int:
        if phase not in numbers:
            numbers[phase] = len(phases)
            phases.append(phase)
        return numbers[phase]

    def targets(phase: Phase, x: int, y: int) -> tuple[int, ...]:
        return number_of(_step(phase, x, y, 0)), number_of(_step(phase, x, y, 1))

    transitions = []
    for phase in phases:  # The list grows as new phases are reached.
        transitions.append(tuple(tuple(targets(phase, x, y) for y in range(3)) for x in range(3)))
    accepting = frozenset(numbers[phase] for phase in phases if _accepts(phase))
    return DistanceTable(tuple(transitions), accepting)


def _step(phase: Phase, x: int, y: int, digit: int) -> Phase:
    if not isinstance(phase, str):
        once = _further(phase[0], x, y, digit)
        twice = _further(phase[1], x, y, digit)
        return (once, twice) if max(once[2], twice[2]) in (0, 1) else "rejected"
    if phase == "start":
        return "equal" if x == y == digit == 0 else "rejected"
    if phase == "rejected":
        return phase
    if x == y:
        return "rejected" if digit else "equal"
    third = 3 - x - y
    return (third, third, digit), (y, x, 0) if digit else _LOST


def _accepts(phase: Phase) -> bool:
    if isinstance(phase, str):
        return phase == "equal"
    once, twice = phase
    return max(once[2], twice[2]) == 1


def _further(route: Route, x: int, y: int, digit: int) -> Route:
    """A disk off its target adds the binary digit 1, and sends the smaller disks to the third peg."""
    p, q, spare = route
    spare = 2 * spare + digit - (x != p) - (y != q)
    return _LOST if spare < 0 else (p if x == p else 3 - x - p, q if y == q else 3 - y - q, spare)
