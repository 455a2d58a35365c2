"""The code that runs in a user's process, around a call into their Python. It uses the standard library only.

A call leaves these files in its folder:

- `out` and `errors` have what it printed.
- `returned` has what it returned or yielded, and `appended` what it added to a list that it was given.
- `names.json` has each string that it was given, with the name of its parameter.
- `moved` has a line `DISK FROM TO` for each disk that it moved between the lists of `{stacks}`.
- `watched.json` says what else became of those lists.
"""
