# call: show({n})
def get_moves(n, source, destination, auxiliary):
    if n == 1:
        return [(1, source, destination)]
    moves = []
    moves.extend(get_moves(n - 1, source, auxiliary, destination))
    moves.append((n, source, destination))
    moves.extend(get_moves(n - 1, auxiliary, destination, source))
    return moves


def show(n):
    moves = get_moves(n, "A", "C", "B")
    for i, (disk, src, dst) in enumerate(moves, start=1):
        print(f"{i:3d}. disk {disk}: {src} -> {dst}")
    print("Done in", len(moves), "moves")
