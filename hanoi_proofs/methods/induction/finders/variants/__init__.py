"""The finders for the three-peg puzzles other than the classic one."""
