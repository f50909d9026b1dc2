"""Grading a class that writes Python, one that writes Java, and one that all copied one program."""

import json
import os
import shutil
import tempfile
from pathlib import Path

from measure import TILEJUDGE, print_report, time_command
from solvers import JAVA, PYTHON

STUDENTS = int(os.environ.get("SMALL_CLASS_SIZE", "10"))

# For each extension: the solver, and what it does on the solved board to earn each verdict.
LANGUAGES = {
    ".py": (PYTHON, {"AC": "", "WA": "print('ud')", "RE": "1 / 0", "CE": "no syntax"}),
    ".java": (
        JAVA,
        {"AC": "", "WA": 'System.out.print("ud");', "RE": "System.exit(1);", "CE": "no syntax"},
    ),
}
VERDICTS = ["AC", "WA", "AC", "RE", "AC", "WA", "AC", "CE", "AC", "AC"]


def run_grade(directory: Path, extension: str, identical: bool = False) -> float:
    """Wall seconds on all cores. Every verdict must be right."""
    template, actions = LANGUAGES[extension]
    students = Path(tempfile.mkdtemp(dir=directory))
    expected = {}
    for number in range(STUDENTS):
        name = f"student{number:05}"
        expected[name] = "AC" if identical else VERDICTS[number % len(VERDICTS)]
        fields = {"name": "" if identical else name, "on_solved_board": actions[expected[name]]}
        (students / (name + extension)).write_text(template % fields)
    out = students.with_suffix(".out")
    elapsed = time_command(
        [TILEJUDGE, "grade", directory, "--class", students, "--out", out, "--time=2s"],
        status=0 if set(expected.values()) == {"AC"} else 1,
    )
    results = json.loads((out / "results.json").read_text())
    if {row["name"]: row["verdict"] for row in results["submissions"]} != expected:
        raise SystemExit(f"wrong verdicts in the class of {extension} files")
    return elapsed


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        shutil.copy(Path(__file__).with_name("class.yaml"), directory / "puzzle.yaml")
        for _ in range(2):  # The second grading completes the cache.
            run_grade(directory, ".java", identical=True)
        times = {
            "Python": run_grade(directory, ".py"),
            "Java": run_grade(directory, ".java"),
            "Java, all identical": run_grade(directory, ".java", identical=True),
        }
    print_report(f"A class of {STUDENTS} on 50 tests", times, "Python")


if __name__ == "__main__":
    main()
