"""The one-file checker's compile time and start-to-verdict time, and its time on long paths.

PEER_CHECKER names the C++ source of a testlib checker for acwing845, with testlib.h beside it.
"""

import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, TILEJUDGE, Command, measure_medians, get_peer_command, print_report

PROBLEM = ROOT / "problems" / "acwing845"
CXX: Command = ["g++", "-std=c++14", "-O2"]
OURS = "one file, C++14"


def main(directory: Path) -> None:
    source = directory / "checker.cpp"
    export: Command = [TILEJUDGE, "export", PROBLEM, "--to", "checker", "--as", "testlib"]
    source.write_bytes(subprocess.check_output(export))
    compilers: dict[str, Command] = {
        OURS: [*CXX, source],
        "one file, C99": ["gcc", "-std=c99", "-O2", "-x", "c", source],
    }
    if peer_source := get_peer_command("PEER_CHECKER"):
        compilers["peer"] = [*CXX, *peer_source]
    builds = {name: [*command, "-o", directory / name] for name, command in compilers.items()}
    print_report("Compiling a checker", measure_medians(builds, 3), OURS)

    test, answer = directory / "test.in", directory / "test.ans"
    test.write_text("2 3 4 1 5 x 7 6 8\n")
    answer.write_text("19\n")
    checkers: dict[str, Command] = {name: [directory / name] for name in compilers}
    checkers["check --as testlib"] = [TILEJUDGE, "check", "-p", PROBLEM, "--as", "testlib"]
    # A shell drops each verdict's line; all of the checkers pay for it alike.
    quietly: Command = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh"]
    runs = {name: [*quietly, *run, test, answer, answer] for name, run in checkers.items()}
    print_report("From start to verdict", measure_medians(runs, 200), OURS)


def time_long_paths(directory: Path) -> None:
    """Ten times the moves should take about ten times as long at most, in every format."""
    start, step = "1 2 3 4 5 6 7 8 x\n", "1 2 3 4 5 6 7 x 8\n"
    round_trips = {"letters": "lr", "words": "left, right, ", "tiles": "8 8 ",
                   "boards": step + start}
    test, answer = directory / "solved.in", directory / "solved.ans"
    test.write_text(start)
    for path, round_trip in round_trips.items():
        problem = directory / path
        problem.mkdir()
        (problem / "puzzle.yaml").write_text(
            "format: 1\nanswer: {solvable: 'path: {path}', other_text: ignore, accept: any, "
            f"path: {path}}}\n"
        )
        head = "path: " + (start if path == "boards" else "")
        answer.write_text(head)
        checks: dict[str, Command] = {}
        for moves in (100_000, 1_000_000):
            output = problem / f"{moves}.out"
            output.write_text(head + round_trip * (moves // 2))
            checks[f"{moves:,} moves"] = [TILEJUDGE, "check", "-p", problem, test, output, answer]
        print_report(f"Checking a path of {path}", measure_medians(checks, 3), "100,000 moves")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
        time_long_paths(Path(scratch))
