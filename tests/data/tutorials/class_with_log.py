# call: Hanoi({n}).solve()
class Hanoi:
    def __init__(self, disks):
        self.disks = disks
        self.moves = []
        self.count = 0

    def _move(self, n, src, dst, tmp):
        if n < 1:
            return
        self._move(n - 1, src, tmp, dst)
        self.count += 1
        self.moves.append((src, dst))
        self._move(n - 1, tmp, dst, src)

    def solve(self):
        self._move(self.disks, "A", "C", "B")
        return self.moves
