"""Writes terms as Lean text.

A statement is written as a person would write it. A proof is written with every bracket and every type, so Lean
accepts the proof only if it reads the plainer text of the statement in the same way.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from hanoi_proofs.lean.names import unused_name
from hanoi_proofs.lean.terms import PATH, STATE, Call, Definition, Lambda, LeanType, Numeral, Term, Variable, items_of

_BINDER = 0
_NEGATION = 40
_APPLICATION = 90
_ATOM = 100
_WIDTH = 100
# For each operator: how tightly it binds, and how tightly its left and its right operand must bind to need no brackets.
_OPERATORS = {
    "↔": (20, 50, 50),
    "→": (25, 26, _BINDER),
    "∨": (30, 36, 30),
    "∧": (35, 36, 35),
    **dict.fromkeys(["=", "≠", "<", "≤", ">", "≥", "∈", "⊆"], (50, 51, 51)),
    **dict.fromkeys(["+", "-", "++"], (65, 65, 66)),
    "::": (67, 68, 67),
    **dict.fromkeys(["*", "/", "%"], (70, 70, 71)),
    "^": (75, _APPLICATION, _APPLICATION),
}
_SIGNED = 65


def type_text(subject: LeanType, *, in_brackets: bool = False) -> str:
    if subject == STATE:
        return "State"
    if subject == PATH:
        return "Path"
    parameters = [type_text(parameter, in_brackets=True) for parameter in subject.parameters]
    if not parameters:
        return subject.name
    text = " × ".join(parameters) if subject.name == "×" else f"List {parameters[0]}"
    return f"({text})" if in_brackets else text


@dataclass(frozen=True)
class Printer:
    """`names` has the Lean name of each definition and variable in scope. Any other variable keeps its own name."""

    names: Mapping[Variable | Definition, str]
    is_explicit: bool

    def text(self, term: Term, least_strength: int = _BINDER) -> str:
        """The term on one line, in brackets if it binds less tightly than its place needs."""
        text, strength = self._text_and_strength(term)
        needs_brackets = strength < least_strength or (self.is_explicit and strength < _ATOM)
        return f"({text})" if needs_brackets else text

    def lines(self, term: Term, indent: int, least_strength: int = _BINDER) -> str:
        """The term, broken after its quantifiers and connectives where it is too long for one line."""
        text, strength = self._text_and_strength(term)
        inner_indent = indent + 1 if strength < least_strength else indent
        if indent + len(text) > _WIDTH:
            text = self._broken(term, inner_indent) or text
        return f"({text})" if strength < least_strength else text

    def _broken(self, term: Term, indent: int) -> str | None:
        line_break = "\n" + " " * indent
        match term:
            case Call("∀" | "∃" | "let"):
                opening, printer, body = self._binder(term)
                return f"{opening}{line_break}  {printer.lines(body, indent + 2)}"
            case Call("∧" | "∨" | "→" | "↔" as operator, (left, right)):
                _, left_strength, right_strength = _OPERATORS[operator]
                first = self.lines(left, indent, left_strength)
                second = self.lines(right, indent, right_strength)
                return f"{first} {operator}{line_break}{second}"
            case Call("if", (test, yes, no)):
                first = f"if {self.text(test)} then {self.text(yes)}"
                return f"{first}{line_break}else {self.lines(no, indent + 2)}"
        return None

    def _text_and_strength(self, term: Term) -> tuple[str, int]:
        match term:
            case Variable():
                return self.names.get(term, term.name), _ATOM
            case Numeral():
                return self._numeral(term)
            case Lambda():
                name, printer, body = self._entered(term)
                if self.is_explicit:
                    name = f"({name} : {type_text(term.variable_type)})"
                return f"fun {name} => {printer.text(body)}", _BINDER
            case Call():
                return self._call(term)
        raise AssertionError("a bound variable stands outside its binder")

    def _numeral(self, term: Numeral) -> tuple[str, int]:
        # Python refuses to write a very long number in decimal.
        parts = [term.value.numerator] if term.value.denominator == 1 else list(term.value.as_integer_ratio())
        text = " / ".join(str(part) if part.bit_length() < 10_000 else hex(part) for part in parts)
        if self.is_explicit:
            return f"({text} : Number)", _ATOM
        return text, _ATOM if text.isalnum() else _SIGNED

    def _call(self, term: Call) -> tuple[str, int]:
        items = items_of(term)
        if items:
            return "[" + ", ".join([self.text(item) for item in items]) + "]", _ATOM
        match term.head, term.arguments:
            case "[]", _:
                return f"([] : {type_text(term.type)})", _ATOM
            case str(operator), (left, right) if operator in _OPERATORS:
                strength, left_strength, right_strength = _OPERATORS[operator]
                return f"{self.text(left, left_strength)} {operator} {self.text(right, right_strength)}", strength
            case "¬", (operand,):
                return f"¬ {self.text(operand, _APPLICATION)}", _NEGATION
            case "negative", (operand,):
                return f"-{self.text(operand, _APPLICATION)}", _SIGNED
            case "if", (test, yes, no):
                return f"if {self.text(test)} then {self.text(yes)} else {self.text(no)}", _BINDER
            case ",", (first, second):
                return f"({self.text(first)}, {self.text(second)})", _ATOM
            case ".1" | ".2" as projection, (pair,):
                return self.text(pair, _ATOM) + projection, _ATOM
            case "∀" | "∃" | "let" | "∀Binary" | "∃Binary" | "∀Unary" | "∃Unary", _:
                opening, printer, body = self._binder(term)
                return f"{opening} {printer.text(body)}", _BINDER
        name = self.names[term.head] if isinstance(term.head, Definition) else term.head
        if not term.arguments:
            return name, _ATOM
        return " ".join([name, *[self.text(argument, _ATOM) for argument in term.arguments]]), _APPLICATION

    def _binder(self, term: Call) -> tuple[str, "Printer", Term]:
        """The text before the body of a quantifier or a `let`, the printer for the body, and the body."""
        function = term.arguments[-1]
        assert isinstance(function, Lambda)
        assert isinstance(term.head, str)
        name, printer, body = self._entered(function)
        if term.head == "let":
            return f"let {name} := {self.text(term.arguments[0])};", printer, body
        quantifier, kind = term.head[0], term.head[1:]
        connective = "→" if quantifier == "∀" else "∧"
        if kind:
            return f"{quantifier} {name} : Number, {kind} {name} {connective}", printer, body
        items = self.text(term.arguments[0], _APPLICATION)
        if self.is_explicit:
            return (
                f"{quantifier} {name} : {type_text(function.variable_type)}, {name} ∈ {items} {connective}",
                printer,
                body,
            )
        return f"{quantifier} {name} ∈ {items},", printer, body

    def _entered(self, function: Lambda) -> tuple[str, "Printer", Term]:
        """A name for the function's variable that hides no other, the printer that knows it, and the body."""
        name = f"v{len(self.names)}" if self.is_explicit else unused_name(function.name, self.names.values())
        variable = Variable(name, function.variable_type)
        return name, Printer({**self.names, variable: name}, self.is_explicit), function.applied(variable)


def explicit(term: Term) -> str:
    """The term as a proof has it: in brackets, and with the type of each numeral and bound variable."""
    return Printer({}, is_explicit=True).text(term)
