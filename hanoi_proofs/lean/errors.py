"""The error for a claim that is not exported."""


class Declined(Exception):
    """The claim has no statement or no proof in Lean. The message says why, in the user's own words."""
