"""Starts real services on loopback for the tests, and checks each reply against the OpenAPI file.

With TILEJUDGE_TEST_POSTGRES set to a cluster's URL, as `make test-postgres` does, each service gets
a database of its own there and two `serve` processes, and requests alternate between them.
"""

import contextlib
import http.client
import importlib
import itertools
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator, Optional, TypeVar
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
TILEJUDGE = os.environ.get("TILEJUDGE", str(ROOT / "build/sanitize/tilejudge"))
FAST = str(ROOT / "build/tilejudge")  # without sanitizers, for work that is not under test
POSTGRES = os.environ.get("TILEJUDGE_TEST_POSTGRES")
TIMEOUT_SECONDS = 90  # only a failing test waits this long

SEED = "a-secret-seed"
HIDDEN_BOARD = "1 2 3 0 4 6 7 5 8"
PROBLEM = f"""format: 1
title: Short walks
board: {{rows: 3, columns: 3, blank: "0"}}
answer: {{solvable: "{{count}}", unsolvable: "-1"}}
limits: {{time: 2s}}
seed: {SEED}
groups:
  - {{name: sample, boards: [1 2 3 4 5 6 7 0 8]}}
  - {{name: open, points: 40, depth: 2}}
  - {{name: secret, points: 60, hidden: true, boards: [{HIDDEN_BOARD}]}}
"""
ROSTER = "name,id\nAda Lovelace,s1\n李雷,s2\nGrace Hopper,s3\n"
COURSE = """format: 1
title: Search
roster: roster.csv
time_zone: UTC
assignments:
  - {name: lab, problem: walks}
"""

# On boards this near the goal, the Manhattan distance is the answer.
_SOLUTION = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int sum = 0, tile;
    for (int cell = 0; scanf("%%d", &tile) == 1; cell++)
        if (tile) sum += abs(cell / 3 - (tile - 1) / 3) + abs(cell %% 3 - (tile - 1) %% 3);
    printf("%%d\\n", %s);
}
"""
CORRECT = _SOLUTION % "sum"  # 100 points
PARTIAL = _SOLUTION % "sum > 2 ? 77 : sum"  # 40 points; wrong on the hidden board

T = TypeVar("T")


def wait_until(condition: Callable[[], Optional[T]], description: str) -> T:
    """Polls `condition` until it returns a truthy value, and returns that value."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {description}")
        time.sleep(0.05)
    return value


def run_tilejudge(*arguments: object, token: str = "",
                  program: str = "") -> "subprocess.CompletedProcess[str]":
    return subprocess.run([program or TILEJUDGE, *map(str, arguments)], capture_output=True,
                          text=True, env={**os.environ, "TILEJUDGE_TOKEN": token},
                          timeout=TIMEOUT_SECONDS)


def run_psql(url: str, statement: str) -> str:
    return subprocess.run(["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", url, "-c", statement],
                          check=True, stdout=subprocess.PIPE, text=True).stdout


def create_postgres_database(cluster: Optional[str] = POSTGRES, options: str = "") -> str:
    assert cluster
    name = f"test_{uuid.uuid4().hex}"
    run_psql(cluster, f"CREATE DATABASE {name} {options}")
    return cluster.replace("/postgres?", f"/{name}?")


@dataclass
class Cluster:
    url: str
    pg_ctl: str


@contextlib.contextmanager
def start_cluster() -> Iterator[Cluster]:
    """A PostgreSQL cluster that no other test uses, so that it may be restarted."""
    script = 'printenv TILEJUDGE_TEST_POSTGRES TILEJUDGE_TEST_PG_CTL && cat'
    with subprocess.Popen([ROOT / "tests/support/with-postgres.sh", "sh", "-c", script],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        cluster = Cluster(process.stdout.readline().strip(), process.stdout.readline().strip())
        assert cluster.pg_ctl, "PostgreSQL did not start"
        yield cluster


def encode_form(files: dict[str, str], student: Optional[str] = None) -> tuple[bytes,
                                                                               dict[str, str]]:
    """Returns a multipart body and its Content-Type header."""
    parts = [(f'name="file"; filename="{name}"', text) for name, text in files.items()]
    parts += [('name="student"', student)] if student is not None else []
    body = "".join(f"--BOUNDARY\r\nContent-Disposition: form-data; {names}\r\n\r\n{text}\r\n"
                   for names, text in parts) + "--BOUNDARY--\r\n"
    return body.encode(), {"Content-Type": "multipart/form-data; boundary=BOUNDARY"}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class OpenApi:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.jsonschema = importlib.import_module("jsonschema")

    def check(self, method: str, path: str, reply: Reply) -> None:
        """Fails unless the description allows this reply."""
        responses = {"default": self.document["components"]["responses"]["Problem"]}
        for pattern, item in self.document["paths"].items():
            if re.fullmatch(re.sub(r"{\w+}", "[^/]+", pattern), urlsplit(path).path):
                responses = item.get(method.lower(), {"responses": responses})["responses"]
        response = responses.get(str(reply.status)) or responses["default"]
        if "$ref" in response:
            response = self.document["components"]["responses"][response["$ref"].split("/")[-1]]
        if "content" not in response:
            assert not reply.body, (method, path, reply)
            return
        content_type = reply.headers.get_content_type()
        assert content_type in response["content"], (method, path, reply)
        if schema := response["content"][content_type].get("schema"):
            full_schema = {**schema, "components": self.document["components"]}
            self.jsonschema.Draft202012Validator(full_schema).validate(reply.json)


def list_process_tree(root_pid: int) -> list[int]:
    """The id of a process, and those of its descendants."""
    pids = [root_pid]
    for pid in pids:
        with contextlib.suppress(OSError):  # it has just ended
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                pids += map(int, children.read_text().split())
    return pids


class Process:
    """A `serve` or a `worker`, with its output in a file. `wrapper` is a command that executes
    it, such as `taskset`."""

    def __init__(self, directory: Path, arguments: list[str], token: str = "",
                 wrapper: tuple[str, ...] = (), program: str = "") -> None:
        self.log_path = directory / f"{arguments[0]}-{uuid.uuid4().hex}.log"
        with self.log_path.open("wb") as log:
            self.popen = subprocess.Popen(
                [*wrapper, program or TILEJUDGE, *arguments],
                stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                env={**os.environ, "TILEJUDGE_TOKEN": token, "TILEJUDGE_LOCALE": "en"})
        self.url = ""

    @property
    def log(self) -> str:
        return self.log_path.read_text()

    def wait_for(self, pattern: str) -> "re.Match[str]":
        def condition() -> "Optional[re.Match[str]]":
            has_exited = self.popen.poll() is not None
            match = re.search(pattern, self.log)
            assert match or not has_exited, self.log
            return match
        return wait_until(condition, pattern)

    def list_pids(self) -> list[int]:
        return list_process_tree(self.popen.pid)

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()

    def stop(self) -> None:
        """Sends SIGTERM, and asserts exit status 0 and no sanitizer report."""
        if self.popen.poll() is None:
            self.popen.send_signal(signal.SIGCONT)
            self.popen.terminate()
            try:
                assert self.popen.wait(TIMEOUT_SECONDS) == 0, self.log
            finally:
                self.kill()
        assert "Sanitizer" not in self.log and "runtime error" not in self.log, self.log


class Service:
    """A course in a temporary directory, with its servers and workers. A context manager."""

    def __init__(self, course: str = COURSE, options: tuple[str, ...] = (), roster: str = ROSTER,
                 problem: str = PROBLEM, servers: int = 2 if POSTGRES else 1,
                 database: str = "") -> None:
        self.directory = Path(tempfile.mkdtemp(prefix="tilejudge-test-"))
        self.course = self.directory / "course"
        (self.course / "walks").mkdir(parents=True)
        (self.course / "course.yaml").write_text(course)
        (self.course / "roster.csv").write_text(roster)
        (self.course / "walks/puzzle.yaml").write_text(problem)
        (self.course / "walks/statement.md").write_text(
            "# Short walks\n\nCount <b>the</b> moves.\n")
        self.database = database or (create_postgres_database() if POSTGRES
                                     else str(self.course / "course.db"))
        self.options = options
        self.processes: list[Process] = []
        self.servers: list[Process] = []
        self.tokens: dict[tuple[str, str], str] = {}
        self.request_counter = itertools.count()
        self.openapi: Optional[OpenApi] = None  # set it to None to check no replies
        try:
            for _ in range(servers):
                self.start_server()
            if servers:
                self.openapi = OpenApi(self.get("/openapi.json").json)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            for process in reversed(self.processes):
                process.stop()
        finally:
            for process in self.processes:
                process.kill()
            shutil.rmtree(self.directory)

    def start_server(self, *options: str, wrapper: tuple[str, ...] = (),
                     program: str = "") -> Process:
        """It has no worker of its own, unless the options say --workers."""
        server = Process(self.directory, [
            "serve", str(self.course), "--listen", "127.0.0.1:0", "--database", self.database,
            "--workers", "0", *self.options, *options], wrapper=wrapper, program=program)
        self.processes.append(server)
        server.url = server.wait_for(r"Serving .* at (\S+)\n")[1]
        self.servers.append(server)
        return server

    def start_worker(self, *options: str, url: str = "", wrapper: tuple[str, ...] = (),
                     program: str = "") -> Process:
        """One job at a time, in C alone unless the options name more languages."""
        worker = Process(self.directory, ["worker", "--server", url or self.url, "--jobs", "1",
                                          "--language", "c", *options],
                         self.get_token("w", "worker"), wrapper, program)
        self.processes.append(worker)
        return worker

    @property
    def url(self) -> str:
        """The address of the next server that is still running."""
        running = [server for server in self.servers if server.popen.poll() is None]
        return running[next(self.request_counter) % len(running)].url

    def run_sql(self, statement: str) -> str:
        """Runs `statement` directly on the database. Returns the rows as `psql -At` prints them."""
        if self.database.startswith("postgresql:"):
            return run_psql(self.database, statement)
        connection = sqlite3.connect(self.database, timeout=TIMEOUT_SECONDS, isolation_level=None)
        try:
            return "".join("|".join(map(str, row)) + "\n" for row in connection.execute(statement))
        finally:
            connection.close()

    def get_token(self, name: str, role: str = "student") -> str:
        if (name, role) not in self.tokens:
            result = run_tilejudge("token", self.course, name, "--role", role, "--database",
                                   self.database, program=FAST)
            assert result.returncode == 0, result.stderr
            self.tokens[name, role] = result.stdout.strip()
        return self.tokens[name, role]

    @property
    def staff(self) -> str:
        return self.get_token("ta", "staff")

    def request(self, method: str, path: str, token: str = "", body: Any = None,
                headers: Optional[dict[str, str]] = None, url: str = "") -> Reply:
        """`path` is absolute. A `body` that is not `bytes` is sent as JSON."""
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = http.client.HTTPConnection(urlsplit(url or self.url).netloc,
                                                timeout=TIMEOUT_SECONDS)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            connection.close()
        if self.openapi and method != "HEAD":
            self.openapi.check(method, path, reply)
        return reply

    def call_api(self, method: str, path: str, token: str = "", body: Any = None,
                 headers: Optional[dict[str, str]] = None) -> Reply:
        return self.request(method, "/api/v1" + path, token, body, headers)

    def get(self, path: str, token: str = "") -> Reply:
        return self.call_api("GET", path, token)

    def upload(self, token: str, source: str = CORRECT, assignment: str = "lab",
               name: str = "a.c", student: Optional[str] = None, key: str = "") -> Reply:
        body, headers = encode_form({name: source}, student)
        headers.update({"Idempotency-Key": key} if key else {})
        return self.call_api("POST", f"/assignments/{assignment}/submissions", token, body, headers)

    def submit(self, token: str, source: str = CORRECT, assignment: str = "lab",
               name: str = "a.c", student: Optional[str] = None) -> int:
        reply = self.upload(token, source, assignment, name, student)
        assert reply.status == 202, reply
        return int(reply.json["id"])

    def wait(self, submission: int, token: str = "") -> Any:
        """The submission, once it is done."""
        def condition() -> Any:
            reply = self.get(f"/submissions/{submission}?wait=25", token or self.staff).json
            return reply if reply["state"] == "done" else None
        return wait_until(condition, f"submission {submission}")


class FakeWorker:
    """Calls the worker routes with made-up results."""

    def __init__(self, service: Service, name: str = "fake",
                 languages: tuple[str, ...] = ("c",)) -> None:
        self.service = service
        self.token = service.get_token("w", "worker")
        version = service.get("/me", service.staff).json["version"]
        self.request_body = {"worker": name, "version": version, "languages": languages}

    def claim(self, wait: int = 0) -> Any:
        """The job, or None."""
        reply = self.service.call_api("POST", f"/jobs/claim?wait={wait}", self.token,
                                      self.request_body)
        assert reply.status in (200, 204), reply
        return reply.json if reply.status == 200 else None

    def post(self, job: Any, action: str, **members: object) -> int:
        body = {"attempt": job["attempt"], **members}
        return self.service.call_api("POST", f"/jobs/{job['id']}/{action}", self.token, body).status

    @staticmethod
    def make_result(score: float) -> Any:
        verdict = "AC" if score == 100 else "WA"
        groups = [{"name": name, "verdict": verdict, "score": score * points / 100,
                   "max_score": points} for name, points in
                  (("sample", 0), ("open", 40), ("secret", 60))]
        return {"name": "a.c", "language": "c", "verdict": verdict, "score": score,
                "max_score": 100, "message": "", "handed_in": "program", "groups": groups,
                "tests": []}

    def finish(self, job: Any, score: float = 100) -> int:
        return self.post(job, "finish", digest=job["digest"], result=self.make_result(score))
