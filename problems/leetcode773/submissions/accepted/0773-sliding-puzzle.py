"""Breadth-first search over strings, with a table of each cell's neighbours."""

from collections import deque
from typing import List


class Solution:
    def slidingPuzzle(self, board: List[List[int]]) -> int:
        neighbours = [[1, 3], [0, 2, 4], [1, 5], [0, 4], [1, 3, 5], [2, 4]]
        start = "".join(str(tile) for row in board for tile in row)
        queue = deque([(start, 0)])
        seen = {start}
        while queue:
            state, moves = queue.popleft()
            if state == "123450":
                return moves
            blank = state.index("0")
            for cell in neighbours[blank]:
                tiles = list(state)
                tiles[blank], tiles[cell] = tiles[cell], "0"
                child = "".join(tiles)
                if child not in seen:
                    seen.add(child)
                    queue.append((child, moves + 1))
        return -1
