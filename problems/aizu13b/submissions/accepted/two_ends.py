"""Breadth-first search from both ends, always growing the smaller side. A move changes the colour
of the blank's cell, so only the previous layer can hold a board that was seen before."""

import sys
from collections.abc import Iterator

Board = tuple[int, ...]


def children(board: Board) -> Iterator[Board]:
    blank = board.index(0)
    row, column = divmod(blank, 3)
    for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if 0 <= r < 3 and 0 <= c < 3:
            child = list(board)
            child[blank], child[3 * r + c] = child[3 * r + c], 0
            yield tuple(child)


def distance(start: Board, goal: Board) -> int:
    sides: list[tuple[set[Board], set[Board]]] = [({start}, set()), ({goal}, set())]
    moves = 0
    while not sides[0][0] & sides[1][0]:
        sides.sort(key=lambda side: len(side[0]))
        layer, previous = sides[0]
        sides[0] = {child for board in layer for child in children(board)} - previous, layer
        moves += 1
    return moves


print(distance(tuple(map(int, sys.stdin.read().split())), (1, 2, 3, 4, 5, 6, 7, 8, 0)))
