"""Distances between one state and all the others at once, so that a loop over `states` need not visit each.

States go by their numbers here, as `puzzle.numbering` gives them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from hanoi_proofs.puzzle import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class End(NamedTuple):
    """The state that distances are measured from, or to if not `forwards`."""

    root: State
    forwards: bool


@dataclass(frozen=True, eq=False)
class Layers:
    """The states grouped by their distance, in the order of each group's first state."""

    depths: "NDArray[np.int64]"
    counts: "NDArray[np.int64]"
    firsts: "NDArray[np.int64]"

    @property
    def deepest(self) -> int:
        return len(self.depths) - 1


class StandIn(ABC):
    """Takes the place of any state of a layer, in a body that does nothing with it but measure a distance."""

    @abstractmethod
    def distance(self, root: "State | StandIn", forwards: bool) -> int:
        """From `root` to this, or the other way if not `forwards`."""


class Field(Protocol):
    """The distance of every state."""

    @property
    def deepest(self) -> int: ...

    def read(self, start: int, count: int) -> "NDArray[np.int64]": ...


class Surveyor(Protocol):
    """A method that can answer for all states. It raises `OutOfReach` where they are too many."""

    def offers(self, sizes: int) -> bool:
        """Called as a loop over the states begins: whether to survey them."""

    def layers(self, end: End) -> Layers: ...

    def field(self, end: End) -> Field: ...
