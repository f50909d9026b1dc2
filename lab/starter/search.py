"""Starter code for the problem searchlab: breadth-first search on the 15-puzzle."""

import sys
from collections import deque
from collections.abc import Iterator

SIDE = 4
Board = tuple[int, ...]  # the tiles row by row; 0 is the blank
GOAL: Board = (*range(1, SIDE * SIDE), 0)
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def children(board: Board) -> Iterator[tuple[str, Board]]:
    """Each move of the blank, with the board that it leads to."""
    blank = board.index(0)
    for move, (down, right) in STEPS.items():
        row, column = blank // SIDE + down, blank % SIDE + right
        if 0 <= row < SIDE and 0 <= column < SIDE:
            tiles = list(board)
            tiles[blank], tiles[row * SIDE + column] = tiles[row * SIDE + column], 0
            yield move, tuple(tiles)


def solve(start: Board) -> str:
    """A shortest path to the goal."""
    paths = {start: ""}  # the best way so far to each board; its length is g
    frontier = deque([start])
    while True:
        board = frontier.popleft()
        if board == GOAL:
            return paths[board]
        for move, child in children(board):
            if child not in paths:
                paths[child] = paths[board] + move
                frontier.append(child)


def main() -> None:
    for line in sys.stdin:
        print(solve(tuple(0 if word == "x" else int(word) for word in line.split())))


if __name__ == "__main__":
    main()
