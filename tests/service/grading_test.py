"""From a new course to a graded submission, with real workers."""

import csv
import io
import json
import os
import unittest
from typing import Any
from unittest import mock

from harness import (CORRECT, COURSE, FAST, HIDDEN_BOARD, PARTIAL, PROBLEM, SEED, Service,
                     run_tilejudge, wait_until)
from tap import main, slow


def strip_measurements(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: strip_measurements(item) for key, item in value.items()
                if key not in ("cpu_ms", "wall_ms", "memory_kib", "run_again")}
    return [strip_measurements(item) for item in value] if isinstance(value, list) else value


class Grading(unittest.TestCase):
    service: Service

    @classmethod
    def setUpClass(cls) -> None:
        cls.service = Service(COURSE + "  - {name: own, problem: walks, own_boards: true}\n")
        cls.addClassCleanup(cls.service.close)
        for _ in cls.service.servers:
            cls.service.start_worker()

    def write(self, name: str, source: str) -> str:
        path = self.service.directory / name
        path.write_text(source)
        return str(path)

    def grade(self, source: str, *options: str) -> Any:
        outcome = run_tilejudge("grade", self.service.course / "walks", self.write("a.c", source),
                                "--json", *options, program=FAST)
        return strip_measurements(json.loads(outcome.stdout)["submissions"][0])

    def test_staff_get_the_record_that_grade_gives(self) -> None:
        service = self.service
        outcome = service.wait(service.submit(service.get_token("s1"), PARTIAL))
        self.assertEqual((outcome["verdict"], outcome["score"]), ("WA", 40))
        self.assertEqual(strip_measurements(outcome["result"]), self.grade(PARTIAL))

    def test_a_student_sees_no_hidden_board_and_no_seed(self) -> None:
        service, token = self.service, self.service.get_token("s2")
        submission = service.submit(token, PARTIAL)
        for_staff = service.wait(submission)
        self.assertIn(HIDDEN_BOARD, json.dumps(for_staff))
        visible = b"".join(service.get(path, token).body for path in (
            "/me", "/assignments", "/assignments/lab", "/assignments/lab/submissions",
            f"/submissions/{submission}")).decode()
        self.assertIn('"secret/001"', visible)
        for secret in (HIDDEN_BOARD, "[1,2,3,0,4,6,7,5,8]", '"77', SEED, str(service.course),
                       for_staff["problem"]["tests_hash"]):
            self.assertNotIn(secret, visible)

    def test_own_boards_mix_the_id_into_the_seed(self) -> None:
        service, wrong = self.service, 'int puts(const char *); int main() { puts("9"); }'
        boards = set()
        for student in ("s1", "s2", "s3"):
            result = service.wait(service.submit(service.get_token(student), wrong,
                                                 "own"))["result"]
            self.assertEqual(strip_measurements(result), self.grade(wrong, "--seed", student))
            boards.add(result["tests"][1]["evidence"]["input"])
        self.assertGreater(len(boards), 1)

    def test_submit_prints_what_grade_would_with_its_status(self) -> None:
        service = self.service
        for source, status, expected in ((CORRECT, 0, "100"), ("int main( {", 1, "error")):
            outcome = run_tilejudge("submit", "lab", self.write("b.c", source), "--server",
                                    service.url, token=service.get_token("s3"))
            self.assertEqual(outcome.returncode, status, outcome.stderr)
            self.assertIn("Short walks", outcome.stdout)
            self.assertIn(expected, outcome.stdout)
            if status == 0:  # a hidden group's time and memory are withheld, not 0
                self.assertRegex(outcome.stdout, r"secret +AC +1/1 +- +- +60/60")

    def test_submit_names_what_is_wrong(self) -> None:
        service, path = self.service, self.write("c.c", CORRECT)
        for assignment, token, expected in (
                ("lab", "", "set TILEJUDGE_TOKEN"), ("lab", "0" * 64, "valid token"),
                ("lbb", service.get_token("s1"), "no open assignment 'lbb'")):
            outcome = run_tilejudge("submit", assignment, path, "--server", service.url,
                                    token=token)
            self.assertEqual(outcome.returncode, 2)
            self.assertIn(expected, outcome.stderr)

    def test_a_worker_with_a_students_token_stops(self) -> None:
        outcome = run_tilejudge("worker", "--server", self.service.url, "--language", "c",
                                token=self.service.get_token("s1"))
        self.assertEqual(outcome.returncode, 2)
        self.assertIn("not a valid worker token", outcome.stderr)

    def test_a_language_that_no_worker_has_waits_and_says_so(self) -> None:
        service = self.service
        wait_until(lambda: len(service.get("/status", service.staff).json["workers"]), "a worker")
        submission = service.submit(service.staff, "print(1)", name="a.py")
        reply = service.get(f"/submissions/{submission}?wait=1", service.staff).json
        self.assertEqual((reply["state"], reply["position"], reply["no_worker"]),
                         ("queued", 1, True))


class Workers(unittest.TestCase):
    def test_a_broken_compiler_is_never_a_students_compile_error(self) -> None:
        with Service() as service:
            (service.directory / "tilejudge").mkdir()
            (service.directory / "tilejudge/languages.yaml").write_text(
                "format: 1\nlanguages:\n  c: {options: [--no-such-flag]}\n")
            submission = service.submit(service.get_token("s1"))
            with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(service.directory)):
                service.start_worker(program=FAST).wait_for("this worker cannot grade c")
            wait_until(lambda: b"no-such-flag" in service.get("/status", service.staff).body,
                       "the fault to reach the staff")
            self.assertTrue(service.get(f"/submissions/{submission}",
                                        service.staff).json["no_worker"])
            service.start_worker(program=FAST)
            self.assertEqual(service.wait(submission)["verdict"], "AC")

    def test_a_language_that_is_not_allowed_needs_no_worker_for_it(self) -> None:
        with Service(problem=PROBLEM + "program: {languages: [c]}\n") as service:
            lab = service.get("/assignments/lab", service.staff).json
            self.assertEqual([language["name"] for language in lab["languages"]], ["c"])
            service.start_worker(program=FAST)
            submission = service.submit(service.get_token("s1"), "print(1)", name="a.py")
            self.assertEqual(service.wait(submission)["verdict"], "CE")

    @slow
    def test_the_cache_of_tests_keeps_to_its_limit(self) -> None:
        with Service(COURSE.replace("walks}", "walks, own_boards: true}")) as service:
            tests = service.directory / "tilejudge/tests"
            tests.mkdir(parents=True)
            (tests / "old").write_bytes(bytes(2048))
            os.utime(tests / "old", (1, 1))
            with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(service.directory)):
                service.start_worker("--cache", "2KiB")
            service.wait(service.submit(service.get_token("s1")))
            wait_until(lambda: not (tests / "old").exists(), "the oldest entry to go")
            self.assertEqual(len(list(tests.iterdir())), 2)


class LocalWorker(unittest.TestCase):
    @slow
    def test_one_command_grades_and_hides_the_course_from_compilers(self) -> None:
        with Service(servers=0) as service:
            # Even a compiler that may read the directory around the course must not see into it.
            (service.directory / "public.h").write_text(CORRECT)
            (service.directory / "tilejudge").mkdir()
            (service.directory / "tilejudge/languages.yaml").write_text(
                f"format: 1\nlanguages:\n  c: {{reads: [/usr, {service.directory}]}}\n")
            service.directory.chmod(0o755)
            with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(service.directory)):
                server = service.start_server("--workers", "1", "--language", "c")
            teacher = server.wait_for(r"/signin\?token=(\w+)")[1]
            allowed = f'#include "{service.directory}/public.h"\n'
            service.wait(service.submit(service.get_token("s1"), allowed))
            snooping = f'#include "{service.course}/course.yaml"\n'
            outcome = service.wait(service.submit(service.get_token("s2"), snooping),
                                   service.get_token("s2"))
            self.assertEqual(outcome["verdict"], "CE")
            self.assertNotIn("format", outcome["result"]["message"])
            table = service.get("/assignments/lab/grades.csv", teacher).body.decode("utf-8-sig")
            self.assertEqual([(row["name"], row["student_id"], row["score"], row["handed_in"])
                              for row in csv.DictReader(io.StringIO(table))],
                             [("Ada Lovelace", "s1", "100", "program"),
                              ("李雷", "s2", "0", "program"), ("Grace Hopper", "s3", "0", "nothing")])


if __name__ == "__main__":
    main()
