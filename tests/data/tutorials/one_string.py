# call: hanoi({n}, "A", "B", "C")
def hanoi(n, a, b, c):
    if n == 0:
        return ""
    return hanoi(n - 1, a, c, b) + f"{a} --> {c}\n" + hanoi(n - 1, b, a, c)
