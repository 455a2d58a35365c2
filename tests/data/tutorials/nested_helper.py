# call: Solution().towerOfHanoi({n})
from typing import List


class Solution:
    def towerOfHanoi(self, n: int) -> List[List[int]]:
        res = []

        def dfs(k, a, b, c):
            if k == 1:
                res.append([a, c])
                return
            dfs(k - 1, a, c, b)
            res.append([a, c])
            dfs(k - 1, b, a, c)

        dfs(n, 1, 2, 3)
        return res
