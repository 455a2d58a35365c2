"""A claim and its definitions, parsed and type-checked: the only form in which they are evaluated."""

import ast
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.claims.language.names import Function, Names, resolve
from hanoi_proofs.claims.language.syntax import AnyComprehension, Spans, parse, room_to_recurse
from hanoi_proofs.claims.language.typecheck import ResultTypes, TypeChecker
from hanoi_proofs.claims.language.types import BOOLEAN, NOTHING, Type, describe
from hanoi_proofs.claims.source import Source, Span
from hanoi_proofs.claims.spec import Body, Definition, Spec
from hanoi_proofs.puzzle import Puzzle


@dataclass(frozen=True)
class Program:
    """A checked expression. Its text, its definitions and its puzzle come first, and determine the other fields."""

    source: Source
    definitions: tuple[Definition, ...]
    puzzle: Puzzle
    tree: ast.expr
    type: Type
    functions: dict[str, Function]
    names: Names
    spans: Spans
    per_n: set[Function]  # The definitions whose value depends on n.
    result_types: ResultTypes  # What each definition gives in its calls. `NOTHING` never returns.


def check_claim(spec: Spec) -> Program:
    """Parses and checks the claim of a spec, which must be true or false."""
    program = check_expression(spec.statement, spec.puzzle, spec.definitions)
    if program.type not in (BOOLEAN, NOTHING):
        hint = "compare it with something, as in ... == 2^n - 1"
        if isinstance(program.tree, ast.Tuple):
            hint = "join conditions with 'and', and group digits with _"
        elif isinstance(program.tree, AnyComprehension):
            hint = "put it inside all(...) or any(...)"
        message = f"a claim must be true or false, but this is {describe(program.type)}"
        raise program.spans[program.tree].error(message, hint)
    return program


def check_expression(source: Source, puzzle: Puzzle, definitions: Sequence[Definition] = ()) -> Program:
    """Parses and checks an expression of any type. Raises `SpecError` at the first thing that is wrong."""
    spans: Spans = {}
    functions: dict[str, Function] = {}
    with room_to_recurse():
        for definition in definitions:
            function = _function(definition, spans)
            if function.name in functions:
                raise function.head.error(f"'{function.name}' is defined twice")
            functions[function.name] = function
        tree = parse(source, spans)
        names, per_n = resolve(tree, functions, puzzle, spans)
        checker = TypeChecker(puzzle, names, spans)
        result, result_types = checker.check(tree, functions.values())
    return Program(source, tuple(definitions), puzzle, tree, result, functions, names, spans, per_n, result_types)


def private_copy(program: Program) -> Program:
    """Parses and checks the program's text again. A syntax tree can be changed, so a kernel shares none."""
    return check_expression(program.source, program.puzzle, program.definitions)


def fingerprint(program: Program) -> str:
    """Hashes the whole text of the expression and of each definition, with the parameters of the puzzle."""
    puzzle = program.puzzle
    definitions = [(definition.head.text, _texts(definition.body)) for definition in program.definitions]
    parameters = (puzzle.pegs, puzzle.arcs, puzzle.copies, puzzle.labelled)
    content = (program.source.text, definitions, *parameters)
    return hashlib.sha256(ascii(content).encode()).hexdigest()


def _texts(body: Body) -> object:
    """The text of a definition's body, or nested lists of texts for an array."""
    if isinstance(body, Source):
        return body.text
    _, items = body
    return [_texts(item) for item in items]


def _function(definition: Definition, spans: Spans) -> Function:
    """Parses the head and the body of a definition."""
    head = Span(definition.head, 0, len(definition.head.text))
    parameters: tuple[str, ...] | None
    match parse(definition.head, {}):
        case ast.Name(name):
            parameters = None
        case ast.Call(ast.Name(name), arguments, []):
            parameters = tuple(argument.id for argument in arguments if isinstance(argument, ast.Name))
            if len(set(parameters)) < len(arguments):
                hint = 'give base cases with if: "H(k)" = "1 if k == 1 else 2*H(k-1) + 1"'
                raise head.error("each parameter must be a name of its own", hint)
        case _:
            raise head.error('a definition is headed by a name, or by a name with parameters, as in "H(k)"')
    return Function(name, parameters, parse(definition.body, spans), head)
