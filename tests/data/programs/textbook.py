# call: hanoi({n}, "A", "C", "B")
count = 0


def hanoi(n, source, target, spare):
    global count
    if n == 1:
        count += 1
        print(f"{count}. Move the top disk from {source} to {target}")
        return
    hanoi(n - 1, source, spare, target)
    hanoi(1, source, target, spare)
    hanoi(n - 1, spare, target, source)
