"""Grading one submission on 50 tests, against a loop of the plain compiler and 50 bare runs."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Callable

from measure import TILEJUDGE, Command, print_report, time_command
from solvers import CPP, JAVA, PYTHON

ROUNDS = int(os.environ.get("ROUNDS", "3"))


def find_tool(language: str) -> Path:
    """The real program, since a shim such as pyenv's would slow the loop unfairly."""
    doctor = subprocess.check_output([TILEJUDGE, "doctor", language, "--json"])
    return Path(json.loads(doctor)["languages"][0]["program"])


def run_plain_loop(build: Command, run: Command) -> None:
    time_command(build)
    for test in sorted(Path("data").rglob("*.in")):
        time_command(run, test)


def run_grade(source: str) -> None:
    time_command([TILEJUDGE, "grade", ".", source, "--jobs=1", "--time=2s"])


def time_call(work: Callable[[], None]) -> float:
    """Wall time, because the CPU time of sandboxed runs is not reported to this process."""
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare_language(source: str, template: str, build: Command, run: Command) -> None:
    Path(source).write_text(template % {"name": "benchmark", "on_solved_board": ""})
    for _ in range(2):  # The second grading completes the cache.
        run_grade(source)
    works = {"the loop": partial(run_plain_loop, build, run),
             "tilejudge": partial(run_grade, source)}
    rounds = [{name: time_call(work) for name, work in works.items()} for _ in range(ROUNDS)]
    times = {name: statistics.median(one[name] for one in rounds) for name in works}
    print_report(f"A whole submission, {source}", times, "the loop")


def main() -> None:
    # A graded run has one core. With two, the loop's Java would compile in the background for free.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    gcc, python, javac = map(find_tool, ["cpp17", "python", "java"])
    with tempfile.TemporaryDirectory() as directory:
        shutil.copy(Path(__file__).with_name("class.yaml"), Path(directory, "puzzle.yaml"))
        os.chdir(directory)
        time_command([TILEJUDGE, "build", "."])
        compare_language("main.cpp", CPP, [gcc, "-O2", "main.cpp"], ["./a.out"])
        compare_language("main.py", PYTHON, [python, "-m", "py_compile", "main.py"],
                         [python, "main.py"])
        compare_language("Main.java", JAVA, [javac, "Main.java"], [javac.with_name("java"), "Main"])


if __name__ == "__main__":
    main()
