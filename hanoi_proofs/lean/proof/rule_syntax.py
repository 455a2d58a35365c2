"""Reads the statements of the theorems in the library's folder of rules. They use a small part of Lean's syntax."""

import re
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Pattern:
    """A name, a numeral or an operator with its arguments. For the head `fun`, `variable` is the bound name."""

    head: str
    arguments: tuple["Pattern", ...] = ()
    variable: str = ""

    def names(self) -> set[str]:
        return {self.head}.union(*[argument.names() for argument in self.arguments])


@dataclass(frozen=True)
class Theorem:
    """`binders` has each explicit variable with its type, and each hypothesis with its statement, in their order."""

    namespace: str
    name: str
    binders: tuple[tuple[str, Pattern], ...]
    conclusion: Pattern


# For each operator: how tightly it binds, and how tightly its right operand must bind.
_OPERATORS = {
    "↔": (20, 21),
    "→": (25, 25),
    "∨": (30, 30),
    "∧": (35, 35),
    "×": (35, 35),
    **dict.fromkeys(["=", "≠", "<", "≤", ">", "≥", "∈", "⊆"], (50, 51)),
    **dict.fromkeys(["+", "-", "++"], (65, 66)),
    "::": (67, 67),
    **dict.fromkeys(["*", "/", "%"], (70, 71)),
    "^": (80, 80),
}
_TOKEN = re.compile(r"[^\W\d][\w']*(?:\.[^\W\d]\w*)*|\d+|\.[12]|:=|::|=>|\+\+|\S")
_ENDS_AN_APPLICATION = {*_OPERATORS, ")", "]", "}", ",", ":", ":=", "then", "else"}


def theorems_in(text: str) -> Iterator[Theorem]:
    namespace = ""
    for found in re.finditer(r"^namespace (\w+)|^theorem (.*?:=)", text, re.MULTILINE | re.DOTALL):
        if found[1]:
            namespace = found[1]
        else:
            yield _Parser(found[2]).theorem(namespace)


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]

    def theorem(self, namespace: str) -> Theorem:
        name = self._tokens.pop()
        binders = []
        while not self._skips(":"):
            opening = self._tokens.pop()
            if opening == "(":
                binders += self._explicit_binders()
            else:
                while self._tokens.pop() not in "]}":  # Lean fills in instances and implicit arguments.
                    pass
        conclusion = self._expression()
        self._expect(":=")
        return Theorem(namespace, name, tuple(binders), conclusion)

    def _explicit_binders(self) -> list[tuple[str, Pattern]]:
        names = []
        while not self._skips(":"):
            names.append(self._tokens.pop())
        declared = self._expression()
        self._expect(")")
        return [(name, declared) for name in names]

    def _skips(self, token: str) -> bool:
        """Takes the token if it comes next, and says whether it did."""
        comes_next = self._tokens[-1] == token
        if comes_next:
            self._tokens.pop()
        return comes_next

    def _expect(self, token: str) -> None:
        if not self._skips(token):
            raise SyntaxError(f"a rule lacks {token!r} before: {' '.join(reversed(self._tokens))}")

    def _expression(self, least_strength: int = 0) -> Pattern:
        left = self._operand()
        while self._tokens[-1] in _OPERATORS:
            strength, right_strength = _OPERATORS[self._tokens[-1]]
            if strength < least_strength:
                break
            operator = self._tokens.pop()
            left = Pattern(operator, (left, self._expression(right_strength)))
        return left

    def _operand(self) -> Pattern:
        if self._skips("¬"):
            return Pattern("¬", (self._expression(40),))
        if self._skips("-"):
            negated = self._expression(75)
            return Pattern(f"-{negated.head}") if negated.head.isdigit() else Pattern("negative", (negated,))
        if self._skips("if"):
            return self._choice()
        if self._tokens[-1] in ("∀", "∃"):
            return self._quantifier(self._tokens.pop())
        function = self._atom()
        arguments = []
        while self._tokens[-1] not in _ENDS_AN_APPLICATION:
            arguments.append(self._atom())
        return Pattern(function.head, tuple(arguments)) if arguments else function

    def _choice(self) -> Pattern:
        test = self._expression()
        self._expect("then")
        yes = self._expression()
        self._expect("else")
        return Pattern("if", (test, yes, self._expression()))

    def _quantifier(self, quantifier: str) -> Pattern:
        """Reads `∃ x ∈ xs, P`, or `∃ x, Binary x ∧ P`, and the same with `∀` or `Unary`."""
        variable = self._tokens.pop()
        items = self._expression() if self._skips("∈") else None
        self._expect(",")
        body = self._expression()
        if items:
            return Pattern(quantifier, (items, Pattern("fun", (body,), variable)))
        kind, body = body.arguments
        return Pattern(quantifier + kind.head, (Pattern("fun", (body,), variable),))

    def _atom(self) -> Pattern:
        token = self._tokens.pop()
        if token == "fun":
            variable = self._tokens.pop()
            self._expect("=>")
            return Pattern("fun", (self._expression(),), variable)
        if token == "(":
            atom = self._bracketed()
        elif token == "[":
            atom = self._list()
        else:
            atom = Pattern(token)
        while self._tokens[-1] in (".1", ".2"):
            atom = Pattern(self._tokens.pop(), (atom,))
        return atom

    def _bracketed(self) -> Pattern:
        inner = self._expression()
        if self._skips(","):
            inner = Pattern(",", (inner, self._expression()))
        elif self._skips(":"):
            self._expression()  # The type is there for Lean alone.
        self._expect(")")
        return inner

    def _list(self) -> Pattern:
        if self._skips("]"):
            return Pattern("[]")
        first = self._expression()
        self._skips(",")
        return Pattern("::", (first, self._list()))
