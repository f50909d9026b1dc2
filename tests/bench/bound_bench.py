"""A bound on depth must not make building tests dearer than it is without one."""

import os
import tempfile
from pathlib import Path

from measure import TILEJUDGE, print_report, time_command

MANY_4X4 = """
board: {rows: 4, columns: 4}
input: {layout: grid, cases: counted%s}
answer: {solvable: "Yes", unsolvable: "No"%s}
groups: [{name: big, cases: 100000, solvable: mixed}]
"""
MANY_5X5 = """
board: {rows: 5, columns: 5}
input: {layout: grid, cases: counted}
answer: {solvable: "{count}", unsolvable: "-1", unsolvable_above: 12}
groups: [{name: big, cases: 100000}]
"""


def time_build(rules: str) -> float:
    with tempfile.TemporaryDirectory() as directory:
        os.environ["XDG_CACHE_HOME"] = directory
        (Path(directory) / "puzzle.yaml").write_text("format: 1" + rules)
        return time_command([TILEJUDGE, "build", directory])


def main() -> None:
    problems = {
        "4x4, no bound": MANY_4X4 % ("", ""),
        "4x4, unsolvable_above: 120": MANY_4X4 % ("", ", unsolvable_above: 120"),
        "4x4, max_depth: 80": MANY_4X4 % (", max_depth: 80", ""),
        "4x4, unsolvable_above: 20": MANY_4X4 % ("", ", unsolvable_above: 20"),
        "5x5 counts, unsolvable_above: 12": MANY_5X5,
    }
    times = {name: time_build(rules) for name, rules in problems.items()}
    print_report("build 100,000 cases, from an empty cache", times, "4x4, no bound")


if __name__ == "__main__":
    main()
