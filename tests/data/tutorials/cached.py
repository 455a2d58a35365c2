# call: hanoi({n}, 0, 2)
from functools import lru_cache


@lru_cache(maxsize=None)
def hanoi(n, src, dst):
    if n == 0:
        return ()
    (other,) = {0, 1, 2} - {src, dst}
    return hanoi(n - 1, src, other) + ((src, dst),) + hanoi(n - 1, other, dst)
