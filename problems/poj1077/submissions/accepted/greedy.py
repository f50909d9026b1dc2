"""Greedy best-first search. Its paths are seldom shortest, which this problem allows."""

from heapq import heappop, heappush

MOVES = (("u", -1, 0), ("d", 1, 0), ("l", 0, -1), ("r", 0, 1))


def manhattan(board: tuple[int, ...]) -> int:
    return sum(
        abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)
        for cell, tile in enumerate(board)
        if tile
    )


def solve(start: tuple[int, ...]) -> str:
    if sum(0 < start[j] < start[i] for j in range(9) for i in range(j)) % 2:
        return "unsolvable"
    heap, seen = [(manhattan(start), "", start)], {start}
    while True:
        estimate, path, board = heappop(heap)
        if estimate == 0:
            return path
        row, column = divmod(board.index(0), 3)
        for letter, down, right in MOVES:
            if 0 <= row + down < 3 and 0 <= column + right < 3:
                moved = board[(row + down) * 3 + column + right]
                child = tuple(moved - tile if tile in (0, moved) else tile for tile in board)
                if child not in seen:
                    seen.add(child)
                    heappush(heap, (manhattan(child), path + letter, child))


print(solve(tuple(map(int, input().replace("x", "0").split()))))
