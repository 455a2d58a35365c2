# call: solve({n}, {stacks})
def solve(n, stacks):
    positions = [0] * n
    for peg, stack in enumerate(stacks):
        for disk in stack:
            positions[disk - 1] = peg
    moves = []

    def gather(disk, target):
        if disk < 1:
            return
        source = positions[disk - 1]
        if source != target:
            gather(disk - 1, 3 - source - target)
            moves.append({"disk": disk, "from": "ABC"[source], "to": "ABC"[target]})
            positions[disk - 1] = target
        gather(disk - 1, target)

    gather(n, 2)
    return moves
