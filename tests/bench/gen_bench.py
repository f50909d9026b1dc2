"""Making boards: bundled tests from an empty cache, exact depths, and the largest sizes."""

import os
import tempfile
from pathlib import Path

from measure import ROOT, TILEJUDGE, measure_medians, print_report, time_command


def time_cold_run(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as directory:
        os.environ["XDG_CACHE_HOME"] = directory
        out = ["--out", str(Path(directory) / "data")] if arguments[0] == "build" else []
        return time_command([TILEJUDGE, *arguments, *out])


def main() -> None:
    names = sorted(path.parent.name for path in ROOT.glob("problems/*/puzzle.yaml"))
    builds = {name: time_cold_run("build", name) for name in names}
    print_report("build, from an empty cache", builds, "acwing179")

    depths = {
        f"{size} at depth {depth}":
            time_cold_run("gen", "--count=10", f"--size={size}", f"--depth={depth}")
        for size, depth in [("3x3", 25), ("4x4", 45), ("4x4", 65), ("5x5", 40)]
    }
    print_report("gen, 10 boards from an empty cache", depths, "3x3 at depth 25")

    sizes = {size: [str(TILEJUDGE), "gen", "--size", size] for size in ("500x500", "999x999")}
    print_report("gen, one board: four times the tiles", measure_medians(sizes, 5), "500x500")


if __name__ == "__main__":
    main()
