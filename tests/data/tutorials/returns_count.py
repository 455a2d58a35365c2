# call: main({n})
def hanoi(n: int, source: str, helper: str, target: str) -> int:
    if n == 1:
        print("Move disk " + str(n) + " from " + source + " to " + target)
        return 1
    count = hanoi(n - 1, source, target, helper)
    print("Move disk " + str(n) + " from " + source + " to " + target)
    count += 1
    count += hanoi(n - 1, helper, source, target)
    return count


def main(n):
    if n <= 0:
        raise ValueError("The number of disks must be positive")
    print(f"Solving the puzzle with {n} disks:")
    total = hanoi(n, "A", "B", "C")
    print(f"\nTotal moves: {total}")
