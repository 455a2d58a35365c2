"""The limits on the size of an input and of a computation."""

SPEC_BYTES = 1_000_000
CERTIFICATE_BYTES = 100_000_000
EXPRESSION_CHARACTERS = 20_000
BRACKETS = 100  # How deep brackets may nest, in TOML and in an expression.
EXPRESSION_DEPTH = 1_000
CALL_DEPTH = 20_000  # How deep the calls of definitions may nest.
INTEGER_BITS = 1_000_000
TRIAL_DIVISOR = 100_000  # How far a number under `sqrt` is searched for factors.
STORED_ITEMS = 10_000_000
DISKS = 10_000  # The largest n that a range may name.
DISKS_TO_COUNT = 100_000
COUNTED_MOVES = 1_000_000
REPLAYED_MOVES = 500_000  # In all the runs of a comparison, for a solver whose moves can be counted without it.
STREAM_BYTES = 1_000_000_000
STARTS = 100_000


class OutOfReach(Exception):
    """The work is too large to do. That says nothing about whether a claim is true."""
