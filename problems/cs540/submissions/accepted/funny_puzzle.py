"""A* with a heap of lists, and a dictionary of the boards that it has expanded."""

import heapq


def manhattan(state: list[int]) -> int:
    total = 0
    for cell, tile in enumerate(state):
        if tile != 0:
            total += abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)
    return total


def successors(state: list[int]) -> list[list[int]]:
    result = []
    blank = state.index(0)
    for cell in range(9):
        if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
            child = state.copy()
            child[blank], child[cell] = child[cell], 0
            result.append(child)
    return sorted(result)


def solve(state: list[int]) -> None:
    queue: list[tuple[int, list[int], int, list[int]]] = [(manhattan(state), state, 0, [])]
    parents: dict[tuple[int, ...], list[int]] = {}
    longest = 1
    while manhattan(state) > 0 or not parents:
        longest = max(longest, len(queue))
        _, state, cost, parent = heapq.heappop(queue)
        if tuple(state) in parents:
            continue
        parents[tuple(state)] = parent
        for child in successors(state):
            if tuple(child) not in parents:
                heapq.heappush(queue, (cost + 1 + manhattan(child), child, cost + 1, state))
    path = []
    while state:
        path.append(state)
        state = parents[tuple(state)]
    for moves, board in enumerate(reversed(path)):
        print(f"{board} h={manhattan(board)} moves: {moves}")
    print(f"Max queue length: {longest}")


if __name__ == "__main__":
    solve([4, 3, 8, 5, 1, 6, 7, 2, 0])
