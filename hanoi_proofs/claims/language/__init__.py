"""The language of claims: its tokens, its syntax, its names and words, and its types."""
