"""Uses the class's page in Chromium as a teacher would, from a file and from a web server."""

import functools
import http.server
import json
import subprocess
import threading
from pathlib import Path

import records
from chromium import BrowserTest, wait_until
from records import EIGHT_PUZZLE, make_failure, make_student
from tap import main

BUILD = Path(__file__).resolve().parents[2] / "build"
SEARCH, HIDE = "input[type=search]", "input[type=checkbox]"
REASONS = (
    "illegal-move not-at-goal not-shortest too-long is-solvable is-unsolvable wrong-count "
    "bad-format no-output extra-output"
).split()


def make_crash() -> records.Json:
    failure = make_failure("", EIGHT_PUZZLE, "Solver by JOSE GARCIA, s123\n", verdict="RE")
    del failure["reason"]
    failure["message"] = "García.py exited with 1."
    failure["evidence"]["errors"] = 'File "jg_99_main.py", line 3\nIndexError'
    return failure


def make_students() -> list[records.Json]:
    adjusted = {"adjustment": {"change": 5, "reason": "extra credit"}, "original_score": 100}
    late = {"late": True, "late_penalty": 10, "original_score": 100, "score": 90}
    return [
        make_student("José García", make_crash(), student_id="s123", matched_by="id",
                     entry="jg_99_main.py"),
        make_student("Søren", structure_hash="same", matched_by="part-of-name") | late,
        make_student("Zoe", structure_hash="same", score=105) | adjusted,
        make_student("Stored earlier", source_hash="Zoe"),
        *[make_student(f"pupil {n}", make_failure(REASONS[n % 10], EIGHT_PUZZLE, "r"), 2)
          for n in range(30)],
    ]


class HistoryTest(BrowserTest):
    """Base class: tests that run both on a file: URL and on an http: URL."""

    url: str

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        lines = "".join(json.dumps(record) + "\n" for record in make_students())
        subprocess.run([BUILD / "render-records", cls.directory], input=lines.encode(), check=True)
        cls.url = (cls.directory / "index.html").as_uri()

    def setUp(self) -> None:
        super().setUp()
        self.browser.send_command("url", url="about:blank")
        self.browser.send_command("url", url=self.url)

    def get_names(self) -> list[str]:
        return self.browser.get_texts("tbody bdi")

    def navigate_back(self) -> None:
        wait_until(lambda: not self.browser.evaluate("document.querySelector('.statistics')"))
        self.browser.send_command("back")
        wait_until(lambda: self.browser.get_texts(".statistics"))

    def test_names_stay_hidden_after_back(self) -> None:
        self.browser.click(HIDE)
        self.browser.evaluate("document.querySelector('tbody a').click()")
        self.navigate_back()
        self.assertTrue(self.browser.evaluate(f"document.querySelector('{HIDE}').checked"))
        self.assertNotIn("Zoe", self.browser.evaluate("document.body.innerText"))

    def test_the_order_and_the_search_outlast_back_and_a_reload(self) -> None:
        self.browser.click("th.name button")
        self.browser.click("th.name button")
        self.browser.press(SEARCH, "accepted")
        expected = ["Zoe", "Stored earlier", "Søren"]
        self.assertEqual(self.get_names(), expected)
        self.browser.click("tbody tr:not([hidden]) a")
        self.navigate_back()
        self.assertEqual(self.get_names(), expected)
        self.browser.send_command("refresh")
        self.assertEqual(self.get_names(), expected)
        self.assertEqual(self.browser.get_texts(".students [role=status]"), ["3 of 34"])


class DiagnosisTest(BrowserTest):
    def test_it_counts_students_and_leads_their_pages(self) -> None:
        command = f"tilejudge stress lab '<b>{'long' * 30}.c'"
        diagnosis = {"kind": "longer-paths", "message": "Too <long>.", "commands": [command]}
        failure = make_failure("not-shortest", EIGHT_PUZZLE, "ruddr")
        diagnosed = [make_student(name, failure, 2, diagnosis=diagnosis) for name in ("Ann", "Bo")]
        lines = "".join(json.dumps(record) + "\n" for record in [*diagnosed, make_student("Cy")])
        subprocess.run([BUILD / "render-records", self.directory], input=lines.encode(), check=True)
        self.browser.open(self.directory / "index.html")
        self.assertIn("Finds paths that are too long2 of 3", self.browser.get_texts(".mistakes li"))

        self.browser.click("tbody a")
        wait_until(lambda: self.browser.get_texts(".diagnosis"))
        self.browser.resize(360, 700)
        self.assertEqual(self.browser.get_texts("h2")[0], "Diagnosis")
        self.assertEqual(self.browser.get_texts(".diagnosis, .command"), ["Too <long>.", command])
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)


class FromFileTest(HistoryTest):
    def test_an_example_hides_its_author_with_the_names(self) -> None:
        def read_example() -> str:
            self.browser.click(".mistakes li:last-child button")
            text = self.browser.get_texts("dialog")[0].lower()
            self.browser.click("dialog .toolbar button")
            wait_until(lambda: not self.browser.evaluate("document.querySelector('dialog')"))
            return text

        self.browser.click(".more-mistakes")
        named = read_example()
        self.browser.click(HIDE)
        unnamed = read_example()
        for part in ["jose", "garcia", "garcía", "s123", "jg_99"]:
            self.assertIn(part, named)
            self.assertNotIn(part, unnamed)
        self.assertIn("solver by ••• •••", unnamed)

    def test_nothing_is_cut_off_without_a_sign(self) -> None:
        table = "document.querySelector('.students .scroll')"
        self.assertTrue(self.browser.evaluate(f"{table}.scrollHeight <= {table}.clientHeight"))
        self.assertTrue(self.browser.evaluate(f"{table}.scrollWidth <= {table}.clientWidth"))
        self.assertEqual(len(self.browser.get_texts(".mistakes li")), 8)
        buttons = self.browser.get_texts(".ranking + button")
        self.assertEqual(buttons, ["Show all 11", "Show all 50"])
        self.browser.click(".more-mistakes")
        self.assertEqual(len(self.browser.get_texts(".mistakes li")), 11)

    def test_a_phone_shows_the_reason(self) -> None:
        self.browser.resize(360, 700)
        self.browser.press(SEARCH, "pupil 20")
        row = "document.querySelector('tbody tr:not([hidden])')"
        self.assertIn("Makes an illegal move", self.browser.evaluate(f"{row}.innerText"))
        self.assertLessEqual(self.browser.evaluate(f"{row}.getBoundingClientRect().right"), 360)

    def test_the_search_ignores_accents_case_and_order(self) -> None:
        searches = {"jose": "José García", "GARCIA, josé": "José García", "soren": "Søren"}
        for query, name in searches.items():
            self.browser.send_command(f"{self.browser.find_element(SEARCH)}/clear")
            self.browser.press(SEARCH, query)
            self.assertEqual(self.get_names(), [name])

    def test_a_row_says_how_its_score_came_about(self) -> None:
        details = [self.browser.get_texts(f"tbody tr:nth-child({n}) .detail") for n in (1, 2, 3)]
        self.assertEqual(details[0], ["matched by id", "jg_99_main.py"])
        self.assertEqual(details[1], ["matched by part of the name", "was 100", "late"])
        self.assertEqual(details[2], ["was 100", "adjusted: extra credit"])
        self.assertEqual(self.browser.get_texts(".histogram div > :first-child")[9:], ["1", "2"])

    def test_renamed_copies_are_grouped(self) -> None:
        self.assertEqual(self.browser.get_texts(".identical a"), ["Søren", "Zoe", "Stored earlier"])
        self.assertIn("differing in names", self.browser.get_texts(".identical summary")[0])

    def test_warnings_lead_the_page_and_hide_with_the_names(self) -> None:
        warnings = [{"code": "made-up", "message": f"Zoe <b>{n}"} for n in range(7)]
        members = json.dumps({"layout": "canvas", "warnings": warnings})[1:-1]
        page = (self.directory / "index.html").read_text()
        page = page.replace("}</script>", f",{members}}}</script>", 1)
        (self.directory / "warned.html").write_text(page)
        self.browser.send_command("url", url=self.url.replace("index.html", "warned.html"))
        self.assertIn("Layout: canvas", self.browser.get_texts(".page-header p")[0])
        self.assertRegex(self.browser.get_texts(".page-header + .warnings h2")[0], "^7 warnings")
        self.browser.click(".warnings summary")
        self.assertEqual(self.browser.get_texts(".warnings li"), [w["message"] for w in warnings])
        self.browser.click(HIDE)
        self.assertNotIn("Zoe", self.browser.evaluate("document.body.innerText"))


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


class FromServerTest(HistoryTest):
    """Over HTTP, Back can restore the page from memory instead of loading it again."""

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        (cls.directory / "favicon.ico").touch()
        handler = functools.partial(QuietHandler, directory=str(cls.directory))
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.url = f"http://127.0.0.1:{server.server_port}/index.html"


if __name__ == "__main__":
    del HistoryTest  # Only its subclasses run.
    main()
