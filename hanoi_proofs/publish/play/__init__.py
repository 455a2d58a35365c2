"""One self-contained HTML page on which to play."""
