"""The 15-puzzle with the goal 0 1 2 ... 15: building tables, and searching with them.

A file of boards has one on each line, optionally followed by its length, which is then checked.
  FIFTEEN_BOARDS      many boards, solved with the large tables (default: 2,000 seeded ones)
  FIFTEEN_HARD        one hard board (default: ../shared's, else the hardest of the above)
  FIFTEEN_FEW         boards solved from an empty cache (default: ../shared's, else 100 seeded ones)
  FIFTEEN_PEER        a solver with large tables; a file of boards with lengths is appended
  FIFTEEN_SMALL_PEER  the same with small tables, for FIFTEEN_FEW
Where a peer prints build_cpu=SECONDS and solve_cpu=SECONDS, those count instead of its whole time.
"""

import os
import re
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Optional

from measure import (SHARED, TILEJUDGE, Command, get_peer_command, measure_medians, print_report,
                     time_command)

SHAPE = ["--size", "4x4", "--goal", "blank-first"]
SOLVE = [str(TILEJUDGE), "solve", *SHAPE]
COUNT = [*SOLVE, "--print", "count"]


def read_output(command: Command) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


class Boards:
    """One set of boards, in a file for us and in one with their lengths for a peer."""

    def __init__(self, path: Path, lines: list[str]) -> None:
        rows = [line.split() for line in lines if line.strip()]
        self.boards = [" ".join(row[:16]) for row in rows]
        self.path = path
        path.write_text("".join(f"{board}\n" for board in self.boards))
        self.lengths = [int(word) for word in read_output([*COUNT, path]).split()]
        for row, length in zip(rows, self.lengths):
            if row[16:] not in ([], ["-1"], [str(length)]):
                raise SystemExit(f"{' '.join(row)}: we found {length} moves")
        self.annotated = path.with_suffix(".lengths")
        self.annotated.write_text("".join(f"{b} {n}\n" for b, n in zip(self.boards, self.lengths)))


def read_given_boards(variable: str, shared: Optional[str] = None) -> list[str]:
    if name := os.environ.get(variable):
        return Path(name).read_text().splitlines()
    path = SHARED / "data" / (shared or "")
    return path.read_text().splitlines() if path.is_file() else []


def generate_boards(count: int) -> list[str]:
    options = ["--solvable", "--seed", "bench", "--count", str(count)]
    return read_output([TILEJUDGE, "gen", *SHAPE, *options]).replace("x", "0").splitlines()


def run_peer(command: list[str], boards: Boards) -> dict[str, float]:
    """Its whole time, and the parts that it reports."""
    started = time.perf_counter()
    output = read_output([*command, boards.annotated])
    whole = time.perf_counter() - started
    if re.search(r"mismatches=[1-9]", output):
        raise SystemExit(f"the peer disagrees with our lengths:\n{output}")
    parts = {name: float(value) for name, value in re.findall(r"(\w+)_cpu=([\d.]+)", output)}
    return {"build": whole, "solve": whole, **parts}


def clear_cache() -> None:
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)


def time_building() -> dict[str, float]:
    times = {}
    for name, jobs in (("one core", "1"), ("two cores", "2")):
        clear_cache()
        times[name] = time_command([*SOLVE, "--prepare", "--jobs", jobs])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    print(f"\n4x4: building the tables takes at most {peak / 1e6:.0f} MB", flush=True)
    return times


def compare_search(title: str, boards: Boards, rounds: int) -> Optional[float]:
    """Returns the time that the peer took to build its tables."""
    commands: dict[str, Command] = {
        "count, one core": [*COUNT, "--jobs", "1", boards.path],
        "count, two cores": [*COUNT, "--jobs", "2", boards.path],
        "first shortest, two cores": [*SOLVE, "--jobs", "2", boards.path],
    }
    if len(boards.boards) > 1:
        commands["first shortest, one core"] = [*SOLVE, "--jobs", "1", boards.path]
    times = measure_medians(commands, rounds)
    theirs = run_peer(other, boards) if (other := get_peer_command("FIFTEEN_PEER")) else {}
    if theirs:
        times["peer, search alone"] = theirs["solve"]
    print_report(title, times, "peer, search alone" if theirs else "count, one core")
    print(f"  two cores are {times['count, one core'] / times['count, two cores']:.2f}x one core")
    return theirs.get("build")


def compare_cold_start(boards: Boards) -> None:
    runs: dict[str, list[float]] = {}
    for _ in range(5):
        for name, jobs in (("count, one core", "1"), ("count, two cores", "2")):
            clear_cache()
            runs.setdefault(name, []).append(time_command([*COUNT, "--jobs", jobs, boards.path]))
        if other := get_peer_command("FIFTEEN_SMALL_PEER"):
            runs.setdefault("peer", []).append(time_command([*other, boards.annotated]))
    times = {name: statistics.median(values) for name, values in runs.items()}
    title = f"4x4: {len(boards.boards)} boards from an empty cache, whole command"
    print_report(title, times, "peer" if other else "count, one core")


def main(directory: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = str(directory / "cache")
    building = time_building()
    many = Boards(directory / "many", read_given_boards("FIFTEEN_BOARDS") or generate_boards(2000))
    deepest = max(zip(many.lengths, many.boards))[1]
    hard = Boards(directory / "hard", read_given_boards("FIFTEEN_HARD", "hard70.txt") or [deepest])
    few = Boards(directory / "few",
                 read_given_boards("FIFTEEN_FEW", "korf100.txt") or generate_boards(100))

    built = compare_search(f"4x4: {len(many.boards)} boards, tables cached", many, 7)
    compare_search(f"4x4: a board of {hard.lengths[0]} moves, tables cached", hard, 1)
    if built:
        building["peer"] = built
    print_report("4x4: building the tables", building, "peer" if built else "one core")
    compare_cold_start(few)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
