"""The words of the fragment, other than `all` and `any`, as operations on symbols."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from hanoi_proofs.methods.induction import folds
from hanoi_proofs.methods.induction.system import N, System, Word
from hanoi_proofs.methods.induction.terms import Term, both, either, is_bool, make, no, same
from hanoi_proofs.methods.induction.translation import symbols
from hanoi_proofs.methods.induction.translation.linear import Linear, combine
from hanoi_proofs.methods.induction.translation.symbols import Item, Items, Outside, PegSymbol, StateSymbol, Symbol

_MOST_MOVES = 3
ZERO, ONE, SIZE = Linear.of(0), Linear.of(1), Linear.of(N)


@dataclass
class Meanings:
    """Each method is the word of that name. `needs` is told the condition under which the word is defined."""

    system: System
    needs: Callable[[Term], None]
    lemmas: dict[str, None] = field(default_factory=dict)

    def n(self) -> Linear:
        return SIZE

    def index(self, peg: PegSymbol) -> Linear:
        return Linear.of(peg.index)

    def tower(self, peg: PegSymbol, sizes: Linear = SIZE) -> StateSymbol:
        if sizes != SIZE:
            raise Outside("every state must have n disks")
        return StateSymbol.of(*((same(peg.index, p), Word(p)) for p in range(3)))

    def peg(self, state: StateSymbol, disk: Linear) -> Symbol:
        if disk not in (ONE, SIZE):
            raise Outside("only the pegs of the disks 1 and n are folds")
        self.needs(make("<=", 1, N))
        fold = folds.SMALLEST if disk == ONE else folds.LARGEST
        return symbols.by_cases([state], lambda word: PegSymbol(self.system.read(fold, word)))

    def neighbours(self, state: StateSymbol) -> Items:
        if any(len(word.moves) == _MOST_MOVES for _, word in state.cases):
            raise Outside(f"neighbours may nest at most {_MOST_MOVES} deep")
        items = []
        for p, q in folds.PEG_PAIRS:
            both_empty = symbols.equal(self.system, state, self.tower(PegSymbol(3 - p - q)))
            moved = [(case, replace(word, moves=(*word.moves, (p, q)))) for case, word in state.cases]
            items.append(Item(no(both_empty), StateSymbol.of(*moved)))
        return Items(tuple(items))

    def distance(self, start: StateSymbol, goal: StateSymbol) -> Symbol:
        return symbols.by_cases([start, goal], self._distance)

    def _distance(self, start: Word, goal: Word) -> Linear:
        for state, tower, lemmas in ((start, goal, ["tower"]), (goal, start, ["tower", "reversible"])):
            if isinstance(tower.letter, int) and not tower.moves:
                self.lemmas.update(dict.fromkeys(lemmas))
                return Linear.of(self.system.read(folds.to_tower(tower.letter), state))
        self.lemmas["pair"] = None
        return Linear.of(self.system.read(folds.BETWEEN, start, goal))

    def on_shortest_path(self, via: StateSymbol, start: StateSymbol, goal: StateSymbol) -> Term:
        through = self.distance(start, via) + self.distance(via, goal)
        return symbols.equal(self.system, through, self.distance(start, goal))

    def abs(self, x: Linear) -> Linear:
        return combine("max", x, x * -1)

    def len(self, sequence: Items) -> Linear:
        return sum((symbols.select(present, ONE, ZERO) for present, _ in sequence.items), ZERO)

    def sum(self, sequence: Items) -> Linear:
        total = ZERO
        for present, value in sequence.items:
            is_truth = not isinstance(value, Linear) and is_bool(value)
            total += (
                symbols.select(both(present, value), ONE, ZERO) if is_truth else symbols.select(present, value, ZERO)
            )
        return total

    def min(self, *arguments: Symbol) -> Symbol:
        return self._extreme("min", arguments)

    def max(self, *arguments: Symbol) -> Symbol:
        return self._extreme("max", arguments)

    def _extreme(self, sign: str, arguments: tuple[Symbol, ...]) -> Symbol:
        items = (Items.of(*arguments) if arguments[1:] else arguments[0]).items
        if not items or not all(isinstance(value, Linear) for _, value in items):
            raise Outside(f"only the {sign} of some numbers is translated")
        found, best = items[0]
        for present, value in items[1:]:
            best = symbols.select(found, symbols.select(present, combine(sign, best, value), best), value)
            found = either(found, present)
        self.needs(found)
        return best


TRANSLATED = frozenset(name for name, member in vars(Meanings).items() if callable(member) and name[0] != "_")
