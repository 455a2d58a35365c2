# call: hanoi({n}, "left", "right", "middle")
def hanoi(n, start, end, spare, moves=None):
    if moves is None:
        moves = []
    if n > 0:
        hanoi(n - 1, start, spare, end, moves)
        moves.append(f"Move disk {n} from {start} to {end}")
        hanoi(n - 1, spare, end, start, moves)
    return moves
