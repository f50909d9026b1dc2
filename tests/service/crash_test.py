"""Servers, workers and PostgreSQL that are killed, paused or stopped in the middle of their work.

The random delays come from SEED in the environment, by default 1.
"""

import contextlib
import os
import random
import signal
import socket
import subprocess
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from faults import (SLOW, STUDENTS, Traffic, check_stale_worker, check_one_result_each, log_results,
                    submit_and_await_claim)
from harness import (FAST, PARTIAL, POSTGRES, PROBLEM, TIMEOUT_SECONDS, FakeWorker, Process,
                     Service, create_postgres_database, encode_form, start_cluster, wait_until)
from tap import main, slow

SEED = int(os.environ.get("SEED", "1"))
SHORT_LEASE = ("--lease", "1500ms")
# No outgoing connection comes from this loopback address, so none takes a dead server's port.
RESTARTABLE = ("--listen", "127.0.17.1:0")


def kill_and_restart(service: Service, server: Process) -> None:
    server.kill()
    service.servers.remove(server)
    service.start_server("--listen", urlsplit(server.url).netloc)


def read_stat(pid: int) -> str:
    """As in "12 (name) S ...", where the letter is its state. Empty once it has ended."""
    try:
        status = Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return ""
    return "" if ") Z " in status else status


class Kills(unittest.TestCase):
    @slow
    def test_servers_killed_at_random_times(self) -> None:
        rng = random.Random(SEED)
        with Service(options=SHORT_LEASE + RESTARTABLE) as service:
            log_results(service)
            with Traffic(service) as traffic:
                for _ in range(8):
                    traffic.wait_for_progress()
                    time.sleep(rng.uniform(0, 0.1))
                    kill_and_restart(service, rng.choice(service.servers))
            self.assertGreater(traffic.outages, 0)

    @slow
    def test_workers_killed_at_random_times(self) -> None:
        rng = random.Random(SEED)
        with Service(options=SHORT_LEASE) as service:
            log_results(service)
            accepted = {}
            for student in STUDENTS * 2:
                worker = service.start_worker()
                accepted[service.submit(service.get_token(student), PARTIAL)] = PARTIAL
                wait_until(lambda: service.run_sql(
                    f"SELECT id FROM jobs WHERE worker LIKE '%/{worker.popen.pid}' UNION ALL"
                    " SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM jobs)"), "the worker to claim")
                time.sleep(rng.uniform(0, 0.1))
                worker.kill()
            service.start_worker()
            check_one_result_each(service, accepted)

    def test_a_killed_server_leaves_no_process_and_loses_no_job(self) -> None:
        with Service(options=SHORT_LEASE, servers=0) as service:
            server = service.start_server("--workers", "1", "--language", "c")
            log_results(service)
            number = submit_and_await_claim(service)
            pids = server.list_pids()
            server.kill()
            wait_until(lambda: not any(map(read_stat, pids)), "its processes to end")
            service.start_server("--workers", "1", "--language", "c", program=FAST)
            check_one_result_each(service, {number: SLOW})

    @unittest.skipUnless(POSTGRES, "needs PostgreSQL: make test-postgres")
    @slow
    def test_postgresql_restarts_and_crashes(self) -> None:
        rng = random.Random(SEED)
        with start_cluster() as cluster, Service(
                options=SHORT_LEASE, database=create_postgres_database(cluster.url)) as service:
            log_results(service)
            with Traffic(service) as traffic:
                service.start_worker()
                for mode in ("fast", "immediate", "immediate"):
                    traffic.wait_for_progress()
                    time.sleep(rng.uniform(0, 0.2))
                    subprocess.run([cluster.pg_ctl, "restart", "--mode", mode], check=True)
                traffic.wait_for_progress()
            self.assertGreater(traffic.outages, 0)
            self.assertEqual([process.popen.poll() for process in service.processes], [None] * 3)


class Pauses(unittest.TestCase):
    @slow
    def test_a_worker_paused_past_its_lease_changes_nothing(self) -> None:
        with Service(options=SHORT_LEASE) as service:
            worker = service.start_worker().popen
            check_stale_worker(service, lambda: worker.send_signal(signal.SIGSTOP),
                               lambda: worker.send_signal(signal.SIGCONT))

    @slow
    def test_a_paused_machine_does_not_make_a_program_too_slow(self) -> None:
        with Service(problem=PROBLEM.replace("time: 2s", "time: 500ms")) as service:
            worker = service.start_worker()
            number = submit_and_await_claim(service)
            wait_until(lambda: any("program) S" in read_stat(pid) for pid in worker.list_pids())
                       or service.run_sql("SELECT 1 FROM results"), "the program to run")
            pids = worker.list_pids()
            for action, seconds in ((signal.SIGSTOP, 2.5), (signal.SIGCONT, 0)):
                for pid in pids:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(pid, action)
                time.sleep(seconds)
            self.assertEqual([test["verdict"] for test in service.wait(number)["result"]["tests"]],
                             ["AC", "AC", "WA"])

    @slow
    def test_the_idle_slots_of_one_silent_worker_do_not_fail_a_job_three_times(self) -> None:
        with Service(options=SHORT_LEASE) as service:
            worker = service.start_worker("--jobs", "4")
            service.wait(service.submit(service.get_token("s1"), PARTIAL))
            time.sleep(0.2)  # for every slot to ask for a job
            worker.popen.send_signal(signal.SIGSTOP)
            number = service.submit(service.get_token("s2"), PARTIAL)
            wait_until(lambda: service.run_sql(
                "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM workers WHERE alive_until >"
                f" {time.time() * 1000 - 3000:.0f})"), "two more leases to pass")
            self.assertIn(service.run_sql("SELECT failures FROM jobs"), ("0\n", "1\n"))
            worker.popen.send_signal(signal.SIGCONT)
            self.assertEqual(service.wait(number)["score"], 40)


class Failures(unittest.TestCase):
    def test_a_job_that_one_worker_has_failed_waits_for_another(self) -> None:
        with Service(options=("--lease", "10min")) as service:
            broken, busy = FakeWorker(service, "broken"), FakeWorker(service, "busy")
            for worker in (broken, busy):
                service.call_api("POST", "/workers/heartbeat", worker.token, worker.request_body)
            number = service.submit(service.get_token("s1"))
            broken.post(broken.claim(), "give-back", fault="its disk is full")
            self.assertIsNone(broken.claim())
            busy.finish(busy.claim())
            self.assertEqual(service.wait(number)["score"], 100)

    def test_a_lease_that_is_renewed_after_an_outage_was_no_failure(self) -> None:
        with Service(options=("--lease", "10min")) as service:
            number, worker = service.submit(service.get_token("s1")), FakeWorker(service)
            job = worker.claim()
            for _ in range(3):
                service.run_sql("UPDATE jobs SET lease_until = 1")
                wait_until(lambda: service.run_sql("SELECT lease_until FROM jobs") == "0\n",
                           "expiry")
                self.assertEqual(worker.post(job, "renew"), 200)
            worker.finish(job)
            self.assertEqual(service.wait(number)["score"], 100)


class Draining(unittest.TestCase):
    def connect(self, server: Process, head: str) -> socket.socket:
        address = urlsplit(server.url)
        connection = socket.create_connection((address.hostname, address.port or 0),
                                              TIMEOUT_SECONDS)
        self.addCleanup(connection.close)
        connection.sendall(f"{head}\r\nHost: x\r\nConnection: close\r\n\r\n".encode())
        return connection

    def test_a_server_finishes_its_job_and_the_requests_that_have_begun(self) -> None:
        with Service(servers=0) as service:
            server = service.start_server("--workers", "1", "--language", "c")
            bearer = f"Authorization: Bearer {service.get_token('s1')}"
            running = submit_and_await_claim(service)
            page = self.connect(server, f"GET /api/v1/submissions/{running}?wait=60 HTTP/1.1\r\n"
                                + bearer)
            body, headers = encode_form({"a.c": PARTIAL})
            upload = self.connect(
                server, f"POST /api/v1/assignments/lab/submissions HTTP/1.1\r\n{bearer}\r\n"
                f"Content-Type: {headers['Content-Type']}\r\nContent-Length: {len(body)}\r\n"
                "Expect: 100-continue")
            self.assertIn(b" 100 ", upload.recv(4096))
            server.popen.terminate()
            wait_until(lambda: service.request("GET", "/healthz").status == 503, "it to drain")
            upload.sendall(body)
            self.assertIn(b" 202 ", upload.recv(4096))
            self.assertRegex(page.makefile().read(), r'"state": ?"done"')
            self.assertEqual(server.popen.wait(TIMEOUT_SECONDS), 0)
            self.assertEqual(service.run_sql("SELECT attempt FROM jobs"), "0\n")
            self.assertEqual(service.run_sql("SELECT submission FROM results"), f"{running}\n")

    @slow
    def test_a_worker_finishes_its_job_when_its_whole_group_is_signalled(self) -> None:
        """A terminal sends Ctrl-C to the group."""
        with Service() as service:
            for number in (signal.SIGTERM, signal.SIGINT):
                worker = service.start_worker(wrapper=("setsid",))
                running = submit_and_await_claim(service)
                time.sleep(0.3)
                os.killpg(worker.popen.pid, number)
                self.assertEqual(worker.popen.wait(TIMEOUT_SECONDS), 0)
                reply = service.get(f"/submissions/{running}", service.staff)
                self.assertEqual(reply.json["score"], 40, worker.log)


if __name__ == "__main__":
    main()
