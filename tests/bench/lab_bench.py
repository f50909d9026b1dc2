"""The lab's commands, against compiling and running a heuristic by hand."""

import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, TILEJUDGE, Command, measure_medians, print_report

STARTER = ROOT / "lab" / "starter"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        boards, program = Path(name) / "boards", Path(name) / "heuristic"
        boards.write_bytes(
            subprocess.check_output([str(TILEJUDGE), "gen", "--solvable", "--count", "181440"])
        )
        by_hand = 'cc -O2 "$0" -o "$1" && "$1" <"$2"'
        commands: dict[str, Command] = {
            "compile and run": ["sh", "-c", by_hand, STARTER / "heuristic.c", program, boards],
            "audit, C": [TILEJUDGE, "lab", "audit", STARTER / "heuristic.c"],
            "audit, C, 4x4": [TILEJUDGE, "lab", "audit", STARTER / "heuristic.c", "--size", "4x4"],
            "audit, Python": [TILEJUDGE, "lab", "audit", STARTER / "heuristic.py"],
            "compare": [TILEJUDGE, "lab", "compare"],
        }
        print_report("The lab", measure_medians(commands, 3), "compile and run")


if __name__ == "__main__":
    main()
