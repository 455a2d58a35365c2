"""The basic relations, each with its meaning, and the two kinds of node that only the reduction makes.

A relation holds of variables. Where it expects a whole number, a unary variable e stands for 2^e.
"""

from dataclasses import dataclass

from hanoi_proofs.logic.nodes import BitOperation, Node, TruthNode, frozen


@dataclass(frozen=True)
class Moved:
    """The move rule. Relates s to t if the smallest disk of s on either peg goes to the other peg, which gives t."""

    pegs: tuple[int, int]


@dataclass(frozen=True)
class Same:
    """Relates a state to itself."""


@dataclass(frozen=True)
class Earlier:
    """Relates s to t if the largest disk on which they differ is on an earlier peg in s."""


@dataclass(frozen=True)
class Within:
    """Relates a state to a unary number e if every disk larger than e is on peg 0."""


@dataclass(frozen=True)
class Tower:
    """Relates a state to a unary number e if the disks up to e are on the peg, and all larger ones on peg 0."""

    peg: int


@dataclass(frozen=True)
class OnPeg:
    """Relates a state to each disk that is on the peg."""

    peg: int


@dataclass(frozen=True)
class Distance:
    """Relates two states to the least number of moves from the first to the second."""


@dataclass(frozen=True)
class UnaryRemainder:
    """Holds of a unary number that leaves this remainder."""

    modulus: int
    remainder: int


@dataclass(frozen=True)
class ShiftedRemainder:
    """Relates a whole number x to a unary number e if the floor of x/2^e leaves this remainder."""

    modulus: int
    remainder: int


@dataclass(frozen=True)
class Bitwise:
    """Relates two whole numbers to the result of the operation on each of their binary digits."""

    operation: BitOperation


@dataclass(frozen=True)
class Linear:
    """Holds of whole numbers whose sum, each times its coefficient, is at most the bound, or else equal to it."""

    coefficients: tuple[int, ...]
    bound: int
    is_equation: bool


@dataclass(frozen=True)
class IsProper:
    """Holds of every state and every unary number. It matters to an automaton, some of whose words spell neither."""

    is_state: bool


Relation = (
    Moved
    | Same
    | Earlier
    | Within
    | Tower
    | OnPeg
    | Distance
    | UnaryRemainder
    | ShiftedRemainder
    | Bitwise
    | Linear
    | IsProper
)


@frozen
class Related(TruthNode):
    """The relation holds of the variables."""

    relation: Relation
    variables: tuple[Node, ...]


@frozen
class Irreducible(TruthNode):
    """The comparison holds. This marks a comparison of two counts that reducing again would not make simpler."""

    comparison: Node


def related(relation: Relation, *variables: Node) -> Node:
    """Says that the relation holds of the variables."""
    return Related(relation, variables)


def is_proper(x: Node) -> Node:
    """Says that the track of a state, or of a unary number, spells one."""
    return related(IsProper(is_state=x.kind == "state"), x)
