"""Stores the way home from every board within 18 moves of the goal, once. Each case then searches
outward until it meets one of those, which takes at most 13 moves."""

import sys
from collections.abc import Iterator
from itertools import takewhile

STEPS = {"u": -3, "d": 3, "l": -1, "r": 1}
BLOCKED = {"u": (0, 1, 2), "d": (6, 7, 8), "l": (0, 3, 6), "r": (2, 5, 8)}
UNDO = str.maketrans("udlr", "durl")


def outward(start: str) -> Iterator[tuple[str, str]]:
    """Boards in order of their distance from `start`, each with a path to it."""
    queue, seen = [(start, "")], {start}
    for board, path in queue:
        yield board, path
        blank = board.find("x")
        for letter, step in STEPS.items():
            if blank not in BLOCKED[letter]:
                cells = list(board)
                cells[blank], cells[blank + step] = cells[blank + step], "x"
                if (child := "".join(cells)) not in seen:
                    seen.add(child)
                    queue.append((child, path + letter))


def solve(start: str, near_goal: dict[str, str]) -> str:
    for board, path in outward(start):
        if board in near_goal:
            return path + near_goal[board][::-1].translate(UNDO)
        if len(path) > 13:
            break
    return "unsolvable"


def main() -> None:
    near_goal = dict(takewhile(lambda found: len(found[1]) <= 18, outward("12345678x")))
    count, *words = sys.stdin.read().split()
    boards = ["".join(words[9 * case:9 * case + 9]) for case in range(int(count))]
    print("\n\n".join(solve(board, near_goal) for board in boards))


main()
