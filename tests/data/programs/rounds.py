# call: solve({n}, *{stacks})
def between(x, y):
    if not y or (x and x[-1] < y[-1]):
        y.append(x.pop())
    else:
        x.append(y.pop())


def solve(n, source, spare, target):
    if n % 2 == 0:
        spare, target = target, spare
    for i in range(1, 2**n):
        if i % 3 == 1:
            between(source, target)
        elif i % 3 == 2:
            between(source, spare)
        else:
            between(spare, target)
