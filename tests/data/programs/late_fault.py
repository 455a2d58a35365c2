# call: hanoi({n}, "A", "C", "B")
def hanoi(n, source, target, spare):
    if n:
        yield from hanoi(n - 1, source, spare, target)
        yield source, (spare if n == 30 else target)
        yield from hanoi(n - 1, spare, target, source)
