"""Malformed, oversized, truncated and slow requests."""

import resource
import select
import socket
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from harness import TIMEOUT_SECONDS, Service, encode_form, wait_until
from tap import main, slow

UPLOAD = "/api/v1/assignments/lab/submissions"
MIB = 1 << 20


class Requests(unittest.TestCase):
    service: Service

    @classmethod
    def setUpClass(cls) -> None:
        cls.service = Service(servers=1)
        cls.addClassCleanup(cls.service.close)

    def connect(self, data: bytes) -> socket.socket:
        address = urlsplit(self.service.url)
        connection = socket.create_connection((address.hostname, address.port or 0),
                                              TIMEOUT_SECONDS)
        self.addCleanup(connection.close)
        connection.sendall(data)
        return connection

    def start_upload(self, framing: str, student: str = "s1") -> socket.socket:
        token = self.service.get_token(student) if student else "0"
        return self.connect(f"POST {UPLOAD} HTTP/1.1\r\nHost: x\r\n"
                            f"Authorization: Bearer {token}\r\n"
                            "Content-Type: multipart/form-data; boundary=BOUNDARY\r\n"
                            f"{framing}\r\n\r\n".encode())

    def read_status(self, connection: socket.socket) -> int:
        """0 if the server closes without a reply."""
        try:
            line = connection.recv(4096)
        except ConnectionResetError:
            return 0
        return int(line.split()[1]) if line else 0

    def post_form(self, body: bytes,
                  content_type: str = "multipart/form-data; boundary=BOUNDARY") -> int:
        return self.service.request("POST", UPLOAD, self.service.get_token("s1"), body,
                                    {"Content-Type": content_type}).status

    def count_submissions(self) -> str:
        return self.service.run_sql("SELECT count(*) FROM submissions")

    def test_forms_as_clients_write_them(self) -> None:
        body = encode_form({"a.c": "int x;\r\n--BOUND\0", "empty.h": "", "目录/b%22.h": "\r\n"})[0]
        for content_type, start in (("multipart/form-data; boundary=BOUNDARY; charset=utf-8", b""),
                                    ('Multipart/Form-Data; charset="a;b"; Boundary="BOUNDARY"',
                                     b"hi\r\n")):
            reply = self.service.request("POST", UPLOAD, self.service.get_token("s1"), start + body,
                                         {"Content-Type": content_type})
            path = f"/submissions/{reply.json['id']}"
            files = self.service.get(path, self.service.staff).json["files"]
            self.assertEqual([(file["name"], file["size"]) for file in files],
                             [("a.c", 16), ("empty.h", 0), ('目录/b".h', 2)])
            self.assertEqual(self.service.get(path + "/files/1?raw", self.service.staff).body,
                             b"int x;\r\n--BOUND\0")
        chunked = self.start_upload("Transfer-Encoding: chunked")
        chunked.sendall(b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body))
        self.assertEqual(self.read_status(chunked), 202)

    def test_a_malformed_or_cut_off_form_stores_nothing(self) -> None:
        before, body = self.count_submissions(), encode_form({"a.c": "int x;"})[0]
        for length in range(0, len(body) - 2, 3):
            self.assertEqual(self.post_form(body[:length]), 400, length)
        for invalid in (encode_form({})[0], encode_form({"": "x"})[0],
                        encode_form({"a.zip": "x"})[0], body.replace(b'"file"', b'"files"'),
                        body.replace(b"a.c", b"a\0.c"), body[:-14] + body):
            self.assertEqual(self.post_form(invalid), 400, invalid)
        for content_type in ("text/plain", "multipart/form-data",
                             "multipart/form-data; boundary=OTHER"):
            self.assertEqual(self.post_form(body, content_type), 400)
        truncated = self.start_upload(f"Content-Length: {len(body) + 1}")
        truncated.sendall(body)
        truncated.shutdown(socket.SHUT_WR)
        self.assertNotEqual(self.read_status(truncated), 202)
        self.assertEqual(self.count_submissions(), before)

    def test_a_submission_may_reach_its_limits_but_not_pass_them(self) -> None:
        for files, status in (({"a.c": "x" * 4 * MIB}, 202), ({"a.c": "x" * (4 * MIB + 1)}, 413),
                              ({"a.c": "x" * 12 * MIB}, 413),
                              ({f"{i}.c": "" for i in range(256)}, 202),
                              ({f"{i}.c": "" for i in range(257)}, 413)):
            self.assertEqual(self.post_form(encode_form(files)[0]), status)

    def test_past_a_students_quota_only_small_submissions_are_taken(self) -> None:
        with Service(servers=1) as service:
            token, large = service.get_token("s1"), "x" * (64 * 1024 + 1)
            service.submit(token, "x")
            service.run_sql(f"UPDATE terms SET bytes_used = {128 * MIB - 1}")
            self.assertEqual([service.upload(token, source).status
                              for source in (large, large, large[1:])], [202, 413, 202])

    def test_a_refusal_comes_before_the_body(self) -> None:
        for framing, student, status in (("Content-Length: 99999999999", "s1", 413),
                                         ("Content-Length: 9999999\r\nExpect: 100-continue",
                                          "s1", 413),
                                         ("Content-Length: 1000", "", 401),
                                         ("Content-Length: -1", "s1", 400)):
            self.assertEqual(self.read_status(self.start_upload(framing, student)), status, framing)

    def test_a_chunked_body_is_cut_off_at_the_limit(self) -> None:
        connection = self.start_upload("Transfer-Encoding: chunked")
        connection.sendall((b"100000\r\n" + b"x" * MIB + b"\r\n") * 5)
        self.assertEqual(self.read_status(connection), 413)

    def test_bad_addresses_and_methods(self) -> None:
        service = self.service
        for path, status in (("/assignments/lab%00x", 400), ("/assignments/%zz", 400),
                             ("/assignments/%ff", 400), ("/assignments%2Flab", 404),
                             ("/assignments/../me", 404), ("/submissions/-1", 404),
                             ("/submissions/99999999999999999999", 404), ("/me?wait=soon", 400),
                             ("/assignments/lab/submissions?limit=1001", 400)):
            self.assertEqual(service.get(path, service.staff).status, status, path)
        reply = service.call_api("DELETE", "/assignments/lab/submissions", service.staff)
        self.assertEqual((reply.status, reply.headers["Allow"]), (405, "GET, POST"))
        self.assertEqual(service.request("HEAD", "/healthz").status, 200)
        for size, status in ((8000, 200), (20000, 431)):
            self.assertEqual(self.read_status(self.connect(
                b"GET /healthz HTTP/1.1\r\nHost: x\r\nX: " + b"x" * size + b"\r\n\r\n")), status)
        self.assertIn(self.read_status(self.connect(b"\0\xff nonsense\r\n\r\n")), (0, 400))

    @slow
    def test_slow_clients_are_dropped_while_others_are_served(self) -> None:
        slow_clients = {self.connect(b"GET /healthz HTTP/1.1\r\nX: "): 0,
                        self.start_upload("Content-Length: 100000"): 408}
        silent = self.connect(b"")
        deadline = time.monotonic() + 40
        while slow_clients and time.monotonic() < deadline:
            self.assertEqual(self.service.request("GET", "/healthz").status, 200)
            for ended in select.select(list(slow_clients), [], [], 1)[0]:
                self.assertEqual(self.read_status(ended), slow_clients.pop(ended))
            for connection in slow_clients:
                connection.send(b"x")
        self.assertEqual(slow_clients, {})
        self.assertEqual(self.read_status(silent), 0)

    def test_downloads_that_are_never_read_are_limited(self) -> None:
        with Service(servers=1) as service:
            token = service.get_token("s1")
            number = service.submit(service.staff, "x" * 4 * MIB, student="s1")
            statuses = []
            for _ in range(9):
                connection = self.connect_slow_reader(
                    service, f"GET /api/v1/submissions/{number}/files/1 HTTP/1.1\r\nHost: x\r\n"
                             f"Authorization: Bearer {token}\r\n\r\n".encode())
                statuses.append((self.read_status(connection), connection))
            for _, connection in statuses:
                connection.close()
            self.assertEqual([status for status, _ in statuses], [200] * 4 + [429] * 5)

    def connect_slow_reader(self, service: Service, data: bytes) -> socket.socket:
        connection = socket.socket()
        self.addCleanup(connection.close)
        connection.settimeout(TIMEOUT_SECONDS)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        connection.connect(("127.0.0.1", urlsplit(service.url).port))
        connection.sendall(data)
        return connection

    @slow
    def test_pages_that_are_never_read_share_one_copy(self) -> None:
        with Service(servers=1) as service:
            def get_resident_bytes() -> int:
                pages = Path(f"/proc/{service.servers[0].popen.pid}/statm").read_text().split()[1]
                return int(pages) * resource.getpagesize()
            size, before = len(service.request("GET", "/").body), get_resident_bytes()
            readers = [self.connect_slow_reader(service, b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
                       for _ in range(200)]
            self.assertEqual({self.read_status(reader) for reader in readers}, {200})
            self.assertLess(get_resident_bytes() - before, len(readers) * size / 2)
            for reader in readers:
                reader.close()

    def test_unused_connections_are_evicted_for_new_ones(self) -> None:
        with Service(servers=0) as service:
            service.start_server(wrapper=("prlimit", "--nofile=400"))  # 200 connections
            body, headers = encode_form({"a.c": ""})
            head = (f"POST {UPLOAD} HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n"
                    f"Authorization: Bearer {service.get_token('s1')}\r\n"
                    f"Content-Type: {headers['Content-Type']}\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n")
            upload = self.connect_slow_reader(service, head.encode())
            self.assertEqual(self.read_status(upload), 100)
            for _ in range(300):
                self.connect_slow_reader(service, b"")
            self.assertEqual(service.request("GET", "/healthz").status, 200)
            # Had the request waited for the others to time out, the upload would have too.
            upload.sendall(body)
            self.assertEqual(self.read_status(upload), 202)

    def test_one_students_open_requests_are_limited_and_freed(self) -> None:
        service, token = self.service, self.service.get_token("s3")
        wait = (f"GET /api/v1/submissions/{service.submit(token)}?wait=60 HTTP/1.1\r\nHost: x\r\n"
                f"Authorization: Bearer {token}\r\n\r\n").encode()
        waits = [self.connect(wait) for _ in range(101)]
        self.assertEqual(self.read_status(select.select(waits, [], [], TIMEOUT_SECONDS)[0][0]), 429)
        self.assertEqual([service.get("/me", service.get_token(student)).status
                          for student in ("s3", "s2")], [429, 200])
        for connection in waits:
            connection.close()
        wait_until(lambda: service.get("/me", token).status == 200, "the waits to be dropped")
        uploads = [self.start_upload(f"Content-Length: {4 * MIB}", "s2") for _ in range(5)]
        self.assertEqual(self.read_status(select.select(uploads, [], [], TIMEOUT_SECONDS)[0][0]),
                         429)


if __name__ == "__main__":
    main()
