"""Mistake: breadth-first search takes a board for unsolvable after 2,000 states. That is right
only for 2x2 boards and for those a few moves from the goal."""

import sys
from collections import deque

n, *start = map(int, sys.stdin.read().split())
goal = (*range(1, n * n), 0)
paths = {tuple(start): ""}
waiting = deque(paths)
while waiting and goal not in paths and len(paths) < 2000:
    board = waiting.popleft()
    hole = board.index(0)
    y, x = divmod(hole, n)
    for letter, step, room in ("U", -n, y), ("D", n, n - 1 - y), ("L", -1, x), ("R", 1, n - 1 - x):
        if room:
            tiles = list(board)
            tiles[hole], tiles[hole + step] = tiles[hole + step], 0
            if tuple(tiles) not in paths:
                paths[tuple(tiles)] = paths[board] + letter
                waiting.append(tuple(tiles))
print(paths.get(goal, "No Answer!"))
