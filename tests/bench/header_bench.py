"""Grading a C++ file that includes <bits/stdc++.h>, with and without the precompiled header."""

import os
import tempfile
from pathlib import Path

from measure import ROOT, TILEJUDGE, Command, get_children_cpu_seconds, print_report, time_command

SOLVER = ROOT / "problems" / "acwing179" / "submissions" / "accepted" / "solver.cpp"
PROBLEM = "format: 1\ngroups: [{name: only, points: 1, boards: [1234567x8]}]\n"
WITHOUT = "format: 1\nlanguages: {cpp17: {precompiled_header: null}}\n"
PROGRAMS = {
    "a one-line program": 'int main() { std::cout << "r"; }\n',
    "the A* solver": SOLVER.read_text(),
}


def measure_cpu_seconds(command: Command) -> float:
    """Compiling is all computation, and its CPU time holds steady on a busy machine."""
    before = get_children_cpu_seconds()
    time_command(command)
    return get_children_cpu_seconds() - before


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        os.environ["XDG_CACHE_HOME"] = str(directory / "cache")
        (directory / "puzzle.yaml").write_text(PROBLEM)
        (directory / "without" / "tilejudge").mkdir(parents=True)
        (directory / "without" / "tilejudge" / "languages.yaml").write_text(WITHOUT)
        source = directory / "program.cpp"
        commands: dict[str, Command] = {
            kind: ["env", f"XDG_CONFIG_HOME={directory / kind}", TILEJUDGE, "grade", directory,
                   source]
            for kind in ("with", "without")
        }
        for title, program in PROGRAMS.items():
            source.write_text("#include <bits/stdc++.h>\n" + program)
            for _ in range(2):  # The second use builds the header.
                time_command(commands["with"])
            times = {kind: measure_cpu_seconds(command) for kind, command in commands.items()}
            print_report(f"Precompiled header, CPU time: {title}", times, "with")


if __name__ == "__main__":
    main()
