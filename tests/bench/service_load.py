"""What service_bench.py loads a service with: a class, a light HTTP client, and stored rows."""

import asyncio
import csv
import io
import json
import os
import re
import sys
from pathlib import Path
from typing import Any, Optional
from urllib.parse import urlsplit

from measure import ROOT, TILEJUDGE

sys.path.append(str(ROOT / "tests/support"))
import harness  # noqa: E402
from harness import Cluster as Cluster, start_cluster as start_cluster  # noqa: E402, F401

harness.TILEJUDGE = str(TILEJUDGE)

PROBLEM = "acwing179"
SOURCE = (ROOT / "problems" / PROBLEM / "submissions/accepted/solver.c").read_text()
STUDENTS = 500
BATCH_ROWS = 10_000


class Connection:
    """Python's own client would take more of the CPU than the service does."""

    def __init__(self, url: str, token: str) -> None:
        self.address, self.token = urlsplit(url), token
        self.streams: Optional[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = None

    async def send(self, path: str, body: bytes = b"",
                   content_type: str = "application/json") -> None:
        if not self.streams or self.streams[0].at_eof():
            self.close()
            self.streams = await asyncio.open_connection(self.address.hostname, self.address.port)
        self.streams[1].write(
            f"{'POST' if body else 'GET'} /api/v1{path} HTTP/1.1\r\nHost: bench\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: {content_type}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n".encode() + body)

    async def receive(self) -> bytes:
        """The body. Any refusal ends the benchmark."""
        assert self.streams
        head = await self.streams[0].readuntil(b"\r\n\r\n")
        length = head.partition(b"Content-Length:")[2].partition(b"\r")[0]
        body = await self.streams[0].readexactly(int(length or 0))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError((head + body).decode())
        return body

    async def call(self, path: str, body: bytes = b"") -> bytes:
        await self.send(path, body)
        return await self.receive()

    async def upload(self, source: str = SOURCE) -> int:
        body, headers = harness.encode_form({"solver.c": source})
        await self.send("/assignments/lab/submissions", body, headers["Content-Type"])
        return int(json.loads(await self.receive())["id"])

    async def wait_for_verdict(self, submission: int) -> bytes:
        while True:
            body = await self.call(f"/submissions/{submission}?wait=25")
            if re.search(rb'"state": ?"done"', body):
                return body

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Course(harness.Service):
    """One server with 500 students. Submission 1 has been graded for real, and is the model of
    every stored row and simulated result."""

    def __init__(self, cluster: Optional[Cluster]) -> None:
        super().__init__(
            f"format: 1\nroster: roster.csv\nassignments: [{{name: lab, problem: {PROBLEM}}}]\n",
            roster="name,id\n" + "".join(f"Student {i},s{i}\n" for i in range(STUDENTS)), servers=0,
            database=harness.create_postgres_database(cluster.url) if cluster else "")
        self.cluster = cluster

    def __enter__(self) -> "Course":
        try:
            self.server = self.start_server()
            links = self.call_api("POST", "/links.csv", self.staff).body.decode("utf-8-sig")
            self.students = [row["link"].rpartition("=")[2]
                             for row in csv.DictReader(io.StringIO(links))]
            self.version = self.get("/me", self.staff).json["version"]
            worker = self.start_worker()
            self.model: Any = self.wait(self.submit(self.staff, SOURCE, name="solver.c"))["result"]
            assert self.model["verdict"] == "AC", self.model
            worker.stop()
        except BaseException:
            self.close()
            raise
        return self

    def connect(self, student: int) -> Connection:
        return Connection(self.server.url, self.students[student % STUDENTS])

    def store(self, count: int) -> None:
        """Adds graded submissions until there are that many, dealt out among the students."""
        while (first := int(self.run_sql("SELECT max(id) FROM submissions"))) < count:
            self.run_sql(
                f"WITH RECURSIVE numbers (n) AS (SELECT {first} + 1 UNION ALL SELECT n + 1"
                f" FROM numbers WHERE n < {min(count, first + BATCH_ROWS)})"
                " INSERT INTO submissions (assignment, student, submitted_at, language, verdict,"
                " score, max_score, finished_at, problem)"
                f" SELECT assignment, 's' || (n % {STUDENTS}), submitted_at - {count} + n,"
                f" language, verdict, n % 101, max_score, finished_at - {count} + n, problem"
                " FROM numbers, submissions WHERE id = 1 ORDER BY n")
            for table, columns in (("files", "number, name, size, content"), ("results", "record")):
                self.run_sql(f"INSERT INTO {table} SELECT id, {columns} FROM submissions, {table}"
                             f" WHERE submission = 1 AND id > {first}")
        if self.cluster:
            self.run_sql("VACUUM ANALYZE")
            self.run_sql("CHECKPOINT")
        os.sync()

    def get_cpu_seconds(self) -> float:
        """Of the server, the workers and PostgreSQL so far, with all that they have started."""
        pids = [pid for process in self.processes if process.popen.poll() is None
                for pid in process.list_pids()]
        if self.cluster:
            lock = Path(self.cluster.pg_ctl).parent / "data/postmaster.pid"
            pids += harness.list_process_tree(int(lock.read_text().split()[0]))
        return sum(map(read_cpu_ticks, pids)) / os.sysconf("SC_CLK_TCK")

    def get_memory_mib(self) -> float:
        """What the server has resident, with its libraries."""
        pages = Path(f"/proc/{self.server.popen.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def read_cpu_ticks(pid: int) -> int:
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    except OSError:
        return 0  # it has ended, and counts among its parent's children
    return sum(map(int, fields[11:15]))


async def simulate_worker(course: Course, name: str) -> None:
    """Claims jobs and finishes each at once with the model's result, until it is cancelled."""
    connection = Connection(course.server.url, course.get_token("w", "worker"))
    request_body = json.dumps({"worker": name, "version": course.version,
                               "languages": ["c"]}).encode()
    result = json.dumps(course.model, separators=(",", ":"))
    try:
        while True:
            if body := await connection.call("/jobs/claim?wait=25", request_body):
                job = json.loads(body)
                await connection.call(f"/jobs/{job['id']}/finish", (
                    f'{{"attempt":{job["attempt"]},"digest":"{job["digest"]}","result":{result}}}'
                ).encode())
    finally:
        connection.close()
