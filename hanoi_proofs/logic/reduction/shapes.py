"""Tells when two formulas differ only in the names of their variables, so that they can share one automaton."""

from hanoi_proofs.logic.nodes import Node


class Shapes:
    """Numbers nodes. Two get one number only if renaming the free variables of one, in order, gives the other."""

    def __init__(self) -> None:
        self._of_node: dict[Node, int] = {}
        self._of_form: dict[object, int] = {}

    def of(self, node: Node) -> int:
        """The number of the node's shape. That is its operation, the shapes of its arguments, and their variables."""
        if node not in self._of_node:
            place_of = (node.free + node.bound).index
            label = node.kind or node.label  # A variable's label has its serial number, which must not count.
            form: list[object] = [type(node), label, tuple(x.kind for x in node.bound)]
            for arg in node.args:
                form.append((self.of(arg), *map(place_of, arg.free)))
            self._of_node[node] = self._of_form.setdefault(tuple(form), len(self._of_form))
        return self._of_node[node]
