"""Prints synthetic result records as JSON lines: one student of each kind, or COUNT students."""

import json
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

INJECTION = "</script><!--<img src=x onerror='document.title=1'>&amp;\"]]>{{data}}"
FORMULA = "=1+1;@SUM(A1)"
SECRET = "SECRET"

# Name, points, tests, hidden.
GROUPS = [("sample", 0, 2, False), ("random", 60, 30, False), ("final", 40, 18, True)]
LIMITS = {"time_ms": 1000, "memory_kib": 65536, "output_kib": 65536}

EIGHT_PUZZLE: Json = {
    "rows": 3,
    "columns": 3,
    "start": [1, 2, 3, 0, 4, 6, 7, 5, 8],
    "goal": [1, 2, 3, 4, 5, 6, 7, 8, 0],
    "solution": "rdr",
    "shortest": True,
}
LARGE_PUZZLE: Json = {
    "rows": 40,
    "columns": 30,
    "start": list(range(1200)),
    "goal": [*range(1, 1200), 0],
    "moves": "r" * 20 + "d" * 30 + "ul" * 15,
    "cut": True,
}


def make_failure(reason: str, replay: Json, output: str, **overrides: Any) -> Json:
    evidence = {"input": "1 2 3 x 4 6 7 5 8\n", "output": output, "answer": "rdr\n", "errors": ""}
    return {
        "verdict": "WA",
        "reason": reason,
        "message": f"The answer is {reason}.",
        "evidence": evidence | {"replay": replay},
    } | overrides


def make_test(group: str, number: int, failure: Json | None, hidden: bool, is_first: bool) -> Json:
    test: Json = {"name": f"{group}/{number:03}", "group": group, "verdict": "AC", "message": ""}
    test |= {"cpu_ms": 7 * number, "wall_ms": 8 * number, "memory_kib": 3400 + number}
    test |= failure or {}
    if failure and hidden:
        evidence = dict.fromkeys(["input", "output", "answer", "errors"], SECRET)
        test |= {"message": SECRET, "evidence": evidence | {"replay": EIGHT_PUZZLE}}
    if not is_first:
        test.pop("evidence", None)
    return test


def make_student(name: str, failure: Json | None = None, period: int = 1, **overrides: Any) -> Json:
    """Returns a record with `failure` on each test whose number is a multiple of `period`."""
    groups: list[Json] = []
    tests: list[Json] = []
    for group, points, count, hidden in GROUPS:
        group_tests = [
            make_test(group, n, None if n % period else failure, hidden, n == period)
            for n in range(1, count + 1)
        ]
        failed = [test["verdict"] for test in group_tests if test["verdict"] != "AC"]
        passed = count - len(failed)
        groups.append(
            {"name": group, "verdict": [*failed, "AC"][0], "hidden": hidden, "tests": count}
            | {"passed": passed, "score": points * passed / count, "max_score": points}
            | {"cpu_ms": 7 * count, "memory_kib": 3400 + count}
        )
        tests += group_tests
    record: Json = {"name": name, "verdict": failure["verdict"] if failure else "AC", "message": ""}
    record |= {"handed_in": "program", "language": "cpp17", "source_hash": name, "limits": LIMITS}
    record |= {"score": sum(group["score"] for group in groups), "max_score": 100}
    return record | {"groups": groups, "tests": tests} | overrides


def make_unrun_student(name: str, verdict: str, message: str, **overrides: Any) -> Json:
    record = make_student(name, verdict=verdict, message=message, score=0, tests=[], **overrides)
    for group in record["groups"]:
        group |= {"verdict": verdict, "score": 0, "passed": 0}
    return record


def make_students() -> list[Json]:
    no_program = {"handed_in": "nothing", "language": None, "source_hash": None}
    too_slow = {"verdict": "TLE", "message": "The program ran for more than 1 s."}
    illegal_move = make_failure("illegal-move", EIGHT_PUZZLE | {"moves": "rddr"}, "rddr", move=3)
    detour = make_failure("not-shortest", EIGHT_PUZZLE | {"moves": "ruddr"}, "ruddr", move=2)
    not_at_goal = make_failure("not-at-goal", EIGHT_PUZZLE | {"moves": "r"}, "r")
    bad_format = make_failure("bad-format", EIGHT_PUZZLE, INJECTION + "\x1b\u202e\uffff")
    return [
        make_student("right", source_hash="copied"),
        make_student("张伟", source_hash="copied"),
        make_student("illegal", illegal_move, 2),
        make_student("detour", detour, 3),
        make_student("short", not_at_goal, 6, student_id="07"),
        make_student("count", make_failure("wrong-count", EIGHT_PUZZLE, "4", hint="off-by-one")),
        make_student("large", make_failure("too-long", LARGE_PUZZLE, "rrrr..."), 9),
        make_student(INJECTION, bad_format, 10),
        make_student(FORMULA, too_slow, 2),
        make_unrun_student("broken", "CE", f"a.cpp:1: error: {INJECTION}\n"),
        make_unrun_student("absent", "CE", "Nothing was handed in.", **no_program),
        make_unrun_student("unlucky", "JE", f"the jury's answer is wrong for {SECRET}"),
    ]


def repeat_students(count: int) -> Iterator[Json]:
    templates = make_students()
    for number in range(count):
        name = f"student {number}"
        yield templates[number % len(templates)] | {"name": name, "source_hash": name}


if __name__ == "__main__":
    for line in repeat_students(int(sys.argv[1])) if sys.argv[1:] else make_students():
        print(json.dumps(line))
