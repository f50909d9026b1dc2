"""A node of the search tree."""

from typing import Optional

GOAL = tuple(range(9))
STEPS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}


class State:
    def __init__(self, tiles: tuple[int, ...], parent: Optional["State"] = None, move: str = ""):
        self.tiles = tiles
        self.parent = parent
        self.move = move
        self.cost: int = parent.cost + 1 if parent else 0

    def __lt__(self, other: "State") -> bool:
        return self.cost > other.cost

    def expand(self) -> list["State"]:
        children = []
        blank = self.tiles.index(0)
        for move, (down, right) in STEPS.items():
            row, column = blank // 3 + down, blank % 3 + right
            if 0 <= row < 3 and 0 <= column < 3:
                tiles = list(self.tiles)
                tiles[blank], tiles[3 * row + column] = tiles[3 * row + column], 0
                children.append(State(tuple(tiles), self, move))
        return children

    def manhattan(self) -> int:
        return sum(abs(cell // 3 - tile // 3) + abs(cell % 3 - tile % 3)
                   for cell, tile in enumerate(self.tiles) if tile)

    def path(self) -> list[str]:
        moves = []
        state = self
        while state.parent:
            moves.append(state.move)
            state = state.parent
        return moves[::-1]
