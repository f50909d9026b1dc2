"""course.yaml and its reloading, the demonstration, and moving the database."""

import os
import subprocess
import unittest
from typing import Callable

from harness import (COURSE, FAST, PARTIAL, POSTGRES, PROBLEM, ROOT, ROSTER, SEED, TILEJUDGE,
                     FakeWorker, Process, Reply, Service, create_postgres_database, run_tilejudge,
                     wait_until)
from tap import main, slow


class Config(unittest.TestCase):
    def test_a_broken_course_is_refused_with_its_line(self) -> None:
        def add_keys(keys: str) -> str:
            return COURSE.replace("walks}", f"walks, {keys}}}")
        with Service(servers=0) as service:
            for text, expected in (
                    (COURSE.replace("format: 1", "format: 2"), ":1: format: this tilejudge reads"),
                    (COURSE.replace("roster.csv", "lost.csv"), ":3: roster: there is no file"),
                    (COURSE.replace("UTC", "Asia/Beijing"), ":4: time_zone: unknown time zone"),
                    (COURSE.replace("name: lab", "name: a/b"), ":6: name: expected up to 64"),
                    (COURSE.replace("walks", "runs"), ":6: problem: there is no directory"),
                    (COURSE.replace("walks", "."), ":6: problem: a problem needs a directory"),
                    (COURSE + "  - {name: lab, problem: walks}\n", ":7: name: two assignments"),
                    (add_keys("atempts: 3"), "attempts"),
                    (add_keys("due: 15/03/2027"), ":6: due: expected a date"),
                    (add_keys("due: 2027-02-29 10:00"), ":6: due: there is no such date"),
                    (add_keys("opens: 2027-02-02, due: 2027-02-01"), ":6: due: this is before"),
                    (add_keys("late: {until: 2027-02-01}"), ":6: late: this requires 'due'"),
                    (add_keys("due: 2027-02-01, late: {penalty_per_day: 10}"),
                     "expected 0% to 100%"),
                    (add_keys("due: 2027-03-28 02:30").replace("UTC", "Europe/Berlin"),
                     "does not exist"),
                    (add_keys("due: 2027-10-31 02:30").replace("UTC", "Europe/Berlin"),
                     "is ambiguous")):
                (service.course / "course.yaml").write_text(text)
                result = run_tilejudge("serve", service.course, "--listen", "127.0.0.1:0")
                self.assertEqual(result.returncode, 2, text)
                self.assertIn(expected, result.stderr)

    def test_dates_are_in_the_courses_zone_and_a_deadline_includes_its_minute(self) -> None:
        course = COURSE.replace("UTC", "Europe/Berlin").replace("walks}", """walks,
      opens: 2027-03-01 8:00, due: 2027-03-28, late: {until: 2027-10-31T02:30:15+01:00}}""")
        with Service("\ufeff" + course.replace("\n", "\r\n"), servers=1) as service:
            lab = service.get("/assignments/lab", service.staff).json
            self.assertEqual((lab["opens"], lab["due"], lab["closes"]),
                             ("2027-03-01T07:00:00.000Z", "2027-03-28T21:59:59.999Z",
                              "2027-10-31T01:30:15.999Z"))

    @slow
    def test_a_public_seed_that_comes_during_the_term_is_warned_of(self) -> None:
        bundled = (ROOT / "problems/acwing179/puzzle.yaml").read_text()
        seed = next(line for line in bundled.splitlines() if line.startswith("seed:"))
        with Service(servers=1) as service:
            self.assertNotIn("seed", service.servers[0].log)
            (service.course / "walks/puzzle.yaml").write_text(
                PROBLEM.replace(f"seed: {SEED}", seed))
            service.servers[0].wait_for("lab has the seed of a bundled problem")

    @slow
    def test_the_demonstration_needs_no_course(self) -> None:
        with Service(servers=0) as service:
            # Under the sanitizers, its tests would take a minute to build.
            demo = Process(service.directory, ["serve", "--listen=127.0.0.1:0", "--workers=0"],
                           program=FAST)
            service.processes.append(demo)
            url, token = demo.wait_for(r"student: (\S+)/signin\?token=(\w+)\n").groups()
            listed = service.request("GET", "/api/v1/assignments", token, url=url).json
            self.assertIn("acwing179", [item["name"] for item in listed["assignments"]])
            self.assertNotIn("warning", demo.log)
            conflict = run_tilejudge("serve", service.course, "--listen",
                                     url.removeprefix("http://"))
            self.assertEqual(conflict.returncode, 2)
            self.assertIn("--listen", conflict.stderr)

    @slow
    def test_the_guide_makes_a_course_that_loads(self) -> None:
        script = (ROOT / "docs/guide/service.md").read_text().split("```sh\n")[1].split("```")[0]
        with Service(servers=0) as service:
            subprocess.run(["bash", "-ec", script], cwd=service.directory, check=True,
                           stdout=subprocess.DEVNULL,
                           env={**os.environ, "PATH": f"{ROOT}/build:{os.environ['PATH']}"})
            self.assertRegex(run_tilejudge("token", service.directory / "my-course",
                                           "20270001").stdout, r"\A[0-9a-f]{64}\n\Z")

    def test_plain_http_beyond_loopback_draws_a_warning(self) -> None:
        """In a network namespace of its own, where nothing can reach it."""
        isolated = ["unshare", "--net", "--map-root-user"]
        if subprocess.run([*isolated, "true"], capture_output=True).returncode:
            self.skipTest("no network namespaces")
        with Service(servers=0) as service, subprocess.Popen(
                [*isolated, TILEJUDGE, "serve", service.course, "--listen", "0.0.0.0:8080",
                 "--workers", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
            assert server.stdout
            server.stdout.readline()
            server.terminate()
            self.assertIn(b"plain HTTP", server.communicate()[1])


class Reloading(unittest.TestCase):
    def wait_on_servers(self, service: Service, path: str, token: str,
                        condition: Callable[[Reply], bool]) -> None:
        for server in service.servers:
            wait_until(
                lambda: condition(service.request("GET", "/api/v1" + path, token, url=server.url)),
                f"a change in {path}")

    def test_a_changed_problem_is_taken_up_and_a_broken_one_is_not(self) -> None:
        with Service() as service:
            service.start_worker(program=FAST)
            student, problem = service.get_token("s1"), service.course / "walks/puzzle.yaml"
            first = service.submit(student, PARTIAL)
            self.assertFalse(service.wait(first)["outdated"])

            problem.write_text(PROBLEM.replace("depth: 2", "depth: 200"))
            self.wait_on_servers(service, "/status", service.staff,
                                 lambda reply: "puzzle.yaml:9" in str(reply.json["course_error"]))
            service.servers[0].wait_for("puzzle.yaml:9.*the course stays as it was")
            self.assertEqual(service.wait(service.submit(student, PARTIAL))["score"], 40)

            problem.write_text(PROBLEM.replace("points: 40", "points: 45, hidden: true"))
            self.wait_on_servers(service, "/status", service.staff,
                                 lambda reply: reply.json["course_error"] is None)
            self.assertEqual((service.wait(first)["score"], service.wait(first)["outdated"]),
                             (40, True))
            self.assertEqual(service.wait(first, student)["result"]["tests"][1]["memory_kib"], 0)
            service.call_api("POST", "/assignments/lab/regrade", service.staff)
            self.assertEqual((service.wait(first)["score"], service.wait(first)["outdated"]),
                             (45, False))

    @slow
    def test_a_diagnosis_is_withdrawn_when_its_group_is_hidden(self) -> None:
        with Service() as service:
            service.start_worker(program=FAST)
            student = service.get_token("s1")
            submission = service.submit(student,
                                        'int puts(const char *); int main() { puts("9"); }')
            result = service.wait(submission, student)["result"]
            self.assertEqual(result["diagnosis"]["kind"], "ignores-input")
            (service.course / "walks/puzzle.yaml").write_text(
                PROBLEM.replace("points: 40", "points: 40, hidden: true"))
            self.wait_on_servers(service, f"/submissions/{submission}", student,
                                 lambda reply: "diagnosis" not in reply.json["result"])

    @slow
    def test_who_and_what_is_removed_returns_with_their_work(self) -> None:
        with Service() as service:
            student, worker = service.get_token("s3"), FakeWorker(service)
            submission = service.submit(student)
            (service.course / "roster.csv").write_text(ROSTER.replace("s3", "s4"))
            (service.course / "course.yaml").write_text(COURSE.replace("lab", "lab2"))
            self.wait_on_servers(service, "/assignments/lab2", service.get_token("s4"),
                                 lambda reply: reply.status == 200)
            self.assertEqual(service.get("/me", student).status, 403)
            self.assertIsNone(worker.claim())
            (service.course / "roster.csv").write_text(ROSTER)
            (service.course / "course.yaml").write_text(COURSE)
            self.wait_on_servers(service, f"/submissions/{submission}", student,
                                 lambda reply: reply.status == 200)
            self.assertEqual(worker.claim()["submission"], submission)

    def test_the_log_and_the_api_stay_english_under_another_locale(self) -> None:
        with Service(servers=0) as service:
            server = Process(service.directory, ["serve", str(service.course), "--workers=0",
                                                 "--listen=127.0.0.1:0"],
                             wrapper=("env", "TILEJUDGE_LOCALE=zh"))
            service.processes.append(server)
            url = server.wait_for(r"http://127\.0\.0\.1:\d+(?=\D)")[0]
            self.assertNotIn("Serving", server.log)
            self.assertRegex(service.request("GET", "/api/v1/me", url=url).json["detail"],
                             "^sign in with")
            (service.course / "course.yaml").write_text(COURSE.replace("}", ", due: soon}"))
            server.wait_for("expected a date.*the course stays as it was")


class Databases(unittest.TestCase):
    def test_a_newer_schema_and_a_file_that_is_no_database_are_refused(self) -> None:
        with Service(servers=0) as service:
            service.get_token("s1")
            service.run_sql("INSERT INTO schema_version VALUES (999)")
            for database, expected in ((service.database, "schema version 999"),
                                       (service.course / "roster.csv", "not a database"),
                                       ("postgresql://u:hunter2@[", "URL is malformed")):
                result = run_tilejudge("token", service.course, "s1", "--database", database)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(expected, result.stderr)
                self.assertNotIn("hunter2", result.stderr)
            self.assertEqual((service.course / "roster.csv").read_text(), ROSTER)

    @unittest.skipUnless(POSTGRES, "make test-postgres runs it")
    def test_a_course_moves_from_sqlite_to_postgresql_whole(self) -> None:
        with Service(servers=0) as service:
            file = service.database = str(service.course / "course.db")
            service.start_server()
            student, worker = service.get_token("s2"), FakeWorker(service)
            submissions = [service.submit(student, f"李\0{i}") for i in range(40)]
            worker.finish(worker.claim(), 100 / 3)
            service.call_api("PUT", "/assignments/lab/students/s2/adjustment", service.staff,
                             {"change": 2, "reason": "é"})
            paths = ["/assignments/lab/submissions?limit=99", f"/submissions/{submissions[0]}",
                     f"/submissions/{submissions[-1]}/files/1?raw"]
            before = [service.get(path, student).body for path in paths]
            service.servers[0].stop()

            service.database = create_postgres_database()
            command = ("serve", "--database", service.database, "--import", file)
            self.assertEqual(run_tilejudge(*command).stdout, "Imported 40 submissions.\n")
            self.assertIn("already has", run_tilejudge(*command).stderr)
            service.start_server()
            self.assertEqual([service.get(path, student).body for path in paths], before)
            self.assertEqual(service.submit(student), submissions[-1] + 1)
            self.assertEqual(worker.claim()["submission"], submissions[1])


if __name__ == "__main__":
    main()
