"""A submission and its compiler cannot read the course, the database, the tests or a token.

The sandbox is configured to read the directory that contains them all, and each file is
world-readable, so only the service's --hide options protect them. A file next to them is the
control.
"""

import os
import re
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from harness import FAST, POSTGRES, Service
from tap import main

PASSWORD = "the-database-password"

# Its answer to the sample is wrong, so the evidence shows what it printed.
READER = """#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
extern char **environ;
int main(void) {
    const char *paths[] = {%s};
    char byte;
    printf("read:");
    for (int descriptor = 3; descriptor < 1024; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0) printf("descriptor,");
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        if (read(open(paths[i], O_RDONLY), &byte, 1) > 0)
            printf("%%s,", strrchr(paths[i], '/') + 1);
    for (char **entry = environ; *entry; entry++)
        if (strstr(*entry, "TOKEN") || strstr(*entry, "PASSWORD")) printf("environment,");
    puts("end");
}
"""
EMBEDDER = r"""#include <stdio.h>
__asm__(".data\nfirst: .incbin \"%s\"\nlast:\n.text");
extern char first[], last[];
int main(void) { puts(last - first ? "embedded" : "empty"); }
"""


class Secrets(unittest.TestCase):
    service: Service
    control: Path
    secrets: list[Path]

    @classmethod
    def setUpClass(cls) -> None:
        service = cls.service = Service(servers=0)
        cls.addClassCleanup(service.close)
        directory = service.directory
        if not POSTGRES:
            service.database = str(directory / "outside-the-course.db")
        cls.control = directory / "public"
        cls.control.write_text("anything")
        (directory / "tilejudge").mkdir()
        (directory / "tilejudge/languages.yaml").write_text(
            f"format: 1\nlanguages:\n  c: {{reads: [/usr, {directory}]}}\n")
        directory.chmod(0o755)
        with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(directory), PGPASSWORD=PASSWORD,
                             XDG_CACHE_HOME=str(directory / "cache")):
            server = service.start_server("--workers", "1", "--language", "c", program=FAST)
        service.wait(service.submit(service.staff))  # fills the worker's cache
        for path in directory.rglob("*"):
            path.chmod(0o755)
        cls.secrets = [
            service.course / "course.yaml", service.course / "roster.csv",
            service.course / "walks/puzzle.yaml", *directory.glob("*.db*"),
            next(directory.glob("cache/tilejudge/problems/*/*/puzzle.yaml")),
            next(directory.glob("cache/tilejudge/tests/*")),
            *(Path(f"/proc/{pid}/{name}") for pid in server.list_pids()[:2]
              for name in ("environ", "cmdline"))]

    def grade(self, source: str) -> Any:
        token = self.service.get_token("s1")
        return self.service.wait(self.service.submit(token, source), token)["result"]

    def test_a_program_reads_none(self) -> None:
        paths = ", ".join(f'"{path}"' for path in (self.control, *self.secrets))
        output = self.grade(READER % paths)["tests"][0]["evidence"]["output"]
        self.assertEqual(output.strip(), "read:public,end")

    def test_a_compiler_reads_none(self) -> None:
        def can_embed(path: Path) -> bool:
            result = self.grade(EMBEDDER % path)
            return (result["verdict"] != "CE"
                    and "embedded" in result["tests"][0]["evidence"]["output"])
        self.assertEqual(list(filter(can_embed, (self.control, *self.secrets))), [self.control])

    def test_the_worker_holds_no_password_and_shows_no_token(self) -> None:
        worker = self.service.servers[0].list_pids()[1]
        database = self.service.database if POSTGRES else "--database"
        pattern = f"{PASSWORD}|{re.escape(database)}|TILEJUDGE_TOKEN=\\w"
        for name in ("environ", "cmdline"):
            contents = Path(f"/proc/{worker}/{name}").read_text(errors="replace")
            self.assertEqual(re.findall(pattern, contents), [])


if __name__ == "__main__":
    main()
