"""Works out which peg is which, where a text or a call has names of its own for them.

Each result is a value for `--peg-names`. It is only a guess, which counts if the moves can be read with it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, permutations

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.task import Task

_MOST_ORDERS = 24
_LONGEST_NAME = 30
_LETTERS = "abcdefgh"
_TOKEN = re.compile(r"[-=–—]{1,9}>|[→⟶⇒➔➜]|[^\W\d_]+|\d+|\n")
_ARROW = re.compile(r"[^\w\n]+")
_SKIPPED = words.PEG | {"the"}

Vocabulary = Mapping[str, int]  # The peg for each of some words that belong together, such as left, middle and right.


def _vocabularies(task: Task) -> list[Vocabulary]:
    found: list[Vocabulary] = [{letter: peg for peg, letter in enumerate(_LETTERS[: task.puzzle.pegs])}]
    if task.roles:
        found.append({word: task.roles[role] for word, role in words.ROLES.items()})
    if task.puzzle.pegs == 3:
        found.append(words.SIDES)
    return found


def with_third_peg(text: str, task: Task) -> Iterator[str]:
    """Where the moves of a text name two known pegs, the names with each likely word for the third."""
    if task.puzzle.pegs != 3:
        return
    vocabularies = _vocabularies(task)
    for vocabulary in vocabularies:
        ends = _ends_of_moves(text, vocabulary)
        known = {vocabulary[word]: word for word in ends if word in vocabulary}
        if len(known) != 2:
            continue
        (third,) = {0, 1, 2} - known.keys()
        for word, _ in ends.most_common(4):
            is_a_letter = len(word) == 1 and word in _LETTERS  # It names a peg that the puzzle lacks.
            is_another_peg = any(other.get(word, third) != third for other in vocabularies)
            if not (is_a_letter or is_another_peg):
                yield ",".join(known.get(peg, word) for peg in range(3))


def names_in_text(text: str, task: Task) -> Iterator[str]:
    """The orders of the words that stand on either side of an arrow or of "to", if they are few enough to be pegs."""
    pegs = task.puzzle.pegs
    names = [word for word, _ in _ends_of_moves(text, {}).most_common(pegs)]
    if "a" in names and set(names) <= set(_LETTERS):
        return  # These letters are the pegs of a larger puzzle.
    if len(names) == pegs - 1:
        names.append("other")  # A short list need not use every peg.
    if len(names) == pegs and not any(vocabulary.keys() >= set(names) for vocabulary in _vocabularies(task)):
        spellings = {token.lower(): token for token in _TOKEN.findall(text)}
        yield from _orders([spellings.get(name, name) for name in sorted(names)], {})


def _ends_of_moves(text: str, known: Vocabulary) -> Counter[str]:
    """Counts the words at the two ends of a move. A known peg marks a move even with no arrow and no "to"."""
    tokens = [token for token in _TOKEN.findall(text.lower()) if token not in _SKIPPED]
    links = [place for place, token in enumerate(tokens[1:-1], 1) if token in words.TO or _ARROW.fullmatch(token)]
    pairs = [(tokens[place - 1], tokens[place + 1]) for place in links] or list(pairwise(tokens))
    if known or not links:
        pairs = [pair for pair in pairs if not known.keys().isdisjoint(pair)]
    return Counter(word for pair in pairs if all(map(_may_be_a_name, pair)) for word in pair)


def _may_be_a_name(word: str) -> bool:
    return word.isalpha() and (word in ("a", "middle") or word not in words.KNOWN)


def names_in_call(parameters: Mapping[str, str], task: Task) -> Iterator[str]:
    """The orders that the strings of a call may have as pegs. `parameters` has the parameter of each string.

    The strings themselves, or else their parameters, say which peg each is. What they leave open may be in any order.
    """
    names = {name.strip().lower(): parameter for name, parameter in parameters.items() if _may_be_given(name)}
    if len(names) < task.puzzle.pegs:
        return
    names = dict(islice(names.items(), task.puzzle.pegs))
    vocabularies = _vocabularies(task)
    if any(vocabulary.keys() >= names.keys() for vocabulary in vocabularies):
        return  # The reader knows them.
    ordinals = {"first": 0, "second": 1, "third": 2}
    by_name = [_pegs_said(zip(names, names, strict=True), vocabulary) for vocabulary in (*vocabularies, ordinals)]
    by_parameter = _pegs_said(names.items(), _roles_of_parameters(task))
    by_alphabet = {name: peg for peg, name in enumerate(sorted(names))} if _are_consecutive(names) else {}
    fixed = next((pegs for pegs in (*by_name, by_parameter, by_alphabet) if len(set(pegs.values())) >= 2), {})
    yield from _orders(list(names), fixed)


def _may_be_given(name: str) -> bool:
    """A name with a digit is read by its number."""
    return 0 < len(name.strip()) <= _LONGEST_NAME and not re.search(r"[\d,\n]", name)


def _roles_of_parameters(task: Task) -> Vocabulary:
    if not task.roles:
        return {}
    roles = {**words.ROLES, "from": 0, "to": 2}
    return {word: task.roles[role] for word, role in roles.items()}


def _pegs_said(described: Iterable[tuple[str, str]], vocabulary: Vocabulary) -> dict[str, int]:
    """The peg of each name whose description has a word of the vocabulary."""
    return {
        name: vocabulary[word]
        for name, description in described
        for word in words.words_of(description)
        if word in vocabulary
    }


def _are_consecutive(names: Iterable[str]) -> bool:
    return all(len(name) == 1 for name in names) and "".join(sorted(names)) in "abcdefghijklmnopqrstuvwxyz"


def _orders(names: Sequence[str], fixed: Mapping[str, int]) -> Iterator[str]:
    orders = (order for order in permutations(names) if all(order[peg] == name for name, peg in fixed.items()))
    return map(",".join, islice(orders, _MOST_ORDERS))
