"""Deadlines, attempts, lateness, which submission counts, and what staff download."""

import csv
import io
import json
import random
import time
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from harness import CORRECT, COURSE, FAST, PARTIAL, FakeWorker, Service, run_tilejudge
from tap import main

DAY = 86400


def format_date(seconds_from_now: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(time.time() + seconds_from_now))


class Scores(unittest.TestCase):
    service: Service
    worker: FakeWorker

    @classmethod
    def setUpClass(cls) -> None:
        late = (f"due: {format_date(-1.5 * DAY)}, "
                f"late: {{until: {format_date(DAY)}, penalty_per_day: 10%}}")
        cls.service = Service(COURSE + f"""
  - {{name: three, problem: walks, attempts: 3}}
  - {{name: closed, problem: walks, due: {format_date(-60)}}}
  - {{name: late, problem: walks, {late}}}
  - {{name: last, problem: walks, counts: last}}
  - {{name: mixed, problem: walks, due: 2020-01-10, late: {{penalty_per_day: 25%}}}}
""")
        cls.addClassCleanup(cls.service.close)
        cls.worker = FakeWorker(cls.service)

    def tearDown(self) -> None:
        while job := self.worker.claim():
            self.worker.finish(job, 0)

    def submit_graded(self, student: str, assignment: str, score: float) -> int:
        submission = self.service.submit(self.service.get_token(student), assignment=assignment)
        self.assertEqual(self.worker.finish(self.worker.claim(), score), 204)
        return submission

    def get_standing(self, student: str, assignment: str) -> Any:
        return self.service.get(f"/assignments/{assignment}",
                                self.service.get_token(student)).json["standing"]

    def grant(self, assignment: str, student: str, resource: str, body: Any) -> int:
        return self.service.call_api("DELETE" if body is None else "PUT",
                                     f"/assignments/{assignment}/students/{student}/{resource}",
                                     self.service.staff, body).status

    def get_table(self, path: str) -> list[dict[str, str]]:
        body = self.service.get("/assignments/" + path, self.service.staff).body
        return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))

    def test_attempts_hold_under_concurrent_requests(self) -> None:
        service, token = self.service, self.service.get_token("s1")
        with ThreadPoolExecutor(20) as pool:
            replies = list(pool.map(lambda _: service.upload(token, assignment="three"), range(20)))
        self.assertEqual(sorted(reply.status for reply in replies), [202] * 3 + [409] * 17)
        self.assertEqual({reply.json.get("message_id") for reply in replies},
                         {None, "service.no-attempts"})
        service.submit(service.staff, assignment="three", student="s1")
        self.assertEqual(self.grant("three", "s1", "extension", {"attempts": 1}), 200)
        self.assertEqual(self.get_standing("s1", "three")["attempts_left"], 1)
        self.assertEqual([service.upload(token, assignment="three").status for _ in "12"],
                         [202, 409])

    def test_one_key_gives_one_submission_even_at_once_and_past_the_last_attempt(self) -> None:
        service, token = self.service, self.service.get_token("s2")
        for _ in range(2):
            service.submit(token, assignment="three")
        with ThreadPoolExecutor(10) as pool:
            ids = {reply.json["id"] for reply in pool.map(
                lambda _: service.upload(token, assignment="three", key="k"), range(10))}
        self.assertEqual((len(ids), self.get_standing("s2", "three")["attempts_used"]), (1, 3))

    def test_a_closed_assignment_opens_only_for_the_student_with_an_extension(self) -> None:
        service = self.service
        reply = service.upload(service.get_token("s1"), assignment="closed")
        self.assertEqual((reply.status, reply.json["detail"]), (409, "closed is closed"))
        self.assertEqual(self.grant("closed", "s1", "extension", {"due": format_date(DAY)}), 200)
        self.assertEqual([service.upload(service.get_token(student), assignment="closed").status
                          for student in ("s1", "s2")], [202, 409])
        self.assertEqual(self.grant("closed", "s1", "extension", None), 200)
        self.assertEqual(service.upload(service.get_token("s1"), assignment="closed").status, 409)

    def test_a_deadline_parts_concurrent_requests_by_their_arrival(self) -> None:
        service, token = self.service, self.service.get_token("s3")
        self.grant("closed", "s3", "extension", {"due": format_date(1)})
        due = self.get_standing("s3", "closed")["due"]

        def submit_until_closed(_: int) -> list[int]:
            accepted = []
            while (reply := service.upload(token, assignment="closed")).status == 202:
                accepted.append(reply.json["id"])
                time.sleep(0.25)
            self.assertEqual(reply.status, 409)
            self.assertGreater(service.get("/me", token).json["now"], due)
            return accepted
        with ThreadPoolExecutor(4) as pool:
            accepted = [submission for batch in pool.map(submit_until_closed, range(4))
                        for submission in batch]
        stored = service.get("/assignments/closed/submissions?limit=99", token).json["submissions"]
        self.assertCountEqual([item["id"] for item in stored], accepted)
        self.assertEqual([item for item in stored if item["submitted_at"] > due], [])

    def test_lateness_costs_each_day_begun_until_an_extension_forgives_it(self) -> None:
        submission = self.submit_graded("s1", "late", 50)
        done = self.service.wait(submission, self.service.get_token("s1"))
        result = done["result"]
        self.assertEqual((done["days_late"], done["score"]), (2, 40))
        self.assertEqual((result["late"], result["score"], result["original_score"]),
                         (True, 40, 50))
        self.assertEqual(self.get_table("late/grades.csv")[0]["score"], "40")
        for due, score in ((-0.5 * DAY, 45), (DAY, 50)):
            self.grant("late", "s1", "extension", {"due": format_date(due)})
            self.assertEqual(self.get_standing("s1", "late")["score"], score)

    def test_the_best_after_penalties_counts(self) -> None:
        """Against trying every submission. Only the database can put them in the past."""
        service, rng, final = self.service, random.Random(17), {}
        due_ms = 1578700800000 - 1  # the end of 10 January 2020
        for _ in range(12):
            score, days = rng.randrange(10, 100), rng.choice((0, 0, 1, 1, 2, 5))
            submission = self.submit_graded("s2", "mixed", score)
            service.run_sql(f"UPDATE submissions SET submitted_at = {due_ms + days * DAY * 1000}"
                            f" WHERE id = {submission}")
            final[submission] = score * max(0, 1 - days / 4)
            standing = self.get_standing("s2", "mixed")
            self.assertEqual(standing["score"], max(final.values()))
            self.assertEqual(final[standing["counted"]["id"]], standing["score"])

    def test_the_last_counts_and_the_history_comes_in_pages(self) -> None:
        service, token = self.service, self.service.get_token("s3")
        submissions = [self.submit_graded("s3", "last", score) for score in (100, 70, 30)]
        submissions.append(service.submit(token, assignment="last"))
        first = service.get("/assignments/last/submissions?limit=3", token).json
        second = service.get(f"/assignments/last/submissions?before={submissions[1]}", token).json
        self.assertEqual([(item["id"], item["score"], item["counts"])
                          for item in first["submissions"] + second["submissions"]],
                         list(zip(submissions[::-1], (None, 30, 70, 100),
                                  (False, True, False, False))))
        self.assertEqual((first["more"], second["more"]), (True, False))

    def test_adjustments_reach_the_student_and_every_download(self) -> None:
        service = self.service
        self.submit_graded("s1", "lab", 60)
        service.submit(service.get_token("s2"))
        self.grant("lab", "s1", "adjustment", {"change": 5.5, "reason": "=1"})
        self.grant("lab", "s3", "adjustment", {"score": 90, "reason": "oral"})
        self.assertEqual([self.get_standing(student, "lab")["score"]
                          for student in ("s1", "s2", "s3")], [65.5, None, 90])
        self.assertEqual([row["score"] for row in self.get_table("lab/grades.csv")],
                         ["65.5", "", "90"])
        self.assertEqual([(row["id"], row["Lab 1"])
                          for row in self.get_table("lab/gradebook.csv?column=Lab%201")],
                         [("s1", "65.5"), ("s2", ""), ("s3", "90")])
        warnings = service.get("/assignments/lab/gradebook.csv?column=Lab&warnings", service.staff)
        self.assertEqual([item["code"] for item in warnings.json["warnings"]], ["gradebook-column"])
        self.grant("lab", "s1", "adjustment", None)
        self.assertEqual(self.get_standing("s1", "lab")["score"], 60)

    def test_bad_grants_are_refused(self) -> None:
        body: Any
        for body in ({}, {"score": 1}, {"score": 1, "change": 1, "reason": "r"}, [], b"{",
                     {"score": -1, "reason": "r"}, {"score": "1", "reason": "r"},
                     {"change": 1e300, "reason": "r"}, {"score": 1, "reason": "a\0"}):
            self.assertEqual(self.grant("late", "s2", "adjustment", body), 400, body)
        for body in ({"due": "soon"}, {"due": "2027-02-30"}, {"due": "2001-01-01"}, {"due": 5},
                     {"attempts": -1}, {"dew": format_date(DAY)}):
            self.assertEqual(self.grant("late", "s2", "extension", body), 400, body)
        self.assertEqual(self.grant("late", "s9", "extension", {}), 404)

    def test_the_class_page_waits_for_a_change(self) -> None:
        service, path = self.service, "/assignments/last/class"
        version = service.get(path, service.staff).json["version"]
        self.assertEqual(service.get(f"{path}?version={version}&wait=1", service.staff)
                         .json["version"], version)
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(service.get, f"{path}?version={version}&wait=60", service.staff)
            submission = service.submit(service.get_token("s1"), assignment="last")
            self.assertEqual(waiting.result(30).json["progress"]["s1"]["latest"]["id"], submission)


class Download(unittest.TestCase):
    def test_submit_class_grades_each_student_once(self) -> None:
        with Service(COURSE.replace("walks}", "walks, due: 2020-01-01}")) as service:
            service.start_worker(program=FAST)
            archive = service.directory / "class.zip"
            with zipfile.ZipFile(archive, "w") as files:
                for name, source in (("s1", CORRECT), ("李雷", PARTIAL), ("Stranger", CORRECT)):
                    files.writestr(f"{name}/main.c", source)
            for _ in range(2):
                done = run_tilejudge("submit", "lab", "--class", archive, "--server", service.url,
                                     "--json", token=service.staff)
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertIn("Stranger", done.stderr)
                self.assertEqual([(item["student_id"], item["score"])
                                  for item in json.loads(done.stdout)["submissions"]],
                                 [("s1", 100), ("s2", 40)])
            history = service.get("/assignments/lab/submissions", service.get_token("s2")).json
            self.assertEqual([item["score"] for item in history["submissions"]], [40])


if __name__ == "__main__":
    main()
