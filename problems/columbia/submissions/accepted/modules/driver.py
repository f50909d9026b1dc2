"""The three searches as a textbook gives them, with an object for each node."""

import heapq
import resource
import sys
import time
from collections import deque

from state import GOAL, State


def uninformed(start: State, depth_first: bool) -> tuple[State, int]:
    frontier = deque([start])
    seen = {start.tiles}
    expanded = 0
    while True:
        state = frontier.pop() if depth_first else frontier.popleft()
        if state.tiles == GOAL:
            return state, expanded
        expanded += 1
        children = state.expand()
        for child in reversed(children) if depth_first else children:
            if child.tiles not in seen:
                seen.add(child.tiles)
                frontier.append(child)


def a_star(start: State) -> tuple[State, int]:
    frontier = [(start.manhattan(), start)]
    explored: set[tuple[int, ...]] = set()
    while True:
        _, state = heapq.heappop(frontier)
        if state.tiles == GOAL:
            return state, len(explored)
        if state.tiles not in explored:
            explored.add(state.tiles)
            for child in state.expand():
                if child.tiles not in explored:
                    heapq.heappush(frontier, (child.cost + child.manhattan(), child))


def main() -> None:
    method = sys.argv[1]
    start = State(tuple(map(int, sys.argv[2].split(","))))
    began = time.time()
    goal, expanded = a_star(start) if method == "ast" else uninformed(start, method == "dfs")
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    with open("output.txt", "w") as output:
        output.write(f"path_to_goal: {goal.path()}\n")
        output.write(f"cost_of_path: {goal.cost}\n")
        output.write(f"nodes_expanded: {expanded}\n")
        output.write(f"search_depth: {goal.cost}\n")
        output.write(f"running_time: {time.time() - began:.8f}\n")
        output.write(f"max_ram_usage: {memory:.8f}\n")


if __name__ == "__main__":
    main()
