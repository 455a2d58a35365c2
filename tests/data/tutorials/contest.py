# call: main()
import sys

sys.setrecursionlimit(10 ** 6)


def solve(n, a, b, c):
    if n == 0:
        return
    solve(n - 1, a, c, b)
    print(a, c)
    solve(n - 1, b, a, c)


def main():
    n = int(input())
    print(2 ** n - 1)
    solve(n, 1, 2, 3)


if __name__ == '__main__':
    main()
