"""Finds the exponents in prose, so that each format can raise them in its own way."""

import re
from collections.abc import Iterator

# Only where the exponent's end is beyond doubt: not in 2^n(n+1), n^1.5 or x^2y.
_BRACKETED = r"(?:[^()^]|\([^()^]*\))*"
_POWER = re.compile(
    rf"(?<=[\w)])\^(?:\(({_BRACKETED})\)|([A-Za-z]{{3,}}\({_BRACKETED}\)|[A-Za-z]|[0-9]+))(?![\w(^]|[.,][0-9])"
)


def split_powers(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of the text with the exponent that follows it. The last has none."""
    position = 0
    for power in _POWER.finditer(text):
        if exponent := power[1] or power[2]:
            yield text[position : power.start()], exponent
            position = power.end()
    yield text[position:], ""
