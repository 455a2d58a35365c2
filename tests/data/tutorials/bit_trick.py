# call: hanoi({n})
def hanoi(n):
    pegs = ["A", "B", "C"]
    if n % 2 == 0:
        pegs[1], pegs[2] = pegs[2], pegs[1]
    for m in range(1, 2 ** n):
        disk = (m & -m).bit_length()
        src = (m & (m - 1)) % 3
        dst = ((m | (m - 1)) + 1) % 3
        print(f"Move disk {disk} from {pegs[src]} to {pegs[dst]}")
