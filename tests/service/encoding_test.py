"""A course's `encoding` reaches the roster, the problem loader, the workers and the exports."""

import os
import unittest
from unittest import mock

from harness import CORRECT, COURSE, PROBLEM, SEED, Service, encode_form, run_tilejudge, wait_until
from tap import main

RUSSIAN_COURSE = COURSE.replace("Search", "Поиск") + "encoding: cp1251  # кодировка\n"
# Right only if its string is decoded from cp1251.
SOURCE = "#include <string.h>\n" + CORRECT.replace(
    ", sum);", r', sum + !!strcmp("ия", "\u0438\u044f"));')


def write_legacy_files(service: Service, course: str) -> None:
    for name, text in (("course.yaml", course), ("roster.csv", "name,id\nИванов,s1\n"),
                       ("walks/puzzle.yaml", PROBLEM.replace(SEED, "семя")),
                       ("walks/statement.md", "Найдите путь.\n")):
        (service.course / name).write_text(text, encoding="cp1251")


class Encoding(unittest.TestCase):
    def test_the_course_overrides_each_environment(self) -> None:
        with Service(servers=0) as service, mock.patch.dict(os.environ, TILEJUDGE_ENCODING="gbk"):
            write_legacy_files(service, RUSSIAN_COURSE)
            service.start_server()
            service.start_worker("--encoding", "cp866")
            body, headers = encode_form({"a.c": SOURCE})
            reply = service.call_api("POST", "/assignments/lab/submissions",
                                     service.get_token("s1"), body.decode().encode("cp1251"),
                                     headers)
            self.assertEqual(reply.status, 202, reply.body)
            submission = reply.json["id"]
            result = service.wait(submission)
            self.assertEqual((result["verdict"], result["outdated"]), ("AC", False))
            for path, expected in ((f"/submissions/{submission}/files/1", SOURCE),
                                   ("/assignments/lab", "Найдите путь."),
                                   ("/roster.csv", "Иванов,s1")):
                self.assertIn(expected, service.get(path, service.staff).body.decode())
            gradebook = service.get("/assignments/lab/gradebook.csv", service.staff).body
            self.assertIn("Иванов,s1,100".encode("cp1251"), gradebook)

            write_legacy_files(service, RUSSIAN_COURSE.replace("cp1251", "cp1252"))
            wait_until(lambda: service.wait(submission)["outdated"], "the result to be outdated")

    def test_the_option_reaches_the_service_program(self) -> None:
        with Service(servers=0) as service:
            write_legacy_files(service, COURSE)
            refused = run_tilejudge("token", service.course, "s1")
            self.assertEqual(refused.returncode, 2)
            self.assertRegex(refused.stderr, "roster.csv:2: .*--encoding")
            accepted = run_tilejudge("token", service.course, "s1", "--encoding", "cp1251")
            self.assertEqual(accepted.returncode, 0, accepted.stderr)

    def test_an_unknown_name_is_refused_with_its_line(self) -> None:
        with Service(servers=0) as service:
            for course in (COURSE + "encoding: cp1251\n", RUSSIAN_COURSE):
                write_legacy_files(service, course.replace("cp1251", "klingon"))
                self.assertIn("course.yaml:7: encoding: unknown encoding 'klingon'",
                              run_tilejudge("token", service.course, "s1").stderr)


if __name__ == "__main__":
    main()
