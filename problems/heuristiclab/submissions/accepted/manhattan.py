"""The Manhattan distance, from a table of each tile's distance in each cell."""

import sys

DISTANCE = [
    {str(home + 1): abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for home in range(8)}
    for cell in range(9)
]

for line in sys.stdin:
    print(sum(DISTANCE[cell].get(tile, 0) for cell, tile in enumerate(line.split())))
