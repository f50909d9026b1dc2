"""A network that is cut and a disk that is full.

The file runs itself again in network and mount namespaces of its own, so the machine's own
interfaces and mounts are never touched, and nothing outlasts the tests.
"""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from faults import check_stale_worker, check_one_result_each, log_results
from harness import (PARTIAL, POSTGRES, FakeWorker, Service, create_postgres_database, run_psql,
                     start_cluster, wait_until)
from tap import main, slow

INSIDE = "TILEJUDGE_TEST_IN_NAMESPACES"
DISK_FULL = "disk is full|[Nn]o space left"


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def get_log(service: Service) -> str:
    return "".join(server.log for server in service.servers)


def enter_namespaces() -> None:
    """Returns only inside them."""
    if INSIDE in os.environ:
        return run("ip", "link", "set", "lo", "up")
    as_user = ["--user", "--map-current-user", "--keep-caps"] if os.geteuid() else []
    unshare = ["unshare", *as_user, "--net", "--mount"]
    os.environ["PATH"] += ":/usr/sbin"
    probe = subprocess.run([*unshare, "ip", "link", "add", "type", "veth"], capture_output=True,
                           text=True)
    if probe.returncode:
        print(f"ok - namespaces # skip they cannot be made here: {probe.stderr.strip()}")
        sys.exit()
    os.execvpe("unshare", [*unshare, sys.executable, "-B", *sys.argv], {**os.environ, INSIDE: "1"})


@contextlib.contextmanager
def create_second_host() -> Iterator[tuple[str, ...]]:
    """A network namespace behind the interface `cable`, which has the address 10.17.0.1. Gives the
    command that runs another there."""
    with subprocess.Popen(["unshare", "--net", "sh", "-c", "echo ready && cat"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline()
        nsenter = ("nsenter", "--target", str(process.pid), "--net")
        run("ip", "link", "add", "cable", "type", "veth", "peer", "cable", "netns", process.pid)
        for host, address in (((), "10.17.0.1/24"), (nsenter, "10.17.0.2/24")):
            run(*host, "ip", "address", "add", address, "dev", "cable")
            run(*host, "ip", "link", "set", "cable", "up")
        yield nsenter


@contextlib.contextmanager
def create_small_database() -> Iterator[tuple[str, Path]]:
    """Gives the database and the disk. PostgreSQL has only its tables there, not its log."""
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        disk = Path(name)
        run("mount", "--types", "tmpfs", "--options", "size=16m", "small", disk)
        stack.callback(run, "umount", "--lazy", disk)
        if not POSTGRES:
            yield str(disk / "course.db"), disk
            return
        cluster = stack.enter_context(start_cluster())
        os.chown(disk, Path(cluster.pg_ctl).parent.stat().st_uid, -1)
        run_psql(cluster.url, f"CREATE TABLESPACE small LOCATION '{disk}'")
        yield create_postgres_database(cluster.url, "TABLESPACE small"), disk


class Namespaces(unittest.TestCase):
    @slow
    def test_a_worker_that_is_cut_off_loses_its_job_and_later_works_again(self) -> None:
        with create_second_host() as nsenter, Service(
                options=("--lease", "1500ms", "--listen", "0.0.0.0:0")) as service:
            port = urlsplit(service.url).port
            service.start_worker(url=f"http://10.17.0.1:{port}", wrapper=nsenter)
            check_stale_worker(service, lambda: run("ip", "link", "set", "cable", "down"),
                               lambda: run("ip", "link", "set", "cable", "up"))

    def test_a_full_disk_refuses_uploads_and_keeps_what_was_accepted(self) -> None:
        with create_small_database() as (database, disk), Service(database=database) as service:
            log_results(service)
            token, worker = service.get_token("s1"), FakeWorker(service)
            accepted = {service.submit(token, PARTIAL): PARTIAL}
            job = worker.claim()
            with (disk / "filler").open("wb") as filler:
                os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(disk).free - 200_000)
            wait_until(lambda: service.request("GET", "/healthz").status == 503, "/healthz to fail")
            wait_until(lambda: re.search(DISK_FULL, get_log(service)), "the log to name the disk")

            # At the same time, since on SQLite they may then share a commit that fails.
            sources = [f"{PARTIAL}// {os.urandom(30_000).hex()}" for _ in range(24)]
            replies = [service.upload(token, sources[0])]
            with ThreadPoolExecutor(8) as pool:
                replies += pool.map(lambda source: service.upload(token, source), sources[1:])
            self.assertEqual({reply.status for reply in replies}, {202, 503})
            for reply, source in zip(replies, sources):
                self.assertNotIn(str(disk), reply.body.decode())
                if reply.status == 202:
                    accepted[reply.json["id"]] = source
            for line in re.findall(".*the database failed.*", get_log(service)):
                self.assertRegex(line, DISK_FULL)
            self.assertEqual(service.get("/assignments/lab/submissions", token).status, 200)
            finished = worker.finish(job, 40)

            (disk / "filler").unlink()
            self.assertEqual(service.request("GET", "/healthz").status, 200)
            self.assertIn((finished, worker.finish(job, 40)), ((503, 204), (204, 409)))
            accepted[service.submit(token, PARTIAL)] = PARTIAL
            while job := worker.claim():
                worker.finish(job, 40)
            check_one_result_each(service, accepted)
            for number, source in accepted.items():
                self.assertEqual(service.get(f"/submissions/{number}/files/1", token).body.decode(),
                                 source)


if __name__ == "__main__":
    enter_namespaces()
    main()
