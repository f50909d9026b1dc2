"""The lab's figures for 2x3 boards, computed naively from docs/reference/searches.md.

    oracle.py counts      "board,search,expanded,generated,peak" for the boards on the input
    oracle.py audit       what an audit should find in the heuristic below
    oracle.py             that heuristic
"""

import json
import sys
import zlib
from collections import deque

Board = tuple[str, ...]
GOAL: Board = ("1", "2", "3", "4", "5", "x")


def list_children(board: Board) -> list[Board]:
    blank = board.index("x")
    cells = [blank - 3, blank + 3] + [blank - 1] * (blank % 3 > 0) + [blank + 1] * (blank % 3 < 2)
    swaps = [{"x": board[cell], board[cell]: "x"} for cell in cells if 0 <= cell < 6]
    return [tuple(swap.get(tile, tile) for tile in board) for swap in swaps]


def run_graph_search(start: Board, depth_first: bool) -> tuple[int, int, int]:
    frontier, seen = deque([start]), {start}
    expanded, generated, peak = 0, 0, 1
    while (board := frontier.pop() if depth_first else frontier.popleft()) != GOAL:
        children = list_children(board)[:: -1 if depth_first else 1]
        frontier += [child for child in children if child not in seen]
        seen.update(children)
        expanded, generated = expanded + 1, generated + len(children)
        peak = max(peak, len(frontier))
    return expanded, generated, peak


def run_iterative_deepening(start: Board) -> tuple[int, int, int]:
    expanded, generated, peak = 0, 0, 1
    for limit in range(99):
        stack = [[start]]
        while stack:
            path = stack.pop()
            if path[-1] == GOAL:
                return expanded, generated, peak
            if len(path) <= limit:
                children = [child for child in list_children(path[-1]) if [child] != path[-2:-1]]
                stack += [path + [child] for child in reversed(children)]
                expanded, generated = expanded + 1, generated + len(children)
                peak = max(peak, len(stack))
    raise ValueError("unsolvable")


def estimate(board: Board) -> float:
    """A pseudo-random heuristic, neither admissible nor consistent."""
    return 0 if board == GOAL else zlib.crc32("".join(board).encode()) % 20 / 2


def compute_audit() -> dict[str, int]:
    distance, boards = {GOAL: 0}, [GOAL]
    for board in boards:
        for child in list_children(board):
            if child not in distance:
                distance[child] = distance[board] + 1
                boards.append(child)
    overestimates = [distance[board] for board in boards if estimate(board) > distance[board]]
    inconsistencies = [(a, b) for a in boards for b in list_children(a)
                       if estimate(a) > 1 + estimate(b)]
    misplaced = {b: sum(t not in ("x", g) for t, g in zip(b, GOAL)) for b in boards}
    return {
        "overestimates": len(overestimates),
        "shallowest": min(overestimates),
        "inconsistent_moves": len(inconsistencies),
        "shallowest_move": min(distance[a] + distance[b] for a, b in inconsistencies),
        "higher": sum(estimate(board) > misplaced[board] for board in boards),
        "lower": sum(estimate(board) < misplaced[board] for board in boards),
    }


def main() -> None:
    if sys.argv[1:] == ["audit"]:
        print(json.dumps(compute_audit(), separators=(",", ":")))
        return
    for line in sys.stdin:
        board = tuple(line.split())
        if sys.argv[1:] != ["counts"]:
            print(estimate(board))
            continue
        print(line.strip(), "bfs", *run_graph_search(board, False), sep=",")
        print(line.strip(), "dfs", *run_graph_search(board, True), sep=",")
        print(line.strip(), "ids", *run_iterative_deepening(board), sep=",")


if __name__ == "__main__":
    main()
