"""The share of faulty programs that acwing179's tests catch, beside 50 uniform random boards."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, TILEJUDGE

PROBLEM = ROOT / "problems" / "acwing179"
PROGRAMS = sorted(
    [*ROOT.glob("tests/fixtures/faulty/[a-z]*")]
    + [path for path in PROBLEM.glob("submissions/*/*") if path.parent.name != "accepted"]
)
SEEDS = 10
BOARDS = 50


def write_random_problem(directory: Path) -> Path:
    """acwing179's rules and limits, with a group of uniform boards for each seed."""
    rules = (PROBLEM / "puzzle.yaml").read_text().partition("\ngroups:")[0]
    groups = []
    for seed in range(SEEDS):
        command = [str(TILEJUDGE), "gen", "--count", str(BOARDS), "--seed", str(seed)]
        boards = subprocess.check_output(command, text=True).splitlines()
        groups.append({"name": f"seed-{seed}", "boards": boards})
    (directory / "puzzle.yaml").write_text(f"{rules}\ngroups: {json.dumps(groups)}\n")
    return directory


def find_failed_groups(problem: Path) -> dict[str, set[str]]:
    """For each program, the groups that catch it."""
    command = [TILEJUDGE, "grade", "--json", "--stop-early", problem, *PROGRAMS]
    run = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=False)
    if run.returncode > 1:
        raise SystemExit(f"grading {problem} ended with status {run.returncode}")
    failures = {}
    for submission in json.loads(run.stdout)["submissions"]:
        if submission["verdict"] == "CE":
            raise SystemExit(f"{submission['name']} does not compile")
        failures[Path(submission["name"]).name] = {
            test["group"] for test in submission["tests"] if test["verdict"] != "AC"
        }
    return failures


def main() -> None:
    ours = find_failed_groups(PROBLEM)
    with tempfile.TemporaryDirectory() as directory:
        uniform = find_failed_groups(write_random_problem(Path(directory)))

    print(f"\nFaulty programs: how many of {SEEDS} random sets catch each; which of our groups do")
    width = max(map(len, ours))
    for name, groups in ours.items():
        print(f"  {name:<{width}}  {len(uniform[name]):2}  {' '.join(sorted(groups)) or 'none'}")

    by_seed = [sum(f"seed-{s}" in groups for groups in uniform.values()) for s in range(SEEDS)]
    for title, caught in (
        (f"{BOARDS} random boards ({min(by_seed)} to {max(by_seed)})", statistics.mean(by_seed)),
        ("acwing179's tests", sum(map(bool, ours.values()))),
    ):
        print(f"  {title}: {caught:.1f} of {len(ours)}, {caught / len(ours):.0%}")


if __name__ == "__main__":
    main()
