"""docs/internals/generator.md, written a second time: prints what `gen` should on small boards.

usage: oracle.py ROWS COLUMNS COUNT SEED [MIN_DEPTH MAX_DEPTH]
"""

import hashlib
import sys
from collections.abc import Iterator
from typing import TypeVar

Board = tuple[int, ...]
Item = TypeVar("Item")
MASK = 2**64 - 1


def hash_fields(*fields: bytes) -> bytes:
    data = b"".join(len(field).to_bytes(8, "little") + field for field in fields)
    return hashlib.blake2b(data, digest_size=32).digest()


def rotate_left(word: int, bits: int) -> int:
    return (word << bits | word >> (64 - bits)) & MASK


class Stream:
    def __init__(self, extra: str) -> None:
        key = hash_fields(hash_fields(b"tilejudge generator 1", b"", extra.encode()), b"")
        self.state = [int.from_bytes(key[i:i + 8], "little") for i in range(0, 32, 8)]

    def draw(self) -> int:
        s = self.state
        result, shifted = rotate_left(s[1] * 5 & MASK, 7) * 9 & MASK, s[1] << 17 & MASK
        s[2] ^= s[0]
        s[3] ^= s[1]
        s[1] ^= s[2]
        s[0] ^= s[3]
        s[2] ^= shifted
        s[3] = rotate_left(s[3], 45)
        return result

    def draw_below(self, bound: int) -> int:
        while (value := self.draw()) < 2**64 % bound:
            pass
        return value % bound

    def shuffle(self, items: list[Item]) -> list[Item]:
        for i in range(len(items) - 1, 0, -1):
            other = self.draw_below(i + 1)
            items[i], items[other] = items[other], items[i]
        return items


def list_neighbours(board: Board, columns: int) -> Iterator[Board]:
    blank = board.index(0)
    for cell in blank - columns, blank + columns, blank - 1, blank + 1:
        in_line = cell // columns == blank // columns or cell % columns == blank % columns
        if 0 <= cell < len(board) and in_line:
            moved = list(board)
            moved[blank], moved[cell] = moved[cell], 0
            yield tuple(moved)


def compute_depths(goal: Board, columns: int) -> dict[Board, int]:
    depths, queue = {goal: 0}, [goal]
    for board in queue:
        for moved in list_neighbours(board, columns):
            if moved not in depths:
                depths[moved] = depths[board] + 1
                queue.append(moved)
    return depths


class Generator:
    def __init__(self, rows: int, columns: int, seed: str) -> None:
        self.cells = rows * columns
        self.stream = Stream(seed)
        self.depths = compute_depths((*range(1, self.cells), 0), columns)
        self.used: set[Board] = set()
        self.exhausted: set[int] = set()

    def draw(self, solvable: bool, depth: int | None) -> Board:
        if depth is not None:
            layer = [board for board, moves in self.depths.items() if moves == depth]
            return layer[self.stream.draw_below(len(layer))]
        tiles = self.stream.shuffle(list(range(self.cells)))
        if (tuple(tiles) in self.depths) != solvable:
            a, b = [cell for cell, tile in enumerate(tiles) if tile][:2]
            tiles[a], tiles[b] = tiles[b], tiles[a]
        return tuple(tiles)

    def draw_new(self, solvable: bool, depth: int | None) -> Board | None:
        repeats: set[Board] = set()
        draws = 0
        while draws < 200 + 24 * len(repeats):
            board = self.draw(solvable, depth)
            if board not in self.used:
                self.used.add(board)
                return board
            repeats.add(board)
            draws += 1
        return None

    def draw_mixed(self, count: int) -> Iterator[Board]:
        solvable = (count + self.stream.draw_below(2)) // 2
        for is_solvable in self.stream.shuffle([i < solvable for i in range(count)]):
            board = self.draw_new(is_solvable, None)
            assert board, "ask for fewer boards than there are"
            yield board

    def draw_near(self, depth: int, low: int, high: int) -> Board:
        for nearby in sorted(range(low, high + 1), key=lambda d: (abs(d - depth), -d)):
            if nearby not in self.exhausted and (board := self.draw_new(True, nearby)):
                return board
            self.exhausted.add(nearby)
        return self.draw(True, depth)

    def draw_spread(self, count: int, low: int, high: int) -> Iterator[Board]:
        span = high - low
        for i in range(count):
            step = i * (span + 1) // count if count > span else i * span // (count - 1)
            yield self.draw_near(low + step, low, high)


def main() -> None:
    rows, columns, count = map(int, sys.argv[1:4])
    generator = Generator(rows, columns, sys.argv[4])
    limits = [int(text) for text in sys.argv[5:]]
    for board in generator.draw_spread(count, *limits) if limits else generator.draw_mixed(count):
        print(*(tile or "x" for tile in board))


if __name__ == "__main__":
    main()
