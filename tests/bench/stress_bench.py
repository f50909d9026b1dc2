"""How fast `stress` gets through the 362,880 boards of 3x3, one to a run and many to a run."""

import json
import subprocess

from measure import ROOT, TILEJUDGE, print_report

ONE, MANY = "one board a run (acwing179)", "many boards a run (hdu1043)"


def time_all_boards(problem: str, source: str, timeout: str) -> float:
    """Projected from the boards that pass before the timeout."""
    path = ROOT / "problems" / problem / "submissions" / "accepted" / source
    output = subprocess.check_output(
        [TILEJUDGE, "stress", problem, path, "--json", "--timeout", timeout]
    )
    passed = json.loads(output)["passed"]
    return float(passed["wall_ms"] / 1000 * passed["possible"] / passed["boards"])


if __name__ == "__main__":
    times = {
        ONE: time_all_boards("acwing179", "solver.c", "15s"),
        MANY: time_all_boards("hdu1043", "table.c", "1min"),
    }
    print_report("A proof on every 3x3 board", times, MANY)
