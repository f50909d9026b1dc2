"""course.py record|observe TILEJUDGE: the service's part of record.sh and observe.sh.

Both run in the directory that inputs.sh filled. `record` fills course/course.db and writes the
tokens' secrets to tokens.json. `observe` serves that course and prints one fact per line.
"""

import contextlib
import csv
import http.client
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Optional

TIMEOUT_SECONDS = 60
API_PREFIX = "/api/v1"
HTTP_METHODS = ("get", "put", "post", "delete", "patch")
TOKENS_PATH = Path("tokens.json")
STUDENT_IDS = ("1", "2", "3", "4", "5")

# The values of these keys are prose, or depend on the clock, the machine or the release.
UNSTABLE_KEYS = re.compile("message|detail|score_note|commands|html|note|verdicts|now|version"
                           "|languages|workers|no_worker|token|link")
# These are constant in a stored result, and vary in a result that is graded during the test.
MEASURED_KEYS = re.compile(".*_ms|memory_kib|layers|errors")


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def parse_json(self) -> Any:
        return json.loads(self.body)


def iterate_scalars(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, Any]]:
    """Yields each scalar in the JSON `value` with its path of keys and array indices."""
    if isinstance(value, (dict, list)):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from iterate_scalars(child, (*path, key))
    else:
        yield path, value


def print_json_fields(label: str, document: Any,
                      unstable_keys: Optional[re.Pattern[str]] = None) -> None:
    """Prints each scalar of `document`, or only its path if that has a key that matches
    UNSTABLE_KEYS or `unstable_keys`. The arguments of messages are omitted."""
    for path, value in iterate_scalars(document):
        keys = [key for key in path if isinstance(key, str)]
        if any(key.endswith("_args") for key in keys):
            continue
        if any(UNSTABLE_KEYS.fullmatch(key) or unstable_keys and unstable_keys.fullmatch(key)
               for key in keys):
            print(f"{label}: {'.'.join(keys)}")
        else:
            print(f"{label}: {'.'.join(map(str, path))} = {json.dumps(value)}")


def print_csv_cells(label: str, body: bytes) -> None:
    """Prints each column's index and heading, and the cells of the stable columns."""
    headings, *rows = csv.reader(io.StringIO(body.decode("utf-8-sig")))
    for column_index, heading in enumerate(headings):
        print(f"{label}: column {column_index + 1} {heading}")
        if not UNSTABLE_KEYS.fullmatch(heading):
            print(f"{label}: {heading} = {json.dumps([row[column_index] for row in rows])}")


@contextlib.contextmanager
def start_process(command: list[str], ready_pattern: str = "", token: str = "") -> Iterator[str]:
    """Runs `command` for the duration of the block, which begins once its log matches
    `ready_pattern`. Yields the matched text. The process must exit with 0 on SIGTERM."""
    with tempfile.NamedTemporaryFile() as log_file:
        log_path = Path(log_file.name)
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log_file,
                                   stderr=log_file, env={**os.environ, "TILEJUDGE_TOKEN": token})
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not (match := re.search(ready_pattern, log_path.read_text())):
                assert process.poll() is None, f"{command} exited with {process.returncode}"
                assert time.monotonic() < deadline, f"{command} did not log {ready_pattern!r}"
                time.sleep(0.02)
            yield match[0]
            process.terminate()
            assert process.wait(TIMEOUT_SECONDS) == 0, f"{command} exited with {process.returncode}"
        except BaseException:
            sys.stderr.write(log_path.read_text())
            raise
        finally:
            process.kill()
            process.wait()


@dataclass
class Client:
    """A client of one server. A `user` is a key of `tokens`, or "anonymous"."""

    tilejudge: str
    address: str
    tokens: dict[str, str]

    def send_request(self, user: str, request_line: str, body: Any = None,
                     headers: Optional[dict[str, str]] = None) -> Response:
        """`request_line` is a method and a path, which is relative to API_PREFIX unless it starts
        with a slash. A `body` that is not bytes is sent as JSON."""
        method, path = request_line.split()
        headers = dict(headers or {})
        if user == "jobe":
            headers["X-API-KEY"] = self.tokens[user]
        elif user != "anonymous":
            headers["Authorization"] = f"Bearer {self.tokens[user]}"
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = http.client.HTTPConnection(self.address, timeout=TIMEOUT_SECONDS + 5)
        with contextlib.closing(connection):
            connection.request(method, path if path[0] == "/" else f"{API_PREFIX}/{path}", body,
                               headers)
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())

    def request_json(self, user: str, request_line: str, body: Any = None,
                     headers: Optional[dict[str, str]] = None) -> Any:
        """The parsed body of a request that must succeed."""
        response = self.send_request(user, request_line, body, headers)
        assert response.status in (200, 202), (
            f"{request_line} as {user} returned {response.status}: {response.body!r}")
        return response.parse_json()

    def observe_request(self, user: str, request_line: str, body: Any = None,
                        headers: Optional[dict[str, str]] = None, *, phase: str = "",
                        unstable_keys: Optional[re.Pattern[str]] = None) -> None:
        """Prints a response's status, content type and fields. `phase` distinguishes a request
        that is repeated after the state has changed."""
        response = self.send_request(user, request_line, body, headers)
        label = f"{phase}{request_line} as {user}"
        print(f"{label}: status {response.status}")
        if not response.body:
            return
        content_type = response.headers.get_content_type()
        print(f"{label}: content type {content_type}")
        if content_type.endswith("json"):
            print_json_fields(label, response.parse_json(), unstable_keys)
        elif content_type == "text/csv":
            print_csv_cells(label, response.body.replace(self.address.encode(), b"ADDRESS"))
        elif "/files/" in request_line:
            print(f"{label}: body = {json.dumps(response.body.decode())}")

    def wait_for_result(self, submission_id: int) -> None:
        submission = self.request_json(
            "staff", f"GET submissions/{submission_id}?wait={TIMEOUT_SECONDS}")
        assert submission["state"] == "done", (
            f"submission {submission_id} is {submission['state']} after {TIMEOUT_SECONDS} s")

    def start_worker(self) -> contextlib.AbstractContextManager[str]:
        return start_process([self.tilejudge, "worker", "--server", f"http://{self.address}",
                              "--jobs", "1", "--language", "python"], token=self.tokens["worker"])


@contextlib.contextmanager
def start_server(tilejudge: str, tokens: dict[str, str]) -> Iterator[Client]:
    """Serves the course on a free loopback port, without a local worker."""
    command = [tilejudge, "serve", "course", "--listen", "127.0.0.1:0", "--workers", "0"]
    with start_process(command, r"(?<=http://)127\.0\.0\.1:\d+(?=\D)") as address:
        yield Client(tilejudge, address, tokens)


def encode_upload(source_path: str, idempotency_key: str,
                  student_id: str = "") -> tuple[bytes, dict[str, str]]:
    """The multipart body and the headers that submit the file at `source_path`."""
    source = Path(source_path)
    parts = [(f'name="file"; filename="{source.name}"', source.read_text())]
    if student_id:
        parts.append(('name="student"', student_id))
    body = "".join(f"--BOUNDARY\r\nContent-Disposition: form-data; {parameters}\r\n\r\n{text}\r\n"
                   for parameters, text in parts) + "--BOUNDARY--\r\n"
    return body.encode(), {"Content-Type": "multipart/form-data; boundary=BOUNDARY",
                           "Idempotency-Key": idempotency_key}


def create_token(tilejudge: str, name: str, role: str, *options: str) -> str:
    return subprocess.run([tilejudge, "token", "course", name, "--role", role, *options],
                          check=True, stdout=subprocess.PIPE, text=True,
                          timeout=TIMEOUT_SECONDS).stdout.strip()


def record_course(tilejudge: str) -> None:
    """Stores submissions 1 to 5 with their results, and submission 6 as a queued job."""
    tokens = {"revoked": create_token(tilejudge, "1", "student")}
    for student_id in STUDENT_IDS:
        tokens[f"student{student_id}"] = create_token(tilejudge, student_id, "student", "--revoke")
    for name, role in ("teacher", "staff"), ("grader", "worker"), ("moodle", "jobe"):
        tokens[role] = create_token(tilejudge, name, role)
    TOKENS_PATH.write_text(json.dumps(tokens, indent=2) + "\n")

    with start_server(tilejudge, tokens) as client:
        client.request_json("staff", "PUT assignments/lab/students/2/extension",
                            {"due": "2998-06-01 12:00", "attempts": 2})
        client.request_json("staff", "PUT assignments/lab/students/2/adjustment",
                            {"change": 12.5, "reason": "Partial credit"})
        client.request_json("staff", "PUT assignments/lab/students/5/adjustment",
                            {"score": 55, "reason": "当面演示"})
        with client.start_worker():
            for user, assignment, upload in (
                    ("student1", "lab", encode_upload("class/ada.py", "late")),
                    ("student1", "lab", encode_upload("class/bob.py", "lower-score")),
                    ("student2", "lab", encode_upload("class/bob.py", "adjusted")),
                    ("staff", "lab", encode_upload("class/ada.py", "by-staff", student_id="3")),
                    ("student1", "exam", encode_upload("class/bob.py", "own-boards"))):
                client.wait_for_result(client.request_json(
                    user, f"POST assignments/{assignment}/submissions", *upload)["id"])
        client.request_json("student4", "POST assignments/lab/submissions",
                            *encode_upload("class/ada.py", "queued"))
        state = client.request_json("staff", "GET submissions/6")["state"]
        assert state == "queued", f"submission 6 is {state}, expected queued"


def observe_routes(client: Client) -> None:
    document = client.request_json("anonymous", "GET openapi.json")
    for path, path_item in document["paths"].items():
        for method in HTTP_METHODS:
            if method in path_item:
                print(f"route: {method.upper()} {path}")
                for role in path_item[method]["x-roles"]:
                    print(f"route: {method.upper()} {path}: role {role}")


def observe_stored_state(client: Client) -> None:
    """Reads the course before anything modifies it."""
    for user in client.tokens:
        client.observe_request(user, "GET me")
    for path in ("assignments/lab/class", "assignments/lab/grades.csv",
                 "assignments/lab/gradebook.csv?column=Lab", "students", "roster.csv",
                 "assignments/lab/gradebook.csv?warnings", "assignments/upcoming", "/metrics"):
        client.observe_request("staff", f"GET {path}")
    status = client.request_json("staff", "GET status")
    del status["workers"]  # whether the stored worker's heartbeat has expired depends on the clock
    print_json_fields("GET status as staff", status)
    for student_id in STUDENT_IDS:
        client.observe_request("staff", f"GET assignments/lab/submissions?student={student_id}")
    for submission_id in range(1, 7):
        client.observe_request("staff", f"GET submissions/{submission_id}")
        client.observe_request("staff", f"GET submissions/{submission_id}/files/1")
    for path in ("assignments", "assignments/lab", "submissions/2",
                 "assignments/lab/submissions?limit=1"):
        client.observe_request("student1", f"GET {path}")
    # The stored Idempotency-Key must return the stored submission's id.
    client.observe_request("student1", "POST assignments/lab/submissions",
                           *encode_upload("class/ada.py", "late"))


def observe_errors(client: Client) -> None:
    for user, request_line in (("anonymous", "GET me"), ("student1", "GET status"),
                               ("student1", "GET submissions/3"), ("staff", "DELETE status"),
                               ("student1", "GET assignments/upcoming")):
        client.observe_request(user, request_line)
    client.observe_request("student1", "POST assignments/closed/submissions",
                           *encode_upload("class/ada.py", "closed"))


def observe_grading(client: Client) -> None:
    """Grades the queued job and new submissions on a worker that uses the stored token."""
    with client.start_worker():
        client.wait_for_result(6)
        for path in "submissions/6", "assignments/lab/grades.csv", "status":
            client.observe_request("staff", f"GET {path}", phase="graded: ",
                                   unstable_keys=MEASURED_KEYS)
        submit = subprocess.run(
            [client.tilejudge, "submit", "exam", "class/bob.py", "--json",
             "--server", f"http://{client.address}"],
            env={**os.environ, "TILEJUDGE_TOKEN": client.tokens["student2"]},
            stdout=subprocess.PIPE, timeout=TIMEOUT_SECONDS)
        print(f"submit: exit {submit.returncode}")
        print_json_fields("submit", json.loads(submit.stdout), MEASURED_KEYS)
        run_spec = {"language_id": "tilejudge", "sourcefilename": "bob.py",
                    "sourcecode": Path("class/bob.py").read_text(),
                    "parameters": {"assignment": "lab"}}
        client.observe_request("jobe", "POST /jobe/index.php/restapi/runs", {"run_spec": run_spec},
                               unstable_keys=re.compile("stdout|run_id"))
    languages = client.request_json("jobe", "GET /jobe/index.php/restapi/languages")
    print(f"jobe languages: {[name for name, _ in languages]}")


def observe_modifications(client: Client) -> None:
    student_path = "assignments/lab/students/2"
    for request_line, body in (
            (f"DELETE {student_path}/adjustment", None),
            (f"DELETE {student_path}/extension", None),
            (f"PUT {student_path}/extension", {"due": "2998-07-01", "attempts": 1}),
            (f"PUT {student_path}/adjustment", {"score": 70, "reason": "Appeal"}),
            ("POST assignments/lab/regrade", None),
            ("POST students/1/link", None),
            ("POST links.csv", None)):
        client.observe_request("staff", request_line, body)


def observe_browser_session(client: Client) -> None:
    for path in "/", "/healthz":
        client.observe_request("anonymous", f"GET {path}")
    response = client.send_request("anonymous", f"GET /signin?token={client.tokens['student1']}")
    print(f"GET /signin: status {response.status}")
    headers = {"Cookie": response.headers.get("Set-Cookie", "").split(";")[0],
               "Origin": f"http://{client.address}"}
    for request_line in "GET me", "POST signout":
        client.observe_request("anonymous", request_line, headers=headers, phase="session: ")


def observe_course(tilejudge: str) -> None:
    with start_server(tilejudge, json.loads(TOKENS_PATH.read_text())) as client:
        observe_routes(client)
        observe_stored_state(client)
        observe_errors(client)
        observe_browser_session(client)
        observe_grading(client)
        observe_modifications(client)
    print_csv_cells("token --all", subprocess.run(
        [tilejudge, "token", "course", "--all", "--url", "http://127.0.0.1"],
        check=True, stdout=subprocess.PIPE, timeout=TIMEOUT_SECONDS).stdout)


if __name__ == "__main__":
    {"record": record_course, "observe": observe_course}[sys.argv[1]](sys.argv[2])
