# call: TowerGame({n}).play()
class TowerGame:
    def __init__(self, n):
        self.n = n
        self.pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}
        self.steps = 0

    def move(self, src, dst):
        disk = self.pegs[src].pop()
        if self.pegs[dst] and self.pegs[dst][-1] < disk:
            raise ValueError("A larger disk cannot go on a smaller one")
        self.pegs[dst].append(disk)
        self.steps += 1
        print(f"Step {self.steps}: move disk {disk} from {src} to {dst}")

    def transfer(self, n, src, dst, aux):
        if n == 0:
            return
        self.transfer(n - 1, src, aux, dst)
        self.move(src, dst)
        self.transfer(n - 1, aux, dst, src)

    def play(self):
        self.transfer(self.n, "A", "C", "B")
