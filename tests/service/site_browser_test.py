"""The service's pages in Chromium, with a real server and worker, beneath a proxy's path."""

import base64
import csv
import http.client
import http.server
import io
import threading
from urllib.parse import urlsplit

from chromium import END, BrowserTest, wait_until
from harness import CORRECT, PARTIAL, PROBLEM, FakeWorker, Service
from tap import main

PREFIX = "/courses/search"
MARKUP = "<img src=x onerror=alert(1)>"
ROSTER = f"name,id\nAda Lovelace,s1\n李雷,s2\n{MARKUP},a/b #3\n"
COURSE = """format: 1
title: Search
roster: roster.csv
time_zone: UTC
assignments:
  - {name: lab, problem: walks, due: 2999-03-15 23:59, attempts: 20}
  - {name: old, title: Warm-up, problem: walks, due: 2001-01-01}
  - {name: exam, title: The exam, problem: walks, opens: 2999-01-01}
"""
WITH_PATHS = PROBLEM.replace('"{count}"', '"{path}"')
ONE_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==")


class Proxy(http.server.ThreadingHTTPServer):
    """A reverse proxy that forwards only the paths under PREFIX."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), ProxyHandler)
        self.target = ""
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.failing_method = ""  # its requests are forwarded, but get status 502
        threading.Thread(target=self.serve_forever).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class ProxyHandler(http.server.BaseHTTPRequestHandler):
    server: Proxy

    def forward(self) -> None:
        if not self.path.startswith(PREFIX + "/"):
            return self.send_error(404)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        connection = http.client.HTTPConnection(self.server.target)
        try:
            connection.request(self.command, self.path[len(PREFIX):], body, dict(self.headers))
            reply = connection.getresponse()
            if self.command == self.server.failing_method:
                return self.send_error(502)
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.read())
        except ConnectionError:  # the browser has left, or the service has stopped
            pass
        finally:
            connection.close()

    do_GET = do_POST = do_PUT = do_DELETE = forward

    def log_message(self, format: str, *arguments: object) -> None:
        pass


class ServicePagesTest(BrowserTest):
    def start_service(self, problem: str = PROBLEM) -> None:
        self.proxy = Proxy()
        self.addCleanup(self.proxy.close)
        self.service = Service(COURSE, ("--url", self.proxy.url), ROSTER, problem, servers=0)
        self.addCleanup(self.service.close)
        (self.service.course / "walks/board.png").write_bytes(ONE_PIXEL)
        (self.service.course / "walks/statement.zh.md").write_text("# 短路\n\n数一数![图](board.png)\n")
        self.proxy.target = urlsplit(self.service.start_server().url).netloc
        self.addCleanup(self.browser.send_command, "url", url="about:blank")
        self.browser.send_cdp("Network.clearBrowserCookies", {})

    def tearDown(self) -> None:
        """Ignores the HTTP error statuses that the tests provoke, which the browser also logs."""
        http_error = "Failed to load resource: the server responded"
        errors = [text for text in self.browser.read_errors() if http_error not in text]
        self.assertEqual(errors, [])

    def wait_for_text(self, selector: str, text: str) -> None:
        try:
            wait_until(lambda: any(text in actual for actual in self.browser.get_texts(selector)))
        except TimeoutError:
            self.fail(f"no {text!r} in {selector}: {self.browser.get_texts('main, dialog')}")

    def navigate(self, path: str, heading: str) -> None:
        self.browser.send_command("url", url=f"{self.proxy.url}/{path}")
        self.wait_for_text("h1", heading)

    def sign_in(self, token: str) -> None:
        self.navigate(f"signin?token={token}", "Assignments")

    def choose_file(self, name: str, source: str) -> None:
        (self.directory / name).write_text(source)
        self.browser.press("input[type=file]", str(self.directory / name))

    def paste(self, source: str) -> None:
        self.browser.click("form .choices :nth-child(2)")
        self.browser.click("option[value='.c']")
        self.browser.press("textarea", source)

    def download(self, button: str, name: str) -> list[dict[str, str]]:
        behaviour = {"behavior": "allow", "downloadPath": str(self.directory)}
        self.browser.send_cdp("Page.setDownloadBehavior", behaviour)
        self.browser.click(button)
        path = self.directory / name
        wait_until(lambda: path.exists() and path.stat().st_size)
        return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))

    def assert_fits_a_phone(self) -> None:
        self.browser.resize(360, 700)
        widths = "[document.documentElement.scrollWidth, document.documentElement.clientWidth]"
        self.assertEqual(*self.browser.evaluate(widths))
        self.browser.resize(1280, 1000)

    def test_signing_in_and_out(self) -> None:
        self.start_service()
        browser, token = self.browser, self.service.get_token("s1")
        self.navigate(f"signin?token={token[:-9]}", "This link does not work")
        self.assertEqual(browser.evaluate("location.href"), self.proxy.url + "/")
        self.assert_fits_a_phone()

        self.sign_in(token)
        self.assertEqual(browser.get_texts(".account bdi"), ["Ada Lovelace"])
        self.assertEqual(browser.get_texts(".assignment h2"), ["Short walks", "Warm-up"])
        self.assertEqual(browser.evaluate("[location.href, document.cookie]"),
                         [self.proxy.url + "/", ""])
        self.assert_fits_a_phone()
        self.navigate("#/assignments/exam", "Not found")
        self.navigate("#/status", "This cannot be shown")
        browser.click(".sign-out")
        self.wait_for_text("h1", "Sign in")

        self.navigate("#/assignments/old", "Sign in")
        browser.press("input", "wrong")
        browser.click("form .primary")
        self.wait_for_text("[role=alert]", "This link does not work")
        browser.send_command(f"{browser.find_element('input')}/clear")
        browser.press("input", f" {self.proxy.url}/signin?token={self.service.get_token('s2')} ")
        browser.click("form .primary")
        self.wait_for_text(".work", "This assignment is closed.")
        self.assertEqual(browser.get_texts(".account bdi"), ["李雷"])

    def test_another_persons_link_asks_before_it_switches(self) -> None:
        self.start_service()
        self.sign_in(self.service.get_token("s1"))
        for button, name in ((".stay", "Ada Lovelace"), ("form .primary", "李雷")):
            self.navigate(f"signin?token={self.service.get_token('s2')}",
                          "Sign in as someone else?")
            self.wait_for_text(".callout", "signed in as Ada Lovelace, but the link is for 李雷")
            self.browser.click(button)
            self.wait_for_text(".account bdi", name)

    def test_a_file_waits_for_a_worker_and_gets_its_verdict_without_a_reload(self) -> None:
        self.start_service(WITH_PATHS)
        browser, service = self.browser, self.service
        service.submit(service.get_token("s2"))
        self.sign_in(service.get_token("s1"))
        browser.evaluate("window.notReloaded = true")
        browser.click(".assignment")
        self.wait_for_text(".work", "No grading machine is available now")
        self.assertEqual(browser.get_texts(".statement p"), ["Count <b>the</b> moves."])
        self.assertEqual(browser.get_texts(".sample pre"), ["1 2 3 4 5 6 7 0 8\n", "r\n"])
        self.assert_fits_a_phone()
        browser.click("form .primary")
        self.wait_for_text("[role=alert]", "Choose a file first.")

        source = f'#include <stdio.h>\nint main(void) {{ puts("u"); }} // {MARKUP}\n'
        self.choose_file("walk.c", source)
        browser.click("form .primary")
        self.wait_for_text(".progress", "No grading machine can run this now")
        worker = FakeWorker(service)
        service.call_api("POST", "/workers/heartbeat", worker.token, worker.request_body)
        self.wait_for_text(".progress", "Number 2 in the queue")
        service.start_worker()
        self.wait_for_text(".outcome", "Wrong answer")
        self.assertTrue(browser.evaluate("window.notReloaded"))
        browser.press(".player .control.play", END)
        self.wait_for_text(".player .status", "The path ends with 2 tiles out of place.")
        self.wait_for_text(".source", source)
        self.assertEqual(browser.evaluate("document.images.length"), 0)
        self.assert_fits_a_phone()

    def test_pasted_code_costs_one_attempt_and_the_history_shows_what_counts(self) -> None:
        self.start_service()
        browser, service = self.browser, self.service
        service.start_worker()
        service.submit(service.get_token("s1"), CORRECT)
        self.sign_in(service.get_token("s1"))
        self.navigate("#/assignments/lab", "Short walks")
        self.wait_for_text(".outcome .points", "100 / 100")
        self.paste(PARTIAL)
        browser.send_command("refresh")
        self.wait_for_text("h1", "Short walks")
        self.proxy.failing_method = "POST"
        browser.click("form .primary")
        self.wait_for_text("[role=alert]", "error 502")
        self.proxy.failing_method = ""
        browser.click("form .primary")
        self.wait_for_text("h1", "Submission 2")
        self.wait_for_text(".outcome .points", "40 / 100")
        self.wait_for_text(".note", 'the hidden group "secret"')

        self.wait_for_text(".edit", "Edit")
        browser.click(".edit")
        self.wait_for_text(".work", "18 attempts left")
        self.assertEqual(browser.evaluate("document.querySelector('textarea').value"), PARTIAL)
        self.assertEqual(browser.get_texts(".history .labels"), ["Wrong answer", "AcceptedCounts"])

    def test_the_statement_follows_the_language_and_shows_its_image(self) -> None:
        self.start_service()
        self.sign_in(self.service.get_token("s1"))
        self.navigate("#/assignments/lab", "Short walks")
        self.browser.click(".locales [lang=zh]")
        self.wait_for_text(".statement", "数一数")
        wait_until(lambda: self.browser.evaluate("document.images[0].naturalWidth") == 1)

    def test_the_page_is_cached_and_may_not_be_framed(self) -> None:
        self.start_service()
        first = self.service.request("GET", "/")
        self.assertEqual(first.headers["Content-Security-Policy"], "frame-ancestors 'none'")
        for tag, status in ((first.headers["ETag"], 304), ('"another"', 200)):
            reply = self.service.request("GET", "/", headers={"If-None-Match": tag})
            self.assertEqual(reply.status, status)

    def test_a_long_history_keeps_the_one_that_counts_in_sight(self) -> None:
        self.start_service()
        token, worker = self.service.get_token("s1"), FakeWorker(self.service)
        for score in [90] + [10] * 12:
            self.service.submit(token)
            worker.finish(worker.claim(), score)
        self.sign_in(token)
        self.navigate("#/assignments/lab", "Short walks")
        self.assertEqual(self.browser.get_texts(".history .number"), ["10"] * 10 + ["90"])
        self.browser.click(".history .link")
        wait_until(lambda: self.browser.get_texts(".history .number") == ["10"] * 12 + ["90"])

    def test_a_dropped_file_and_an_outage_while_it_waits(self) -> None:
        self.start_service()
        worker = FakeWorker(self.service)
        self.sign_in(self.service.get_token("s1"))
        self.navigate("#/assignments/lab", "Short walks")
        self.browser.evaluate("""(() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["int x;"], "dropped.c"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        })()""")
        self.browser.click("form .primary")
        self.wait_for_text(".source-file", "dropped.c")
        self.proxy.failing_method = "GET"
        worker.finish(worker.claim())
        self.wait_for_text(".offline", "The connection is lost")
        self.proxy.failing_method = ""
        self.wait_for_text(".outcome", "Accepted")
        self.assertEqual(self.browser.get_texts(".offline"), [])

    def test_the_class_page_is_live_and_gives_the_gradebook(self) -> None:
        self.start_service()
        browser, service, worker = self.browser, self.service, FakeWorker(self.service)
        self.sign_in(service.staff)
        self.wait_for_text(".callout", "No worker is able to grade")
        browser.click(".assignment")
        self.wait_for_text(".students", MARKUP)
        browser.press("input[type=search]", "ada")
        service.submit(service.get_token("s1"))
        self.wait_for_text(".students tbody tr", "In the queue")
        worker.finish(worker.claim(), 40)
        self.wait_for_text(".students .total", "40")
        self.assertEqual(browser.evaluate("document.activeElement.value"), "ada")
        self.assert_fits_a_phone()

        browser.click(".regrade")
        browser.click("dialog .primary")
        self.wait_for_text("dialog", "1 submission was queued.")
        browser.click("dialog .choice")
        self.wait_for_text(".callout", "in the queue")
        self.wait_for_text(".students .total", "40")
        worker.finish(worker.claim(), 70)
        self.wait_for_text(".students .total", "70")

        browser.click(".grades")
        browser.press("dialog input", "Lab 1")
        rows = self.download("dialog .primary", "lab-gradebook.csv")
        self.assertEqual((rows[0]["id"], rows[0]["Lab 1"]), ("s1", "70"))

        (service.course / "course.yaml").write_text(COURSE + "colour: red\n")
        service.call_api("POST", "/workers/heartbeat", worker.token, worker.request_body)
        self.navigate("#/status", "Queue and workers")
        self.wait_for_text(".rows", "fake")
        self.wait_for_text(".callout", "course.yaml:9")
        self.assert_fits_a_phone()

    def test_staff_extend_adjust_and_make_links(self) -> None:
        self.start_service()
        browser, service = self.browser, self.service
        self.sign_in(service.staff)
        self.navigate("#/students", "Students")
        self.assertEqual(len(self.download_links()), 3)
        browser.click("tbody tr:last-child a")
        self.wait_for_text("h1", MARKUP)
        browser.click(".new-link")
        browser.click("dialog .primary")
        self.wait_for_text("dialog pre", self.proxy.url + "/signin?token=")
        token = browser.get_texts("dialog pre")[0][-64:]
        browser.click("dialog .choice")

        browser.click(".assignment:last-child")
        self.wait_for_text(".outcome", "Closed")
        field = "document.querySelector('[type=datetime-local]')"
        browser.evaluate(f"{field}.value = '2999-01-02T12:00'")
        browser.click("form:has([type=datetime-local]) .primary")
        self.wait_for_text("main", "This includes an extension.")
        due = service.get("/assignments/old", token).json["standing"]["due"]
        self.assertEqual(due, browser.evaluate("new Date('2999-01-02T12:00:59.999').toISOString()"))
        self.assert_fits_a_phone()

        browser.press("[name=points]", "12.5")
        browser.press("[name=reason]", "Shown in person")
        browser.click("form:has([name=points]) .primary")
        self.wait_for_text(".outcome .points", "12.5 / 100")
        browser.click("form:has([name=points]) .withdraw")
        self.wait_for_text(".outcome .points", "– / 100")

        self.choose_file("mailed.c", CORRECT)
        browser.click("form:has([type=file]) .primary")
        self.wait_for_text(".tag", "Sent by staff")
        self.assertEqual(service.get("/submissions/1", token).json["student"], "a/b #3")

    def download_links(self) -> list[dict[str, str]]:
        self.browser.click(".all-links")
        rows = self.download("dialog .primary", "links.csv")
        self.browser.click("dialog .choice")
        return rows


if __name__ == "__main__":
    main()
