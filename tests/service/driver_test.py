"""A problem with a driver, through the service: a worker gets the files that `grade` reads."""

import json
import os
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from harness import FAST, PROBLEM, Service, run_tilejudge, wait_until
from tap import main, slow

# On boards this near the goal, the Manhattan distance is the answer.
SOLUTION = """#include <stdlib.h>
int solve(const int *board) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++)
        if (board[cell])
            sum += abs(cell / 3 - (board[cell] - 1) / 3) + abs(cell % 3 - (board[cell] - 1) % 3);
    return sum;
}
"""
SAMPLE_MARKER = "only-in-the-accepted-sample"
SAMPLE = f"/* {SAMPLE_MARKER} */\n" + SOLUTION
CRASHING = "#include <stdlib.h>\nint solve(const int *board) { abort(); }\n"
DRIVER = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int board[9];
    for (int cell = 0; cell < 9; cell++)
        if (scanf("%d", &board[cell]) != 1) abort();
    printf("%d\\n", solve(board));
}
"""
# It compiles, so only a run of the accepted sample shows that it is broken.
BROKEN_DRIVER = DRIVER.replace("cell < 9", "cell < 10").replace("board[9]", "board[10]")
# Returns the right answer only if it can read `path`.
READER = SOLUTION.replace("return sum;", 'return fopen("PATH", "r") ? sum : 77;')


class Driver(unittest.TestCase):
    def create_service(self, driver: str, driver_path: str = "driver.c") -> Service:
        """The course, without a server."""
        program = f"program: {{driver: {{c: {driver_path}}}}}\n"
        service = Service(problem=PROBLEM + program, servers=0)
        self.addCleanup(service.close)
        self.problem = service.course / "walks"
        for name, contents in ((driver_path, driver), ("submissions/accepted/a.c", SAMPLE),
                               ("submissions/wrong_answer/b.c", CRASHING), ("notes.txt", "notes")):
            (self.problem / name).parent.mkdir(parents=True, exist_ok=True)
            (self.problem / name).write_text(contents)
        return service

    def start(self, service: Service) -> None:
        with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(service.directory),
                             XDG_CACHE_HOME=str(service.directory / "cache")):
            service.start_server(program=FAST)
            service.start_worker(program=FAST)

    def list_cached_files(self, service: Service) -> list[str]:
        (cached,) = service.directory.glob("cache/tilejudge/problems/*/walks")
        return sorted(str(path.relative_to(cached)) for path in cached.rglob("*") if path.is_file())

    def get_attempts_used(self, service: Service) -> Any:
        reply = service.get("/assignments/lab/submissions", service.get_token("s1"))
        return reply.json["standing"]["attempts_used"]

    def test_a_working_driver_leaves_a_crash_to_the_student(self) -> None:
        service = self.create_service(DRIVER)
        self.start(service)
        results = [service.wait(service.submit(service.get_token("s1"), source))
                   for source in (SOLUTION, CRASHING)]
        self.assertEqual([(result["verdict"], result["score"]) for result in results],
                         [("AC", 100), ("RE", 0)])
        self.assertEqual(self.get_attempts_used(service), 2)
        self.assertEqual(self.list_cached_files(service),
                         ["driver.c", "puzzle.yaml", "submissions/accepted/a.c"])

    def test_a_broken_driver_is_a_judge_error_that_costs_no_attempt(self) -> None:
        service = self.create_service(BROKEN_DRIVER)
        self.start(service)
        student = service.get_token("s1")
        number = service.submit(student, SOLUTION)
        result = service.wait(number)
        self.assertEqual((result["verdict"], result["score"]), ("JE", None))
        self.assertIn("its own accepted/a.c fails with driver.c", result["fault"])
        self.assertEqual(self.get_attempts_used(service), 0)
        self.assertNotIn(SAMPLE_MARKER, json.dumps(service.wait(number, student)))
        (service.directory / "a.c").write_text(SOLUTION)
        graded = run_tilejudge("grade", self.problem, service.directory / "a.c", "--json",
                               program=FAST)
        self.assertEqual(json.loads(graded.stdout)["submissions"][0]["verdict"], "JE")

    @slow
    def test_a_changed_sample_reaches_the_workers_and_outdates_no_result(self) -> None:
        service = self.create_service(DRIVER)
        self.start(service)
        first = service.submit(service.staff, SOLUTION)
        service.wait(first)
        (self.problem / "submissions/accepted/a.c").write_text(SOLUTION)

        def is_fetched_again() -> bool:
            service.wait(service.submit(service.staff, SOLUTION))
            return len(list(service.directory.glob("cache/tilejudge/problems/*"))) == 2
        wait_until(is_fetched_again, "the worker to fetch the new sample")
        self.assertFalse(service.wait(first)["outdated"])

    def test_a_program_cannot_read_an_accepted_sample(self) -> None:
        service = self.create_service(DRIVER)
        # The sandbox may read the directory around the course and the cache; `control` shows it.
        (service.directory / "tilejudge").mkdir()
        (service.directory / "tilejudge/languages.yaml").write_text(
            f"format: 1\nlanguages:\n  c: {{reads: [/usr, {service.directory}]}}\n")
        control = service.directory / "control"
        control.write_text("anything")
        service.directory.chmod(0o755)
        self.start(service)

        def can_read(path: Path) -> bool:
            source = "#include <stdio.h>\n" + READER.replace("PATH", str(path))
            verdict = service.wait(service.submit(service.staff, source))["verdict"]
            self.assertIn(verdict, ("AC", "WA"))
            return bool(verdict == "AC")
        self.assertTrue(can_read(control))
        (cached,) = service.directory.glob("cache/tilejudge/problems/*/*/submissions/accepted/a.c")
        for path in (service.directory / "cache", *service.directory.glob("cache/**/*")):
            path.chmod(0o755)
        self.assertFalse(can_read(cached))

    def test_a_driver_in_a_hidden_directory_is_refused(self) -> None:
        service = self.create_service(DRIVER, ".private/driver.c")
        refused = run_tilejudge("serve", service.course, "--listen", "127.0.0.1:0")
        self.assertEqual(refused.returncode, 2)
        self.assertIn(".private/driver.c: the service cannot use", refused.stderr)

    def test_a_worker_gets_any_input_file_and_no_sample_that_it_does_not_need(self) -> None:
        service = self.create_service(DRIVER)
        (self.problem / "puzzle.yaml").write_text(PROBLEM + "  - {name: old, files: data/*.in}\n")
        input_name = os.fsdecode(b"data/\xb2\xe2.in")
        (self.problem / "data").mkdir()
        (self.problem / input_name).write_text("1 2 3 4 5 6 0 7 8\n")
        self.start(service)
        self.assertEqual(service.wait(service.submit(service.staff))["verdict"], "AC")
        self.assertEqual(self.list_cached_files(service), [input_name, "puzzle.yaml"])


if __name__ == "__main__":
    main()
