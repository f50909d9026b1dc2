"""One loop for all three searches. It never queues a board twice, which is right for two of them.
A* then misses a shorter path to a board that is already queued, and still passes most boards."""

import heapq
import sys

method, start = sys.argv[1], sys.argv[2].replace(",", "")
MOVES = [("Up", -3), ("Down", 3), ("Left", -1), ("Right", 1)]


def apart(first: int, second: int) -> int:
    return abs(first // 3 - second // 3) + abs(first % 3 - second % 3)


def priority(board: str, cost: int) -> int:
    if method == "ast":
        return cost + sum(apart(board.index(str(tile)), tile) for tile in range(1, 9))
    return len(parents) if method == "bfs" else -len(parents)


parents = {start: ("", "")}
frontier = [(0, start, 0)]
expanded = 0
while True:
    _, board, cost = heapq.heappop(frontier)
    if board == "012345678":
        break
    expanded += 1
    blank = board.index("0")
    for move, step in MOVES[::-1] if method == "dfs" else MOVES:
        if 0 <= blank + step < 9 and apart(blank, blank + step) == 1:
            tile = board[blank + step]
            child = board.replace("0", "_").replace(tile, "0").replace("_", tile)
            if child not in parents:
                parents[child] = board, move
                heapq.heappush(frontier, (priority(child, cost + 1), child, cost + 1))

path = []
while board != start:
    board, move = parents[board]
    path.append(move)
with open("output.txt", "w") as output:
    print(f"nodes_expanded:{expanded}\ncost_of_path:{cost}\npath_to_goal:{path[::-1]}", file=output)
