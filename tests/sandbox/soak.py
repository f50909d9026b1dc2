"""soak.py [RUNS [BUSY_LOOPS]]: one sandbox makes many runs under load, and must leak nothing."""

import fcntl
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[2] / "build" / "sandbox"
WARM_UP = 201  # enough for every kind of run to have used its memory
TOLERANCE_KIB = 256
LOOPS_PER_CORE = 3


def list_process_tree(process: int) -> list[int]:
    """The process and its descendants."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
        except OSError:
            continue
    members = [process]
    for member in members:
        members += [child for child, parent in parents.items() if parent == member]
    return members


def count_lines(path: str) -> int:
    return len(Path(path).read_bytes().splitlines())


def get_resident_kib(process: int) -> int:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4


def list_open_files(process: int) -> list[str]:
    """An ordinary user may not look into the launcher."""
    try:
        return [os.readlink(link) for link in Path(f"/proc/{process}/fd").iterdir()]
    except PermissionError:
        return []


def count_resources(driver: int, scratch: Path) -> dict[str, int]:
    members = list_process_tree(driver)
    return {
        "processes": len(members),
        "descriptors": sum(len(list_open_files(member)) for member in members),
        "mounts": sum(count_lines(f"/proc/{member}/mounts") for member in members[:3]),
        "scratch directories": len(list(scratch.glob("*/*"))),
        "KiB of memory": sum(map(get_resident_kib, members)),
    }


def is_abandoned(cgroup: Path) -> bool:
    """Whether it is there, and no sandbox holds its lock."""
    try:
        directory = os.open(cgroup, os.O_RDONLY)
    except OSError:
        return False
    try:
        fcntl.flock(directory, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return cgroup.exists()
    except BlockingIOError:
        return False
    finally:
        os.close(directory)


def count_abandoned_cgroups(driver: int) -> int:
    """Those beside the one that the driver's supervisor holds."""
    files = list_open_files(list_process_tree(driver)[1])
    held = [Path(file) for file in files if file.startswith("/sys/fs/")]
    return sum(map(is_abandoned, held[0].parent.glob("tilejudge-run.*"))) if held else 0


def run_soak_test(runs: int, scratch: Path) -> bool:
    with subprocess.Popen(
        [PROGRAMS / "driver", "soak", PROGRAMS / "workload"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(scratch)},
    ) as driver:

        def make_runs(count: int) -> list[int]:
            assert driver.stdin and driver.stdout
            print(count, file=driver.stdin, flush=True)
            return [int(word) for word in driver.stdout.readline().split()]

        warm_up_wrong, _ = make_runs(WARM_UP)
        before = count_resources(driver.pid, scratch)
        wrong, repeated = make_runs(runs)
        wrong += warm_up_wrong
        after = count_resources(driver.pid, scratch)
        cgroups = count_abandoned_cgroups(driver.pid)

    print(f"{runs} runs: {wrong} wrong verdicts, {repeated} run again, {cgroups} cgroups left")
    for name in before:
        print(f"  {name}: {before[name]} before, {after[name]} after")
    growth = after.pop("KiB of memory") - before.pop("KiB of memory")
    return not wrong and not cgroups and before == after and growth <= TOLERANCE_KIB


def main() -> int:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 20000
    loops = int(sys.argv[2]) if len(sys.argv) > 2 else LOOPS_PER_CORE * len(os.sched_getaffinity(0))
    # Each has a session of its own, so that the kernel does not schedule them as one.
    spin = ["setpriv", "--pdeathsig", "KILL", str(PROGRAMS / "workload"), "spin", "900000"]
    load = [subprocess.Popen(spin, start_new_session=True) for _ in range(loops)]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return 0 if run_soak_test(runs, Path(scratch)) else 1
    finally:
        for process in load:
            process.kill()
            process.wait()


if __name__ == "__main__":
    sys.exit(main())
