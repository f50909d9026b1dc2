"""Grading a class: two cores against one, an unchanged rerun, and ten times the students."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from make_class import make_class
from measure import TILEJUDGE, print_report

STUDENTS = int(os.environ.get("CLASS_SIZE", "300"))


def run_grade(directory: Path, count: int, jobs: int, out: str) -> tuple[float, int]:
    """Wall seconds and the grader's own peak memory in KiB. Every verdict must be right."""
    expected = make_class(directory / f"class{count}", count)
    command = [str(TILEJUDGE), "grade", ".", "--class", f"class{count}", "--out", out]
    started = time.perf_counter()
    grader = subprocess.Popen([*command, f"--jobs={jobs}"], cwd=directory,
                              stdout=subprocess.DEVNULL)
    peak = 0
    # wait4 would report the compilers' memory, so the grader's own is read while it lives.
    while grader.poll() is None:
        for line in Path(f"/proc/{grader.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak = int(line.split()[1])
        time.sleep(0.02)
    elapsed = time.perf_counter() - started
    results = json.loads((directory / out / "results.json").read_text())
    if {row["name"]: row["verdict"] for row in results["submissions"]} != expected:
        raise SystemExit(f"wrong verdicts in a class of {count}")
    return elapsed, peak


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        shutil.copy(Path(__file__).with_name("class.yaml"), directory / "puzzle.yaml")
        tenth = STUDENTS // 10
        run_grade(directory, 1, 1, "warm")
        runs = {
            f"{STUDENTS} students, two cores": run_grade(directory, STUDENTS, 2, "two"),
            f"{STUDENTS} students, one core": run_grade(directory, STUDENTS, 1, "one"),
            f"{STUDENTS} students, unchanged rerun": run_grade(directory, STUDENTS, 2, "two"),
            f"{tenth} students, two cores": run_grade(directory, tenth, 2, "tenth"),
        }
    print_report("A class on 50 tests", {name: run[0] for name, run in runs.items()},
                 next(iter(runs)))
    peaks = ", ".join(f"{peak / 1024:.1f} MiB" for _, peak in runs.values())
    print("  peak memory, in that order:", peaks)


if __name__ == "__main__":
    main()
