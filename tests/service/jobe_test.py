"""The Jobe routes, called as CodeRunner does with the questions that `export` writes."""

import json
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from xml.etree import ElementTree

from harness import (CORRECT, COURSE, FAST, HIDDEN_BOARD, PARTIAL, FakeWorker, Reply, Service,
                     run_tilejudge)
from tap import main

OTHERS = """  - {name: exam, problem: walks, opens: 2999-01-01}
  - {name: past, problem: walks, due: 2001-01-01}
"""
JOBE = "/jobe/index.php/restapi"


def export_question(service: Service, *options: str) -> ElementTree.Element:
    done = run_tilejudge("export", service.course / "walks", "--to", "coderunner", "--server",
                         service.url, "--assignment", "lab", *options)
    return ElementTree.fromstring(done.stdout)[0]


def post_run(service: Service, key: str, question: ElementTree.Element, source: str,
             **changes: str) -> Reply:
    parameters = {**json.loads(question.findtext("sandboxparams", "")), **changes}
    spec = {"language_id": changes.get("language", question.findtext("language")), "input": "",
            "sourcecode": source, "sourcefilename": parameters["sourcefilename"], "file_list": [],
            "parameters": parameters}
    return service.request("POST", f"{JOBE}/runs", body={"run_spec": spec},
                           headers={"X-API-KEY": key})


class Jobe(unittest.TestCase):
    service: Service
    key: str
    question: ElementTree.Element

    @classmethod
    def setUpClass(cls) -> None:
        cls.service = Service(COURSE + OTHERS)
        cls.addClassCleanup(cls.service.close)
        cls.service.start_worker(program=FAST)
        cls.key = cls.service.get_token("moodle", "jobe")
        cls.question = export_question(cls.service)

    def grade(self, source: str, **changes: str) -> Any:
        reply = post_run(self.service, self.key, self.question, source, **changes).json
        self.assertEqual((reply["outcome"], reply["stderr"]), (15, ""))
        result = json.loads(reply["stdout"])
        self.assertEqual(set(result), {"fraction", "epiloguehtml"})
        return result

    def test_the_question_names_a_language_that_the_service_lists(self) -> None:
        listed = self.service.request("GET", f"{JOBE}/languages", headers={"X-API-KEY": self.key})
        self.assertEqual([name for name, _ in listed.json], [self.question.findtext("language")])
        self.assertEqual(self.question.findtext("defaultgrade"), "100")
        self.assertIn("1 2 3 4 5 6 7 0 8", self.question.findtext("questiontext/text", ""))
        self.assertNotIn(HIDDEN_BOARD, ElementTree.tostring(self.question, "unicode"))

    def test_the_fraction_is_the_score_and_hidden_boards_stay_hidden(self) -> None:
        self.assertEqual(self.grade(CORRECT)["fraction"], 1)
        partial = self.grade(PARTIAL, locale="zh")
        self.assertEqual(partial["fraction"], 0.4)
        self.assertIn("答案错误", partial["epiloguehtml"])
        self.assertNotIn(HIDDEN_BOARD, partial["epiloguehtml"])

    def test_a_compile_error_is_a_mark_of_zero_whose_text_is_no_markup(self) -> None:
        result = self.grade("#error <script>alert(1)</script>\n")
        self.assertEqual(result["fraction"], 0)
        self.assertIn("&lt;script&gt;", result["epiloguehtml"])

    def test_only_open_assignments_and_our_language_are_taken(self) -> None:
        for changes in ({"assignment": "exam"}, {"assignment": "past"}, {"assignment": "none"},
                        {"language": "python3"}):
            reply = post_run(self.service, self.key, self.question, CORRECT, **changes)
            self.assertEqual(reply.status, 400, changes)
        self.assertEqual(post_run(self.service, "0" * 64, self.question, CORRECT).status, 403)

    def test_a_judge_error_gives_no_mark(self) -> None:
        with Service() as service, ThreadPoolExecutor() as pool:
            worker = FakeWorker(service)
            reply = pool.submit(post_run, service, service.get_token("moodle", "jobe"),
                                self.question, CORRECT)
            while not reply.done():
                if job := worker.claim(wait=1):
                    worker.post(job, "give-back", fault="no disk")
            self.assertEqual(reply.result().json["outcome"], 21)


if __name__ == "__main__":
    main()
