"""Shares of right, absent and wrong diagnoses on the faulty fixtures and the wrong samples."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import Optional

from measure import ROOT, TILEJUDGE

MIN_RIGHT_SHARE = 0.8

# The true kinds are model-labelled, from each program's mistake. "none" is a mistake of no kind.
LABELS = {
    "unsolvable-boards": """
        acwing179/empty_queue.c acwing179/no_parity_test.c poj1077/silent_when_unsolvable.c""",
    "solved-board": """
        faulty/goal_on_generation.c faulty/nul_when_solved.c luogu1379/solved_takes_two.py
        poj1077/no_last_move.py""",
    "blank-cell": "faulty/blank_comes_first.c",
    "longer-paths": """
        faulty/blank_in_astar.cpp faulty/bound_jumps.c faulty/closed_when_generated.cpp
        faulty/closed_when_generated_misplaced.c faulty/conflict_pairs_idastar.c
        faulty/reversals_counted_twice.c faulty/slightly_weighted.cpp faulty/squared_distance.c
        faulty/visited_in_idastar.c acwing179/conflict_pairs.cpp aizu13c/weighted.c
        luogu1379/bound_jumps.c uva10181/over_50_moves.cpp columbia/never_requeues.py
        cs540/counts_blank.py princeton/counts_blank""",
    "deep-boards": """
        faulty/depth_cap.c faulty/path_overflows.c acwing845/gives_up_at_30.c
        aizu13b/queue_too_small.c poj3240/gives_up.py searchlab/astar_misplaced.cpp
        searchlab/breadth_first.cpp""",
    "later-cases": "hdu1043/stale_answer.c",
    "none": """
        faulty/goal_to_start.c faulty/hash_collisions.c faulty/parity_counts_blank.cpp
        faulty/wraps_rows.c acwing179/tile_moves.py acwing845/wraps_rows.py
        aizu13b/manhattan_only.c hdu1043/search_each_case.cpp hdu3567/any_shortest.cpp
        heuristiclab/counts_blank.c heuristiclab/misplaced.c poj2893/every_pair.c
        poj2893/ignores_even_width.c uva652/path_backwards.c leetcode773/wraps_rows.py""",
}
TRUE_KINDS = {name: kind for kind, names in LABELS.items() for name in names.split()}


def collect_diagnoses(problem: Path, prefix: str, programs: list[Path]) -> dict[str, Optional[str]]:
    names = [f"{prefix}/{path.name}" for path in programs]
    for name in names:
        if name not in TRUE_KINDS:
            raise SystemExit(f"{name} has no label in {__file__}")
    command = list(map(str, [TILEJUDGE, "grade", "--json", problem, *programs]))
    run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if run.returncode != 1:
        raise SystemExit(f"grading {problem} ended with status {run.returncode}")
    found = {}
    for name, submission in zip(names, json.loads(run.stdout)["submissions"]):
        if submission["verdict"] in ("AC", "CE"):
            raise SystemExit(f"{name} is {submission['verdict']}")
        found[name] = submission.get("diagnosis", {}).get("kind")
    return found


def main() -> None:
    problems = ROOT / "problems"
    found = collect_diagnoses(problems / "acwing179", "faulty",
                              sorted(ROOT.glob("tests/fixtures/faulty/[a-z]*")))
    for problem in sorted(problems.iterdir()):
        samples = sorted(problem.glob("submissions/*/*"))
        wrong = [path for path in samples if path.parent.name != "accepted"]
        if wrong:
            found.update(collect_diagnoses(problem, problem.name, wrong))

    print("\nDiagnoses: each program's true kind (model-labelled), and what it was told")
    of_a_kind: Counter[str] = Counter()
    others: Counter[str] = Counter()
    width = max(map(len, found))
    for name, kind in found.items():
        truth = TRUE_KINDS[name]
        outcome = "absent" if kind is None else "right" if kind == truth else "wrong"
        (others if truth == "none" else of_a_kind)[outcome] += 1
        print(f"  {name:<{width}}  {truth:<17}  {outcome:<6}  {kind or '-'}")
    for title, counts in (("of one of the seven kinds", of_a_kind), ("of no kind", others)):
        total = sum(counts.values())
        shares = [
            f"{outcome} {counts[outcome]} ({counts[outcome] / total:.0%})"
            for outcome in ("right", "absent", "wrong")
        ]
        print(f"  {total} programs {title}: {', '.join(shares)}")
    if of_a_kind["wrong"] or others["wrong"]:
        raise SystemExit("a diagnosis is wrong")
    if of_a_kind["right"] < MIN_RIGHT_SHARE * sum(of_a_kind.values()):
        raise SystemExit(f"fewer than {MIN_RIGHT_SHARE:.0%} of the diagnoses are right")


if __name__ == "__main__":
    main()
