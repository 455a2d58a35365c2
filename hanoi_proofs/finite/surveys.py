"""A survey gives the distances between one state and all the others, so that a loop need not visit each.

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

    depths: "NDArray[np.int64]"  # The distance of each layer.
    counts: "NDArray[np.int64]"  # How many states it has.
    firsts: "NDArray[np.int64]"  # The number of its first state.

    @property
    def deepest(self) -> int:
        """The greatest distance of any state."""
        return len(self.depths) - 1


class StandIn(ABC):
    """Takes the place of any state of a layer, in a body that does nothing with it but measure a distance."""

    @abstractmethod
    def distance(self, root: "State | StandIn", forwards: bool) -> int:
        """Gives the distance from `root` to this, or the other way if not `forwards`."""


class Field(Protocol):
    """The distance of every state."""

    @property
    def deepest(self) -> int:
        """The greatest distance of any state."""

    def read(self, start: int, count: int) -> "NDArray[np.int64]":
        """Gives the distances of `count` states, from number `start` on."""


class Surveyor(Protocol):
    """A method that can answer for all states. It raises `OutOfReach` where they are too many."""

    def offers(self, sizes: int) -> bool:
        """Whether to survey the states of this size. It is called once, as a loop over them begins."""

    def layers(self, end: End) -> Layers:
        """Groups all states by their distance from an end."""

    def field(self, end: End) -> Field:
        """Finds the distance of each state from an end."""
