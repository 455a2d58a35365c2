# call: moves
def moves(n):
    names = "ABC" if n % 2 else "ACB"
    for k in range(1, 1 << n):
        yield names[(k & k - 1) % 3], names[((k | k - 1) + 1) % 3]
