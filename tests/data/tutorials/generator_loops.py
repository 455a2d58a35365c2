# call: hanoi({n})
def hanoi(discs, source="A", target="C", spare="B"):
    if discs == 1:
        yield (source, target)
    else:
        for move in hanoi(discs - 1, source, spare, target):
            yield move
        yield (source, target)
        for move in hanoi(discs - 1, spare, target, source):
            yield move
