"""The grading service on SQLite and on PostgreSQL. docs/benchmarks.md gives the method.

SERVICE_SIZE=0.1 scales every count, for a quick look. Arguments pick engines and parts by name.
"""

import asyncio
import contextlib
import json
import os
import random
import re
import resource
import statistics
import sys
import time
from collections.abc import Awaitable
from typing import Optional

from measure import TILEJUDGE, get_children_cpu_seconds, time_command
from service_load import (PROBLEM, SOURCE, STUDENTS, Cluster, Connection, Course, start_cluster,
                          simulate_worker)

SIZE = float(os.environ.get("SERVICE_SIZE", "1"))
CORES = sorted(os.sched_getaffinity(0))
SIMULATED_WORKERS = 200


def scale_count(count: int) -> int:
    return max(4, round(count * SIZE))


def print_metric(name: str, value: float, unit: str, at_most: Optional[float] = None,
                 at_least: Optional[float] = None) -> None:
    target = ""
    if at_most is not None:
        target = f"at most {at_most:g}" + ("  MISSED" if value > at_most else "")
    if at_least is not None:
        target = f"at least {at_least:g}" + ("  MISSED" if value < at_least else "")
    print(f"  {name:<62} {value:9.2f} {unit:<4} {target}".rstrip(), flush=True)


async def measure_seconds(call: Awaitable[object]) -> float:
    started = time.perf_counter()
    await call
    return time.perf_counter() - started


def grade_directly(course: Course, source: str) -> tuple[float, float]:
    """The wall time and the CPU time of `tilejudge grade`."""
    path = course.directory / "solver.c"
    path.write_text(source)
    before = get_children_cpu_seconds()
    wall = time_command([TILEJUDGE, "grade", PROBLEM, path])
    return wall, get_children_cpu_seconds() - before


async def measure_overhead(cluster: Optional[Cluster]) -> None:
    async def submit(connection: Connection, source: str) -> None:
        body = await connection.wait_for_verdict(await connection.upload(source))
        assert json.loads(body)["score"] == 100
        connection.close()

    with Course(cluster) as course:
        course.start_worker("--jobs", str(len(CORES)))
        await submit(course.connect(0), SOURCE)
        direct, served = [], []
        for index in range(scale_count(24)):
            # The comments differ, so that no cache could help either side.
            direct.append(grade_directly(course, f"{SOURCE}// direct {index}\n"))
            before = course.get_cpu_seconds()
            wall = await measure_seconds(submit(course.connect(index),
                                                f"{SOURCE}// served {index}\n"))
            served.append((wall, course.get_cpu_seconds() - before))
    walls = [statistics.median(wall for wall, _ in runs) * 1000 for runs in (direct, served)]
    cpus = [sum(cpu for _, cpu in runs) for runs in (direct, served)]
    print_metric("`grade` on one file", walls[0], "ms")
    print_metric("upload to verdict takes more by", walls[1] - walls[0], "ms", at_most=100)
    print_metric("its CPU time, over that of `grade`", cpus[1] / cpus[0], "x", at_most=1.15)


async def watch_class(course: Course) -> None:
    """As a teacher's open page does."""
    connection, version = Connection(course.server.url, course.staff), ""
    with contextlib.closing(connection):
        while True:
            body = await connection.call(f"/assignments/lab/class?wait=25&version={version}")
            version = re.findall(rb'"version": ?"(\w+)"', body)[-1].decode()
            await asyncio.sleep(2)


async def measure_rush(cluster: Optional[Cluster]) -> None:
    rng, count = random.Random(1), scale_count(1000)
    pages: list[Connection] = []

    async def open_page(student: int, submission: int) -> None:
        pages.append(page := course.connect(student))
        await page.send(f"/submissions/{submission}?wait=60")

    async def run_student(number: int, start_time: float) -> tuple[int, float]:
        """The time counts from `start_time`, so a delay in this process counts too."""
        await asyncio.sleep(start_time - time.perf_counter())
        with contextlib.closing(course.connect(number)) as connection:
            submission = await connection.upload()
        delay = time.perf_counter() - start_time
        await open_page(number, submission)
        return submission, delay

    with Course(cluster) as course:
        course.store(scale_count(10_000))
        worker = course.start_worker("--jobs", str(len(CORES)))
        for _ in range(4 * len(CORES)):
            course.submit(course.staff, SOURCE)
        teacher = asyncio.create_task(watch_class(course))
        start = time.perf_counter() + 0.5
        uploads = await asyncio.gather(*(run_student(number, start + rng.uniform(0, count / 100))
                                         for number in range(count)))
        delays = sorted(delay * 1000 for _, delay in uploads)
        print_metric(f"{count:,} uploads in {count / 100:g} s, all accepted: the median",
                     statistics.median(delays), "ms")
        print_metric("the 99th percentile", delays[count * 99 // 100], "ms", at_most=250)

        worker.stop()
        while pages:
            pages.pop().close()
        queued = {int(line) for line in course.run_sql("SELECT submission FROM jobs").split()}
        waiting = [(number, upload[0]) for number, upload in enumerate(uploads)
                   if upload[0] in queued]
        for page in range(scale_count(2000)):
            await open_page(*waiting[page % len(waiting)])
        await asyncio.sleep(2)
        print_metric(f"the server's memory with {len(pages):,} waiting pages",
                     course.get_memory_mib(), "MiB", at_most=50)
        replies = [asyncio.create_task(page.receive()) for page in pages]
        answered, _ = await asyncio.wait([*replies, teacher], timeout=0.1)
        assert not answered, "every page should still be waiting"
        for task in (*replies, teacher):
            task.cancel()
        for connection in pages:
            connection.close()


async def measure_scaling(cluster: Optional[Cluster]) -> None:
    if len(CORES) < 2:
        return print("  two workers need two cores")
    rates = []
    with Course(cluster) as course:
        for workers, core in enumerate(CORES[:2], 1):
            course.start_worker(wrapper=("taskset", "--cpu-list", str(core)))
            warm_up, count = 3 * workers, scale_count(24) * workers
            numbers = [course.submit(course.students[i], f"{SOURCE}// {workers} {i}\n")
                       for i in range(warm_up + count)]
            assert all(course.wait(number)["score"] == 100 for number in reversed(numbers))
            ends = sorted(map(int, course.run_sql(
                f"SELECT finished_at FROM submissions WHERE id >= {numbers[0]}").split()))
            rates.append(count * 1000 / (ends[-1] - ends[warm_up - 1]))
    print_metric("one worker on one core grades", rates[0], "/s")
    print_metric("two workers grade, over one", rates[1] / rates[0], "x", at_least=1.8)


async def measure_ceiling(cluster: Optional[Cluster]) -> None:
    count = scale_count(20_000)
    indexes = iter(range(count))
    memory: list[float] = []

    async def run_student(number: int) -> None:
        with contextlib.closing(course.connect(number)) as connection:
            for _ in indexes:
                await connection.wait_for_verdict(await connection.upload())
                memory.append(course.get_memory_mib())

    with Course(cluster) as course:
        grading_cpu = statistics.median(grade_directly(course, SOURCE)[1] for _ in range(3))
        workers = [asyncio.create_task(simulate_worker(course, f"simulated {number}"))
                   for number in range(SIMULATED_WORKERS)]
        before = course.get_cpu_seconds()
        wall = await measure_seconds(asyncio.gather(*map(run_student,
                                                         range(min(STUDENTS, count // 8)))))
        cpu = course.get_cpu_seconds() - before
        for worker in workers:
            assert worker.cancel(), worker.result()
        await asyncio.wait(workers)
        assert int(course.run_sql("SELECT count(*) FROM results")) == count + 1
    print_metric(f"{SIMULATED_WORKERS} simulated workers get through", count / wall, "/s")
    print_metric("the same for each CPU-second of the server and database", count / cpu, "")
    print_metric(f"grading cores that this feeds, at {grading_cpu:.2f} CPU-seconds a job",
                 count / wall * grading_cpu, "")
    early, late = max(memory[:count // 4]), max(memory)
    print_metric(f"the server's peak memory in the first {count // 4:,} jobs", early, "MiB")
    print_metric(f"its peak in all {count:,}, over that", late / early, "x", at_most=1.1)


async def measure_growth(cluster: Optional[Cluster]) -> None:
    sizes = scale_count(10_000), scale_count(100_000)
    times: dict[str, tuple[list[float], list[float]]] = {"submitting": ([], []), "pages": ([], [])}

    async def read_pages(connection: Connection, stored: int) -> None:
        for path in ("/assignments", "/assignments/lab", "/assignments/lab/submissions",
                     f"/submissions/{stored}"):
            await connection.call(path)

    with Course(cluster) as small, Course(cluster) as large:
        small.store(sizes[0])
        large.store(sizes[1])
        for student in range(2, min(scale_count(300), sizes[0])):
            for side, course in enumerate((small, large)):
                with contextlib.closing(course.connect(student)) as connection:
                    times["pages"][side].append(await measure_seconds(read_pages(connection,
                                                                                 student)))
                    times["submitting"][side].append(await measure_seconds(connection.upload()))
    for name, (with_few, with_many) in times.items():
        base = statistics.median(with_few)
        print_metric(f"{name} with {sizes[0]:,} stored submissions", base * 1000, "ms")
        print_metric(f"with {sizes[1]:,}, over that", statistics.median(with_many) / base, "x",
                     at_most=2)


def select_names(names: list[str]) -> list[str]:
    return [name for name in names if name in sys.argv] or names


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    parts = {part.__name__.removeprefix("measure_"): part for part in (
        measure_overhead, measure_rush, measure_scaling, measure_ceiling, measure_growth)}
    for engine in select_names(["sqlite", "postgresql"]):
        print(f"\nThe service on {engine}", flush=True)
        with start_cluster() if engine == "postgresql" else contextlib.nullcontext() as postgres:
            for part in select_names(list(parts)):
                asyncio.run(parts[part](postgres))
