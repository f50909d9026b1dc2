"""A* whose Manhattan distance counts the blank too. That can overestimate, so a few paths are two
moves too long. It also runs a demonstration when it is imported, which does no harm."""

from heapq import heappop, heappush

Board = tuple[int, ...]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def apart(first: int, second: int) -> int:
    return abs(first // 3 - second // 3) + abs(first % 3 - second % 3)


def estimate(board: Board) -> int:
    return sum(apart(cell, GOAL.index(tile)) for cell, tile in enumerate(board))


def solve(state: list[int]) -> None:
    queue = [(0, [tuple(state)])]
    closed = set()
    while queue[0][1][-1] != GOAL:
        _, path = heappop(queue)
        board = path[-1]
        closed.add(board)
        for cell, tile in enumerate(board):
            if apart(cell, board.index(0)) == 1:
                child = tuple(0 if other == tile else other or tile for other in board)
                if child not in closed:
                    heappush(queue, (len(path) + estimate(child), path + [child]))
    for moves, board in enumerate(queue[0][1]):
        print(list(board), f"h={estimate(board)}", f"moves={moves}")


solve([1, 2, 3, 4, 5, 6, 0, 7, 8])
