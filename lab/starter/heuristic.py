"""Starter code for `tilejudge lab audit`: reads boards, one a line, and prints an estimate for
each. It works for any square board."""

import math
import sys


def estimate(tiles: list[int], side: int) -> int:
    """`tiles` lists the board row by row, and 0 is the blank. Tile t belongs in cell t - 1; cell c
    is in row c // side and column c % side.

    This counts the misplaced tiles. Replace it with a better estimate.
    """
    return sum(tile != 0 and tile != cell + 1 for cell, tile in enumerate(tiles))


def main() -> None:
    for line in sys.stdin:
        tiles = [0 if word == "x" else int(word) for word in line.split()]
        print(estimate(tiles, math.isqrt(len(tiles))))


if __name__ == "__main__":
    main()
