"""Prints what slidingPuzzle returns for each board. The student's prints go to standard error."""

import os
import runpy
import sys

tiles = [int(word) for word in sys.stdin.read().split()]
answers, sys.stdout = sys.stdout, sys.stderr
student = runpy.run_path(os.environ["TILEJUDGE_ENTRY"])
for first in range(0, len(tiles), 6):
    board = [tiles[first:first + 3], tiles[first + 3:first + 6]]
    moves = student["Solution"]().slidingPuzzle(board)
    print(moves, file=answers)
