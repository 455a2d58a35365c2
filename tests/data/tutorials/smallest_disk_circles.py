# call: solve({n}, {stacks})
def solve(n, towers):
    direction = 1 if n % 2 == 0 else -1
    small = 0
    while len(towers[2]) < n:
        nxt = (small + direction) % 3
        towers[nxt].append(towers[small].pop())
        small = nxt
        if len(towers[2]) == n:
            break
        x, y = towers[(small + 1) % 3], towers[(small + 2) % 3]
        if x and (not y or x[-1] < y[-1]):
            y.append(x.pop())
        else:
            x.append(y.pop())
