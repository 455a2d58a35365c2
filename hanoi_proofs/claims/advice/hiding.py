"""Points out the definitions that hide a built-in word or a peg."""

from hanoi_proofs.claims.language.names import is_function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.types import PEG
from hanoi_proofs.claims.language.vocabulary import words_of


def hidden_words(program: Program) -> tuple[str, ...]:
    """Gives a sentence for each definition that a reader could mistake for a word or a peg."""
    words, used = words_of(program.puzzle), set(program.names.values())
    sentences = []
    for name, definition in program.functions.items():
        word = words.get(name)
        if word is None or (word.typing is PEG and is_function(definition)):
            continue
        other = f"the peg {name.lower()}" if word.typing is PEG else "the built-in word"
        if word in used:
            other += ", except where it is called" if is_function(word) else ", except where it is not called"
        sentences.append(f"'{name}' is defined in this spec, and is not {other}")
    return tuple(sentences)
