"""A* with the Manhattan distance. A move changes the estimate by one tile's share."""

import heapq
import sys

GOAL = bytes([*range(1, 16), 0])
DISTANCE = [
    [abs(cell // 4 - (tile - 1) // 4) + abs(cell % 4 - (tile - 1) % 4) for cell in range(16)]
    for tile in range(16)
]
MOVES = [
    [
        (letter, cell + step)
        for letter, step, legal in zip(
            "udlr", (-4, 4, -1, 1), (cell > 3, cell < 12, cell % 4 > 0, cell % 4 < 3)
        )
        if legal
    ]
    for cell in range(16)
]
# Tables for bytes.translate, each of which exchanges one tile with the blank.
SWAPS = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(16)]


def solve(start: bytes) -> str:
    h = sum(DISTANCE[tile][cell] for cell, tile in enumerate(start) if tile)
    frontier = [(h, h, start, "")]
    best = {start: 0}
    while True:
        _, h, board, path = heapq.heappop(frontier)
        if board == GOAL:
            return path
        if len(path) > best[board]:
            continue
        blank, g = board.index(0), len(path) + 1
        for letter, cell in MOVES[blank]:
            tile = board[cell]
            child = board.translate(SWAPS[tile])
            if g < best.get(child, g + 1):
                best[child] = g
                after = h - DISTANCE[tile][cell] + DISTANCE[tile][blank]
                heapq.heappush(frontier, (g + after, after, child, path + letter))


for line in sys.stdin:
    print(solve(bytes(0 if word == "x" else int(word) for word in line.split())))
