"""Mistake: the searches from the two ends are compared only after each has made a move, so the
solved board gets 2."""

from itertools import count

ADJACENT = [
    (1, 3), (0, 2, 4), (1, 5),
    (0, 4, 6), (1, 3, 5, 7), (2, 4, 8),
    (3, 7), (4, 6, 8), (5, 7),
]

start = input().strip()
seen = [{start}, {"123804765"}]
layers = [{start}, {"123804765"}]
for moves in count(1):
    side = moves % 2
    beyond = set()
    for board in layers[side]:
        blank = board.index("0")
        for cell in ADJACENT[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], "0"
            beyond.add("".join(tiles))
    layers[side] = beyond - seen[side]
    seen[side] |= beyond
    if layers[0] & layers[1]:
        print(moves)
        break
