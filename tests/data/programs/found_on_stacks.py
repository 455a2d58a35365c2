# call: solve({stacks})
def solve(stacks):
    def move(source, target):
        stacks[target].append(stacks[source].pop())

    def transfer(height, source, target):
        if height > 0:
            transfer(height - 1, source, 3 - source - target)
            move(source, target)
            transfer(height - 1, 3 - source - target, target)

    def gather(disk, target):
        if disk == 0:
            return
        source = next(peg for peg, stack in enumerate(stacks) if disk in stack)
        if source == target:
            gather(disk - 1, target)
        else:
            gather(disk - 1, 3 - source - target)
            move(source, target)
            transfer(disk - 1, 3 - source - target, target)

    gather(sum(map(len, stacks)), 2)
