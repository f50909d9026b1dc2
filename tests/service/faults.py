"""What the tests of failing processes, networks and disks share."""

import http.client
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Optional

from harness import PARTIAL, FakeWorker, Service, encode_form, wait_until

STUDENTS = ("s1", "s2", "s3")
LOST_WORKER = "its worker stopped answering"

# It gets 40 points, and sleeps on each test so that its worker can be caught in the middle.
SLOW = "#include <unistd.h>\n" + PARTIAL.replace(
    "int sum", "for (int i = 0; i < 6; i++) usleep(50000); int sum")


def log_results(service: Service) -> None:
    """Adds a trigger that logs each write to `results`, so that an overwrite is detected."""
    insert = "INSERT INTO written VALUES (new.submission)"
    service.run_sql("CREATE TABLE written (submission BIGINT)")
    if service.database.startswith("postgresql:"):
        service.run_sql("CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql"
                        f" AS 'BEGIN {insert}; RETURN new; END';"
                        "CREATE TRIGGER note AFTER INSERT OR UPDATE ON results"
                        " FOR EACH ROW EXECUTE FUNCTION note()")
    else:
        for event in ("INSERT", "UPDATE"):
            service.run_sql(
                f"CREATE TRIGGER note_{event} AFTER {event} ON results BEGIN {insert}; END")


def query_rows(service: Service, query: str) -> list[list[str]]:
    return [line.split("|") for line in service.run_sql(query).splitlines()]


def check_one_result_each(service: Service, accepted: dict[int, str]) -> None:
    """`accepted` has the source of each submission that got a 202, all worth 40 points. Each must
    end with one result, or as the judge error that three lost workers are documented to give."""
    wait_until(lambda: service.run_sql("SELECT count(*) FROM jobs") == "0\n", "the queue to empty")
    rows = query_rows(service, "SELECT id, size, coalesce(fault, verdict), CAST(score AS INTEGER),"
                      " (SELECT count(*) FROM written WHERE written.submission = id)"
                      " FROM submissions LEFT JOIN files ON submission = id ORDER BY id")
    assert [(int(row[0]), row[1]) for row in rows] == [
        (submission, str(len(source))) for submission, source in sorted(accepted.items())], rows
    graded = [row for row in rows if row[2:] != [LOST_WORKER, "0", "0"]]
    assert len(graded) > len(rows) / 2, rows
    assert all(row[2:] == ["WA", "40", "1"] for row in graded), graded
    assert int(service.run_sql("SELECT sum(attempts_used) FROM terms")) == len(graded)


class Traffic:
    """While its `with` statement runs, students upload and simulated workers grade without pause.
    Like the real clients, they repeat a request that met an outage."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.urls = [server.url for server in service.servers]
        self.accepted: dict[int, str] = {}
        self.outages = 0
        self.uploads_end, self.grading_ends = threading.Event(), threading.Event()
        service.openapi = None  # checking each reply would leave the servers mostly idle
        tokens = [service.get_token(student) for student in STUDENTS]
        workers = [FakeWorker(service, f"fake{i}") for i in range(3)]
        self.pool = ThreadPoolExecutor(len(tokens) + len(workers))
        self.uploaders = [self.pool.submit(self.upload, token) for token in tokens]
        self.graders = [self.pool.submit(self.grade, worker) for worker in workers]

    def __enter__(self) -> "Traffic":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            self.uploads_end.set()
            if not failure:
                for uploader in self.uploaders:
                    uploader.result()
                check_one_result_each(self.service, self.accepted)
        finally:
            self.grading_ends.set()
            self.pool.shutdown()
            for grader in self.graders:
                grader.result()

    def wait_for_progress(self) -> None:
        before = len(self.accepted)
        wait_until(lambda: len(self.accepted) >= before + 3, "more uploads")

    def post(self, path: str, token: str, body: Any,
             headers: Optional[dict[str, str]] = None) -> Any:
        """The first final reply, or None once the test is over."""
        for attempt in itertools.count(len(self.accepted)):
            try:
                reply = self.service.request("POST", "/api/v1" + path, token, body, headers,
                                             self.urls[attempt % len(self.urls)])
                if reply.status not in (429, 503):
                    return reply
                self.outages += reply.status == 503
            except (OSError, http.client.HTTPException):
                self.outages += 1
            if self.grading_ends.wait(0.05):
                break
        return None

    def upload(self, token: str) -> None:
        for key in itertools.takewhile(lambda _: not self.uploads_end.is_set(), itertools.count()):
            source = PARTIAL + " " * key
            body, headers = encode_form({"a.c": source})
            reply = self.post("/assignments/lab/submissions", token, body,
                              {**headers, "Idempotency-Key": str(key)})
            assert reply.status == 202 and reply.json["id"] not in self.accepted, reply
            self.accepted[reply.json["id"]] = source
            time.sleep(0.01)

    def grade(self, worker: FakeWorker) -> None:
        while not self.grading_ends.is_set():
            reply = self.post("/jobs/claim?wait=1", worker.token, worker.request_body)
            if reply and reply.status != 204:
                job = reply.json
                body = {"attempt": job["attempt"], "digest": job["digest"],
                        "result": worker.make_result(40)}
                reply = self.post(f"/jobs/{job['id']}/finish", worker.token, body)
                assert not reply or reply.status in (204, 409), reply


def get_state(service: Service, submission: int) -> str:
    return str(service.get(f"/submissions/{submission}", service.staff).json["state"])


def submit_and_await_claim(service: Service, source: str = SLOW) -> int:
    submission = service.submit(service.get_token("s1"), source)
    wait_until(lambda: get_state(service, submission) != "queued", "a worker to claim it")
    return submission


def check_stale_worker(service: Service, suspend: Callable[[], object],
                       resume: Callable[[], object]) -> None:
    """The service's one worker is suspended during a job, and another finishes that job.
    Once resumed, the first must change nothing and keep grading."""
    log_results(service)
    other = FakeWorker(service, "other")

    def take_over() -> int:
        """Returns 0 if the worker finished before it was suspended."""
        submission = submit_and_await_claim(service)
        suspend()
        try:
            while get_state(service, submission) != "done":
                if (job := other.claim(1)) and other.finish(job, 70) == 204:
                    return submission
            return 0
        finally:
            resume()

    reassigned = wait_until(take_over, "a job to be taken over")
    # It has one slot, so it has dealt with the old job by the time that this one is done.
    assert service.wait(service.submit(service.get_token("s2"), PARTIAL))["score"] == 40
    assert service.wait(reassigned)["score"] == 70
    assert service.run_sql(f"SELECT count(*) FROM written WHERE submission = {reassigned}") == "1\n"
