# call: hanoi_iterative({n})
def legal_move(rods, a, b):
    if len(rods[a]) == 0:
        a, b = b, a
    elif len(rods[b]) > 0 and rods[a][-1] > rods[b][-1]:
        a, b = b, a
    disk = rods[a].pop()
    rods[b].append(disk)
    print("Move disk", disk, "from", a, "to", b)


def hanoi_iterative(n):
    rods = {"A": [i for i in range(n, 0, -1)], "B": [], "C": []}
    src, aux, dst = "A", "B", "C"
    if n % 2 == 0:
        aux, dst = dst, aux
    total_moves = pow(2, n) - 1
    for i in range(1, total_moves + 1):
        if i % 3 == 1:
            legal_move(rods, src, dst)
        if i % 3 == 2:
            legal_move(rods, src, aux)
        if i % 3 == 0:
            legal_move(rods, aux, dst)
