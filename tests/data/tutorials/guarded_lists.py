# call: hanoi({n}, *{stacks})
def hanoi(n, source, helper, target):
    if n > 0:
        # move the tower of size n - 1 to the helper
        hanoi(n - 1, source, target, helper)
        # move one disk from the source peg to the target peg
        if source:
            target.append(source.pop())
        # move the tower of size n - 1 from the helper to the target
        hanoi(n - 1, helper, source, target)


source = [4, 3, 2, 1]
target = []
helper = []
hanoi(len(source), source, helper, target)
print(source, helper, target)
