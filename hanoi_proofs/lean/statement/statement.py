"""Puts a claim's translation together with its range of n, as the text of a Lean statement."""

from dataclasses import dataclass
from itertools import groupby

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.names import unused_name
from hanoi_proofs.lean.printing import Printer, type_text
from hanoi_proofs.lean.statement.evident import without_evident_parts
from hanoi_proofs.lean.statement.translation import Translator
from hanoi_proofs.lean.terms import PROP, TRUE, Definition, Descent, Term, Variable, head_of, subterms
from hanoi_proofs.puzzle import Puzzle


@dataclass(frozen=True)
class Statement:
    """Says that the claim has a value for each n of `disks`, and that this value is `truth`.

    `has_value` is `True` where that is evident.
    """

    n: Variable
    definitions: tuple[Definition, ...]
    claim: Term
    has_value: Term
    disks: DiskRange
    truth: bool
    puzzle: Puzzle

    @property
    def names(self) -> dict[Variable | Definition, str]:
        """The name in Lean of n and of each definition."""
        names: dict[Variable | Definition, str] = {self.n: "n"}
        for definition in self.definitions:
            names[definition] = unused_name(definition.name, names.values())
        return names

    @property
    def text(self) -> str:
        """The Lean declarations, which end with `statement`."""
        names = self.names
        declarations = []
        with room_to_recurse():
            bodies = [self.claim, *[definition.body for definition in self.definitions]]
            if any(head_of(term) == "root" for body in bodies for term in subterms(body)):
                declarations.append(_ABOUT_ROOTS)
            for _, group in groupby(self.definitions, lambda one: one.descent.group if one.descent else one):
                texts = [_declaration(names[definition], definition, names) for definition in group]
                declarations.append(texts[0] if len(texts) == 1 else "\n\n".join(["mutual", *texts, "end"]))
            declarations.append(_declaration("claim", Definition("claim", (self.n,), self.claim), names))
            if self.has_value != TRUE:
                condition = Definition("has_value", (self.n,), self.has_value)
                declarations.append(f"{_ABOUT_HAS_VALUE}\n{_declaration('has_value', condition, names)}")
        declarations.append(f"def statement : Prop :=\n  {self._proposition()}")
        return "\n\n".join(declarations)

    def _proposition(self) -> str:
        first, last = self.disks.first, self.disks.last
        argument = first if first == last else "n"
        conclusion = f"claim {argument}" if self.truth else f"¬ claim {argument}"
        if self.has_value != TRUE:
            conclusion += f" ∧ has_value {argument}"
        if first == last:
            return conclusion
        if last is None:
            return f"∀ n : Nat, {first} ≤ n → {conclusion}"
        return f"∀ n : Nat, {first} ≤ n → n ≤ {last} → {conclusion}"


_ABOUT_ROOTS = (
    "-- `root k` is √k in `Surd k`, the exact field of x + y√k. `as_surd k x` is the fraction x in that field."
)
_ABOUT_HAS_VALUE = "/-- Every part of the claim has a meaning: none takes a default value, as `x / 0` would. -/"


def statement_of(program: Program, disks: DiskRange, truth: bool) -> Statement:
    """Raises `Declined` if the claim has a part with no translation."""
    translator = Translator(program)
    with room_to_recurse():
        claim = translator.value(program.tree, {})
        has_value = without_evident_parts(claim.needs, translator.n)
    return Statement(translator.n, tuple(translator.definitions), claim.term, has_value, disks, truth, program.puzzle)


def _declaration(name: str, definition: Definition, outer_names: dict[Variable | Definition, str]) -> str:
    names = dict(outer_names)
    heading = [name]
    for parameter in definition.parameters:
        if parameter not in names:
            names[parameter] = unused_name(parameter.name, names.values())
        heading.append(f"({names[parameter]} : {type_text(parameter.type)})")
    # An `if` has to know that its condition can be decided, and Lean looks for that only through an `abbrev`.
    is_a_condition = definition.body.type == PROP and definition in outer_names
    keyword = "abbrev" if is_a_condition else "def"
    body = Printer(names, is_explicit=False).lines(definition.body, 2)
    declaration = f"{keyword} {' '.join(heading)} : {type_text(definition.body.type)} :=\n  {body}"
    if definition.descent is None:
        return declaration
    return f"{declaration}\n{_termination(definition.descent, names[definition.descent.size])}"


def _termination(descent: Descent, size: str) -> str:
    """The proof that a recursive definition ends."""
    lowest = descent.lowest if descent.lowest >= 0 else f"({descent.lowest})"
    measure = f"height {lowest} {size}"
    if descent.ranks > 1:
        measure = f"{descent.ranks} * {measure} + {descent.rank}"
    facts = "".join(f"have := height_falls {lowest} {size} {step} ‹_›; " for step in descent.steps)
    return f"termination_by {measure}\ndecreasing_by all_goals ({facts}omega)"
