# call: solve({n})
def solve(n):
    assert isinstance(n, int) and n >= 0, "n must be a natural number"
    names = ["Source", "Auxiliary", "Destination"]
    step = 0

    def go(k, i, j, depth=0):
        nonlocal step
        if not k:
            return
        go(k - 1, i, 3 - i - j, depth + 1)
        step += 1
        print("  " * depth + f"Step {step}: disk {k} from {names[i]} to {names[j]}")
        go(k - 1, 3 - i - j, j, depth + 1)

    go(n, 0, 2)
    return step
