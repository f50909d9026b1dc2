"""The 8-puzzle, as whole processes, and a large board row by row.

EIGHT_PEER is a command that reads one board, with x for the blank, on standard input.
"""

import itertools
import random
import tempfile
from pathlib import Path

from measure import TILEJUDGE, Command, measure_medians, get_peer_command, print_report

DEEPEST = "8 6 7 2 5 4 3 x 1\n"


def compare_small_boards(directory: Path) -> None:
    one, every = directory / "one", directory / "every"
    one.write_text(DEEPEST)
    every.write_text("".join(" ".join(b) + "\n" for b in itertools.permutations("12345678x")))
    solve = [str(TILEJUDGE), "solve"]
    commands: dict[str, Command] = {
        "one 31-move board, path": solve,
        "one 31-move board, count": [*solve, "--print", "count"],
        "one 31-move board, A*": [*solve, "--algorithm", "astar"],
        "all 362,880 boards, paths": [*solve, every],
        "all 362,880 boards, counts": [*solve, "--print", "count", every],
    }
    if other := get_peer_command("EIGHT_PEER"):
        commands["peer, one 31-move board"] = other
    print_report("3x3", measure_medians(commands, 9, one), list(commands)[-1 if other else 0])


def solve_large_board(directory: Path) -> None:
    """Exchanges of three tiles at a time keep the board solvable."""
    tiles, chance = list(range(1, 100 * 100)), random.Random("row by row")
    for _ in range(10 * len(tiles)):
        a, b, c = chance.sample(range(len(tiles)), 3)
        tiles[a], tiles[b], tiles[c] = tiles[b], tiles[c], tiles[a]
    board = directory / "large"
    board.write_text(" ".join(map(str, [*tiles, 0])) + "\n")
    commands = {"--fast": [str(TILEJUDGE), "solve", "--fast", "--size", "100x100"]}
    print_report("100x100", measure_medians(commands, 3, board), "--fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare_small_boards(Path(scratch))
        solve_large_board(Path(scratch))
