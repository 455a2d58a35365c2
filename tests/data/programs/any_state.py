# call: solve({stacks})
def solve(stacks, target=2):
    where = {disk: peg for peg, stack in enumerate(stacks) for disk in stack}

    def gather(k, peg):
        if k == 0:
            return
        if where[k] != peg:
            gather(k - 1, 3 - where[k] - peg)
            print(f"disk {k} from {where[k]} to {peg}")
            where[k] = peg
        gather(k - 1, peg)

    gather(len(where), target)
