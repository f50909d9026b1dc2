"""Mistake: the path is rebuilt from the move that reached the goal, and on the solved board there
is none: a KeyError. The search goes for the board with the fewest misplaced tiles."""

import heapq

GOAL = "12345678x"

start = input().replace(" ", "")
digits = start.replace("x", "")
if sum(digits[i] > later for i in range(8) for later in digits[i:]) % 2:
    print("unsolvable")
    raise SystemExit

came_from: dict[str, tuple[str, str]] = {}
frontier = [(0, start)]
while (board := heapq.heappop(frontier)[1]) != GOAL:
    x = board.index("x")
    options = zip("udlr", (x - 3, x + 3, x - 1, x + 1), (x > 2, x < 6, x % 3 > 0, x % 3 < 2))
    for letter, cell, legal in options:
        if legal:
            child = board.translate(str.maketrans("x" + board[cell], board[cell] + "x"))
            if child != start and child not in came_from:
                came_from[child] = board, letter
                heapq.heappush(frontier, (sum(a != b for a, b in zip(child, GOAL)), child))

board, path = came_from[GOAL]
while board != start:
    board, letter = came_from[board]
    path = letter + path
print(path)
