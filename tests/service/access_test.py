"""Who may use which route, and how they sign in."""

import csv
import http.client
import io
import re
import socket
import unittest
from pathlib import Path
from urllib.parse import urljoin

from harness import (COURSE, FAST, POSTGRES, ROOT, FakeWorker, Service, encode_form, run_psql,
                     run_tilejudge)
from tap import main

ROLES = {"FOR_ANYONE": ["anyone"], "FOR_USERS": ["student", "staff"], "FOR_STAFF": ["staff"],
         "FOR_WORKERS": ["worker"], "FOR_JOBE": ["jobe"]}
EXAM_COURSE = COURSE + "  - {name: exam, problem: walks, opens: 2999-01-01}\nstaff: [professor]\n"


def parse_routes_source() -> dict[tuple[str, str], list[str]]:
    source = (ROOT / "service/api/routes.c").read_text()
    names: dict[str, str] = {}

    def expand(text: str) -> str:
        return "".join(names[name] if name else literal
                       for literal, name in re.findall(r'"([^"]*)"|(\w+)', text))
    for name, text in re.findall(r"(?m)^#define (\w+) (.*)", source):
        names[name] = expand(text)
    return {(method, expand(path)): ROLES[roles]
            for method, path, roles in re.findall(r'{"(\w+)", +([^,]+), +(FOR_\w+)', source)}


class Access(unittest.TestCase):
    service: Service

    @classmethod
    def setUpClass(cls) -> None:
        cls.service = Service(EXAM_COURSE)
        cls.addClassCleanup(cls.service.close)

    def get_openapi_routes(self) -> dict[tuple[str, str], list[str]]:
        return {(method.upper(), path): operation["x-roles"]
                for path, item in self.service.get("/openapi.json").json["paths"].items()
                for method, operation in item.items() if method != "parameters"}

    def sign_in(self, token: str) -> dict[str, str]:
        reply = self.service.request("GET", f"/signin?token={token}")
        self.assertEqual(reply.status, 303)
        return {"Cookie": "other=1; " + reply.headers["Set-Cookie"].split(";")[0]}

    def test_openapi_describes_exactly_the_table_of_routes(self) -> None:
        self.assertEqual(self.get_openapi_routes(), parse_routes_source())

    def test_every_route_with_every_role_and_with_none(self) -> None:
        service = self.service
        tokens = {"student": service.get_token("s1"), "staff": service.staff, "none": "",
                  "worker": service.get_token("w", "worker"),
                  "jobe": service.get_token("moodle", "jobe"), "unknown": "0" * 64}
        values = {"assignment": "lab", "student": "s3",
                  "submission": str(service.submit(tokens["student"]))}
        routes = self.get_openapi_routes()
        self.assertGreater(len(routes), 30)
        for (method, pattern), roles in routes.items():
            path = re.sub(r"{(\w+)}", lambda found: values.get(found[1], "1"), pattern)
            for role, token in tokens.items() if roles != ["anyone"] else ():
                status = service.request(method, path, token).status
                is_anonymous = role in ("none", "unknown") and roles != ["jobe"]
                with self.subTest(method=method, path=path, role=role, status=status):
                    if role in roles:
                        self.assertTrue(status < 500 and status not in (401, 403, 405))
                    else:
                        self.assertEqual(status, 401 if is_anonymous else 403)

    def test_what_a_student_may_not_see_is_as_if_it_did_not_exist(self) -> None:
        service, token = self.service, self.service.get_token("s2")
        other = service.submit(service.get_token("s1"))
        staff_submission = service.submit(service.staff)
        early = service.submit(service.staff, assignment="exam", student="s2")
        not_found = service.get("/submissions/999999", token)
        self.assertEqual(not_found.status, 404)
        for path in (f"/submissions/{other}", f"/submissions/{other}/files/1",
                     f"/submissions/{other}?wait=60", f"/submissions/{staff_submission}",
                     f"/submissions/{early}", "/assignments/exam", "/assignments/exam/submissions"):
            self.assertEqual(service.get(path, token).body, not_found.body, path)
            self.assertEqual(service.get(path.split("?")[0], service.staff).status, 200)
        self.assertEqual(service.upload(token, assignment="exam").body, not_found.body)
        self.assertNotIn(b"exam", service.get("/assignments", token).body)
        self.assertIn(b"exam", service.get("/assignments", service.staff).body)

    def test_a_student_cannot_act_as_another(self) -> None:
        service, token = self.service, self.service.get_token("s2")
        for path in ("/assignments", "/assignments/lab", "/assignments/lab/submissions"):
            self.assertEqual(service.get(path + "?student=s1", token).status, 403)
        self.assertEqual(service.upload(token, student="s1").status, 403)
        first = service.upload(service.get_token("s1"), key="same").json["id"]
        self.assertNotEqual(service.upload(token, key="same").json["id"], first)

    def test_a_link_becomes_a_cookie_until_sign_out(self) -> None:
        service, token = self.service, self.service.get_token("s1")
        header = service.request("GET", f"/signin?token={token}").headers["Set-Cookie"]
        self.assertIn("; HttpOnly; SameSite=Lax", header)
        self.assertNotIn(token, header)
        cookie = self.sign_in(token)
        self.assertEqual(service.call_api("GET", "/me", headers=cookie).json["name"],
                         "Ada Lovelace")
        self.assertEqual(service.get("/me", cookie["Cookie"][-64:]).status, 401)
        url = service.url
        self.assertEqual(service.request("POST", "/api/v1/signout", url=url,
                                         headers={**cookie, "Origin": url}).status, 204)
        self.assertEqual(service.call_api("GET", "/me", headers=cookie).status, 401)
        for invalid in ("", "0" * 64, service.get_token("w", "worker")):
            self.assertEqual(service.request("GET", f"/signin?token={invalid}").status, 401)

    def test_a_link_never_replaces_another_persons_session(self) -> None:
        service = self.service
        cookie = self.sign_in(service.get_token("s1"))
        for token, status in ((service.get_token("s2"), 409), (
                service.get_token("s1", "staff"), 409), (service.get_token("s1"), 303)):
            for content_type in ("text/html", "image/*"):
                reply = service.request("GET", f"/signin?token={token}",
                                        headers={**cookie, "Accept": content_type})
                self.assertEqual((reply.status, "Set-Cookie" in reply.headers),
                                 (status, status == 303))

    def test_a_cookie_changes_nothing_from_another_origin(self) -> None:
        service, url = self.service, self.service.url
        body, headers = encode_form({"a.c": ""})
        headers.update(self.sign_in(service.get_token("s3")))
        for origin, status in ((url, 202), ("http://other.example", 403), (url + "0", 403),
                               ("null", 403), ("", 403)):
            request_headers = {**headers, "Origin": origin} if origin else headers
            self.assertEqual(service.request("POST", "/api/v1/assignments/lab/submissions",
                                             body=body, headers=request_headers, url=url).status,
                             status)

    def test_tokens_are_neither_stored_nor_logged(self) -> None:
        service, token = self.service, self.service.get_token("s1")
        session = self.sign_in(token)["Cookie"][-64:]
        stored = run_psql(service.database,
                          "SELECT * FROM tokens").encode() if POSTGRES else b"".join(
                              path.read_bytes() for path in service.course.glob("course.db*"))
        self.assertIn(b"student", stored)
        for secret in (token, session):
            for text in (stored, *(server.log.encode() for server in service.servers)):
                self.assertNotIn(secret.encode(), text)
                self.assertNotIn(bytes.fromhex(secret), text)
        for path in service.course.glob("course.db*"):
            self.assertEqual(path.stat().st_mode & 0o077, 0)

    def test_sources_are_served_as_text(self) -> None:
        service, token = self.service, self.service.get_token("s1")
        submission = service.submit(token, "<script>李</script>", name="../../x.html")
        reply = service.get(f"/submissions/{submission}/files/1", token)
        self.assertEqual((reply.body.decode(), reply.headers["Content-Type"]),
                         ("<script>李</script>", "text/plain; charset=utf-8"))
        self.assertEqual(reply.headers["X-Content-Type-Options"], "nosniff")
        self.assertIn("default-src 'none'", reply.headers["Content-Security-Policy"])
        self.assertEqual(service.get(f"/submissions/{submission}", token).json["files"][0]["name"],
                         "x.html")
        self.assertEqual(service.get(f"/submissions/{submission}/files/2", token).status, 404)

    def test_a_statement_comes_as_safe_html_with_its_samples(self) -> None:
        lab = self.service.get("/assignments/lab", self.service.get_token("s1")).json
        self.assertIn("&lt;b&gt;the", lab["statements"][0]["html"])
        self.assertEqual(lab["samples"], [{"input": "1 2 3 4 5 6 7 0 8\n", "answer": "1\n"}])


class Links(unittest.TestCase):
    def test_new_links_and_revoking_old_ones(self) -> None:
        with Service() as service:
            def parse_links(table: str) -> dict[str, str]:
                return {row["student_id"]: row["link"]
                        for row in csv.DictReader(io.StringIO(table.lstrip("\ufeff")))}
            old = service.get_token("s1")
            cookie = service.request("GET", f"/signin?token={old}").headers["Set-Cookie"]
            links = parse_links(run_tilejudge("token", service.course, "--all", "--database",
                                              service.database, "--url",
                                              "https://judge.example/").stdout)
            self.assertRegex(links["s2"], r"^https://judge.example/signin\?token=\w{64}$")
            self.assertEqual(service.get("/me", links["s2"][-64:]).json["name"], "李雷")
            self.assertEqual(service.get("/me", old).status, 200)

            new = service.call_api("POST", "/students/s1/link?revoke=true",
                                   service.staff).json["token"]
            self.assertEqual([service.get("/me", token).status for token in
                              (old, links["s1"][-64:], new, links["s2"][-64:])],
                             [401, 401, 200, 200])
            self.assertEqual(service.call_api("GET", "/me", headers={"Cookie": cookie}).status, 401)
            table = service.call_api("POST", "/links.csv?revoke=true", service.staff).body.decode()
            self.assertEqual(list(parse_links(table)), ["s1", "s2", "s3"])
            self.assertEqual(service.get("/me", new).status, 401)
            self.assertIn("no student has the id 's9'",
                          run_tilejudge("token", service.course, "s9").stderr)

    def test_without_a_roster_a_token_makes_a_student(self) -> None:
        with Service(COURSE.replace("roster: roster.csv\n", "")) as service:
            service.submit(service.get_token("a/b c"))
            service.submit(service.staff)
            worker = FakeWorker(service)
            worker.finish(worker.claim())
            self.assertEqual(
                service.call_api("PUT", "/assignments/lab/students/a%2Fb%20c/adjustment",
                                 service.staff, {"change": -1, "reason": "r"}).status, 200)
            rows = service.get("/assignments/lab/class", service.staff).json["students"]
            self.assertEqual([(row["name"], row["score"]) for row in rows], [("a/b c", 99)])
            self.assertEqual(service.get("/assignments/lab/gradebook.csv", service.staff).status,
                             409)


class Proxy(unittest.TestCase):
    def test_beneath_a_path_and_behind_tls(self) -> None:
        public = "https://judge.example/search"
        with Service(options=("--url", public)) as service:
            location = service.upload(service.get_token("s1")).headers["Location"]
            self.assertEqual(urljoin(f"{public}/api/v1/assignments/lab/submissions", location),
                             f"{public}/api/v1/submissions/1")
            for scheme, status in (("https", 202), ("http", 403)):
                headers = {"Host": "judge.example", "Origin": f"{scheme}://judge.example"}
                self.assertEqual(service.call_api("POST", "/assignments/lab/regrade", service.staff,
                                                  headers=headers).status, status)

    def test_the_user_header_is_believed_only_from_the_named_address(self) -> None:
        with Service(EXAM_COURSE, servers=0) as service:
            def get_role(url: str, user: str) -> object:
                reply = service.request("GET", "/api/v1/me", headers={"X-User": user}, url=url)
                return reply.json["role"] if reply.status == 200 else reply.status
            trusting, other = (
                service.start_server("--user-header", "X-User", "--trusted-proxy", peer).url
                for peer in ("127.0.0.1", "127.0.0.2"))
            self.assertEqual([get_role(trusting, user) for user in ("s1", "professor", "stranger")],
                             ["student", "staff", 403])
            self.assertEqual([get_role(other, "s1"), get_role(service.start_server().url, "s1")],
                             [401, 401])
            without_origin = service.request("POST", "/api/v1/assignments/lab/regrade",
                                             url=trusting, headers={"X-User": "professor"})
            self.assertEqual(without_origin.status, 403)
            self.assertIn("goes with --trusted-proxy",
                          run_tilejudge("serve", service.course, "--user-header", "X-User").stderr)

    def test_a_unix_socket_serves_the_proxy_and_a_worker(self) -> None:
        with Service(servers=0) as service:
            path = Path(service.directory / "socket")
            server = service.start_server("--listen", f"unix:{path}", "--user-header", "X-User",
                                          "--url", "https://judge.example", "--workers", "1",
                                          "--language", "c", program=FAST)
            self.assertEqual(path.stat().st_mode & 0o777, 0o660)
            connection = http.client.HTTPConnection("localhost")
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.connect(str(path))
            connection.request("GET", "/api/v1/me", headers={"X-User": "s1"})
            self.assertIn(b"Ada", connection.getresponse().read())
            connection.request("GET", server.wait_for(r"https://judge.example(/signin\S+)")[1])
            self.assertIn("; Secure", connection.getresponse().headers["Set-Cookie"])
            connection.close()
            (service.directory / "a.c").write_text("int main() {}")
            self.assertEqual(run_tilejudge("submit", "lab", service.directory / "a.c", "--server",
                                           server.url, token=service.get_token("s1")).returncode, 1)


if __name__ == "__main__":
    main()
