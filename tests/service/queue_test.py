"""Order, leases, fencing and regrades, with workers that only implement the protocol."""

import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from harness import COURSE, FakeWorker, Service, wait_until
from tap import main


class Queue(unittest.TestCase):
    service: Service
    worker: FakeWorker

    @classmethod
    def setUpClass(cls) -> None:
        cls.service = Service(COURSE + "  - {name: again, problem: walks}\n"
                              "  - {name: once, problem: walks, attempts: 1}\n",
                              ("--lease", "10min"))
        cls.addClassCleanup(cls.service.close)
        cls.worker = FakeWorker(cls.service, languages=("c", "python", "java"))

    def drain_queue(self) -> list[int]:
        order = []
        while job := self.worker.claim():
            order.append(job["submission"])
            self.assertEqual(self.worker.finish(job), 204)
        return order

    def tearDown(self) -> None:
        self.drain_queue()

    def get_submission(self, submission: int) -> Any:
        return self.service.get(f"/submissions/{submission}", self.service.staff).json

    def expire_leases(self) -> None:
        self.service.run_sql("UPDATE jobs SET lease_until = 1 WHERE lease_until > 0")
        wait_until(lambda: not self.service.get("/status", self.service.staff).json["running"],
                   "the lease to end")

    def test_a_flood_delays_no_other_student_and_is_capped(self) -> None:
        service = self.service
        flood = [service.submit(service.get_token("s1")) for _ in range(50)]
        refused = service.upload(service.get_token("s1"))
        self.assertEqual((refused.status, refused.headers["Retry-After"]), (429, "2"))
        other = service.submit(service.get_token("s2"))
        self.assertEqual([self.get_submission(submission)["position"]
                          for submission in (flood[0], other, flood[-1])], [1, 2, 51])
        self.assertIn(b"\ntilejudge_jobs_waiting 51\n",
                      service.request("GET", "/metrics", service.staff).body)
        self.assertEqual(self.drain_queue(), flood[:1] + [other] + flood[1:])

    def test_each_job_goes_to_one_of_many_waiting_workers(self) -> None:
        service = self.service
        workers = [FakeWorker(service, f"w{i}") for i in range(12)]
        with ThreadPoolExecutor(len(workers)) as pool:
            claims = [pool.submit(worker.claim, 60) for worker in workers]
            submissions = [service.submit(service.get_token("s3")) for _ in workers]
            jobs = [claim.result(30) for claim in claims]
        self.assertCountEqual([job["submission"] for job in jobs], submissions)
        self.assertEqual([self.worker.finish(job) for job in jobs], [204] * len(jobs))

    def test_waiting_pages_get_the_result_when_it_comes(self) -> None:
        service, token = self.service, self.service.get_token("s1")
        submission = service.submit(token)
        with ThreadPoolExecutor(4) as pool:
            pages = [pool.submit(service.get, f"/submissions/{submission}?wait=60", token)
                     for _ in range(4)]
            job = self.worker.claim()
            self.assertEqual(service.get(f"/submissions/{submission}?wait=1", token).json["state"],
                             "running")
            self.worker.finish(job, 70)
            self.assertEqual([page.result(30).json["score"] for page in pages], [70] * 4)

    def test_a_worker_that_comes_back_late_changes_nothing(self) -> None:
        submission = self.service.submit(self.service.get_token("s1"))
        stale = self.worker.claim()
        self.assertIsNone(self.worker.claim())
        self.expire_leases()
        current = self.worker.claim()
        self.assertEqual([self.worker.post(stale, "renew"), self.worker.finish(stale, 1),
                          self.worker.post(stale, "give-back", fault="x")], [409] * 3)
        self.assertEqual([self.worker.post(current, "renew"), self.worker.finish(current, 2),
                          self.worker.finish(current, 3)], [200, 204, 409])
        self.assertEqual(self.get_submission(submission)["score"], 2)

    def test_three_failures_are_a_judge_error_that_costs_no_attempt(self) -> None:
        service, token = self.service, self.service.get_token("s2")
        submission = service.submit(token, assignment="once")
        self.assertEqual(service.upload(token, assignment="once").status, 409)
        self.worker.post(self.worker.claim(), "give-back")  # no failure
        self.worker.claim()
        self.expire_leases()
        for _ in range(2):
            self.worker.post(self.worker.claim(), "give-back", fault="cannot run 8 7 6")
        self.assertIsNone(self.worker.claim())
        done = service.wait(submission, token)
        self.assertEqual((done["result"]["verdict"], done["score"], done["counts"]),
                         ("JE", None, False))
        self.assertNotIn("8 7 6", str(done))
        self.assertIn((submission, "cannot run 8 7 6"), [
            (fault["id"], fault["fault"])
            for fault in service.get("/status", service.staff).json["faults"]])
        service.call_api("PUT", "/assignments/once/students/s2/adjustment", service.staff,
                         {"score": 75, "reason": "graded by hand"})
        self.assertIn(b'"s2",JE,75,',
                      service.get("/assignments/once/grades.csv", service.staff).body)
        self.assertEqual(service.upload(token, assignment="once").status, 202)

    def test_a_worker_gets_only_its_languages_and_its_release(self) -> None:
        service, only_c = self.service, FakeWorker(self.service)
        python = service.submit(service.get_token("s1"), name="a.py")
        self.assertIsNone(only_c.claim())
        ambiguous = service.submit(service.get_token("s2"), name="program")
        only_c.post(only_c.claim(), "give-back", language="java")
        self.assertIsNone(only_c.claim())
        old = {**self.worker.request_body, "version": "0.0.1"}
        self.assertEqual(service.call_api("POST", "/jobs/claim", only_c.token, old).status, 409)
        service.call_api("POST", "/workers/heartbeat", only_c.token, old)
        self.assertIn("version mismatch",
                      service.get("/status", service.staff).json["workers"][0]["fault"])
        self.assertTrue(self.get_submission(python)["no_worker"])
        self.assertEqual(self.drain_queue(), [python, ambiguous])

    def test_a_regrade_goes_last_and_keeps_old_results_meanwhile(self) -> None:
        service, worker = self.service, self.worker
        old = service.submit(service.get_token("s1"), assignment="again")
        worker.finish(worker.claim(), 10)
        running = service.submit(service.get_token("s2"), assignment="again")
        outdated = worker.claim()
        self.assertEqual(service.call_api("POST", "/assignments/again/regrade", service.staff).json,
                         {"queued": 2})
        new = service.submit(service.get_token("s1"), assignment="again")
        self.assertEqual(worker.finish(outdated, 20), 409)
        self.assertEqual((self.get_submission(old)["state"],
                          self.get_submission(old)["result"]["score"]), ("queued", 10))
        self.assertEqual(self.drain_queue(), [running, new, old])
        self.assertEqual(self.get_submission(old)["result"]["score"], 100)

        service.call_api("POST", "/assignments/again/regrade?student=s2", service.staff)
        for _ in range(3):
            worker.post(worker.claim(), "give-back", fault="broken")
        kept = self.get_submission(running)
        self.assertEqual((kept["state"], kept["score"], kept["fault"]), ("done", 100, "broken"))


if __name__ == "__main__":
    main()
