# call: two_steps({n}, 0)
def one_step(n, p):
    if n > 0:
        yield from two_steps(n - 1, p)
        yield p, (p + 1) % 3
        yield from two_steps(n - 1, (p + 2) % 3)


def two_steps(n, p):
    if n > 0:
        yield from two_steps(n - 1, p)
        yield p, (p + 1) % 3
        yield from one_step(n - 1, (p + 2) % 3)
        yield (p + 1) % 3, (p + 2) % 3
        yield from two_steps(n - 1, p)
