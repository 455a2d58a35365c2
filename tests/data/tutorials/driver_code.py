# call: TowerOfHanoi({n}, 'A', 'C', 'B')
# Recursive Python function to solve the puzzle


def TowerOfHanoi(n, from_rod, to_rod, aux_rod):
    if n == 0:
        return
    TowerOfHanoi(n-1, from_rod, aux_rod, to_rod)
    print("Move disk", n, "from rod", from_rod, "to rod", to_rod)
    TowerOfHanoi(n-1, aux_rod, to_rod, from_rod)


# Driver code
N = 3
TowerOfHanoi(N, 'A', 'C', 'B')
