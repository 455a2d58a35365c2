"""Lowers the use of a word or of a definition."""

import ast
from typing import TYPE_CHECKING

from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.vocabulary import Depends, Word
from hanoi_proofs.logic.formula import FALSE, ZERO, Eq, Unsupported
from hanoi_proofs.logic.lowering import classic, loops, paths, variants, words
from hanoi_proofs.logic.lowering.context import Rules
from hanoi_proofs.logic.lowering.recurrences import scope_of
from hanoi_proofs.logic.lowering.recursive_calls import Joined
from hanoi_proofs.logic.lowering.symbols import Scope, Symbol, select, symbol_of, value_of
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.ranges import few_values
from hanoi_proofs.puzzle import CLASSIC, Puzzle

if TYPE_CHECKING:
    from hanoi_proofs.logic.lowering.walk import Lowering


def words_on(puzzle: Puzzle) -> Rules:
    """The rule of each word that has one on this puzzle. Raises `Unsupported` for a puzzle that has no formulas."""
    if puzzle == CLASSIC:
        return words.RULES | classic.RULES | paths.RULES
    return words.RULES | variants.rules_on(puzzle)


def application(lowering: "Lowering", node: ast.expr, scope: Scope, polarity: int) -> Symbol:
    """Lowers a name or a call that refers to a word or a definition. The body of a definition is inlined."""
    meant = lowering.context.program.names[node]
    arguments = node.args if isinstance(node, ast.Call) else []
    if meant is ALL or meant is ANY:
        return loops.quantifier(lowering, node, arguments[0], scope, polarity)
    if isinstance(meant, Word):
        return _word(lowering, meant, arguments, scope)
    # The evaluator works out every argument first, so their faults count even if the body does not use them.
    symbols = lowering.symbols(arguments, scope)
    if lowering.constants.is_recursive(meant):
        if lowering.recursion.takes(meant, symbols):
            return lowering.recursion.call(meant, symbols)
        return lowering.recurrences.call(meant, symbols)
    return lowering.symbol(meant.body, scope_of(meant, symbols), polarity)


def _word(lowering: "Lowering", word: Word, arguments: list[ast.expr], scope: Scope) -> Symbol:
    """Applies the word's rule. A word that depends on its arguments alone needs none if they have few values."""
    if word.name == "solves":
        return lowering.recursion.solves(*lowering.symbols(arguments, scope))
    rule = lowering.words.get(word.name)
    is_pure = word.depends is Depends.NOTHING
    if rule is None and not is_pure:
        what = "a solver's code is only run" if word.name == "run" else f"'{word.name}' is only evaluated"
        raise Unsupported(f"{what}, one n at a time")
    symbols = [_argument(lowering, word, argument, scope) for argument in arguments]
    if symbols and isinstance(symbols[0], Joined):  # No other word than `len` is given one.
        return lowering.recursion.length(symbols[0])
    # A range is never tabulated, because it may be far too long to store.
    if rule is None or (is_pure and word.name != "range" and all(map(_has_few_values, symbols))):
        return _tabulated(lowering, word, symbols)
    return rule(lowering.context, *symbols)


def _argument(lowering: "Lowering", word: Word, argument: ast.expr, scope: Scope) -> Symbol:
    """The symbol of an argument. For text in quotes, it is the value that the word reads from the text."""
    context = lowering.context
    if word.reads and isinstance(argument, ast.Constant):
        return word.reads(str(argument.value), context.program.puzzle)
    first_event = len(context.events)
    symbol = lowering.symbol(argument, scope)
    # The events of the items that zip does not read would never happen, and nothing here says which those are.
    if word.name == "zip" and isinstance(argument, ast.GeneratorExp) and context.events[first_event:]:
        raise Unsupported("zip may leave part of this generator unread: write it as a list, in [ ]")
    return symbol


def _has_few_values(symbol: Symbol) -> bool:
    return isinstance(symbol, Node) and few_values(symbol) is not None


def _tabulated(lowering: "Lowering", word: Word, arguments: list[Symbol]) -> Symbol:
    """Has the evaluator apply the word to each combination of values that the arguments may have."""
    values = [value_of(argument) for argument in arguments]
    if None not in values:
        value = lowering.constants.applied(word, values)
        if value is None:
            lowering.context.require(FALSE, f"'{word.name}' has no value here")
            return ZERO
        return symbol_of(value)
    place = values.index(None)
    varying = arguments[place]
    if not _has_few_values(varying):
        raise Unsupported(f"'{word.name}' is only evaluated on such arguments, one n at a time")
    result = None
    for value in few_values(varying) or ():
        fixed = list(arguments)
        fixed[place] = symbol_of(value)
        is_case = Eq(varying, value)
        with lowering.context.given(is_case):
            outcome = _tabulated(lowering, word, fixed)
        # The first case needs no test, since it is the one that remains if no other applies.
        result = outcome if result is None else select(is_case, outcome, result)
    return result
