"""What the benchmarks share: timing whole commands, and printing ratios within one run."""

import os
import resource
import shlex
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Optional, Union

ROOT = Path(__file__).resolve().parents[2]
TILEJUDGE = ROOT / "build" / "tilejudge"
SHARED = ROOT.parent / "shared"

Command = Sequence[Union[str, Path]]


def get_peer_command(variable: str) -> Optional[list[str]]:
    """The command line passed as `make bench VARIABLE=...`, if any."""
    return shlex.split(os.environ.get(variable, "")) or None


def time_command(command: Command, stdin: Optional[Path] = None, status: int = 0) -> float:
    """The wall time of one run, which must end with `status`."""
    with open(stdin or os.devnull, "rb") as source:
        started = time.perf_counter()
        run = subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, check=False)
        elapsed = time.perf_counter() - started
    if run.returncode != status:
        raise SystemExit(f"{shlex.join(map(str, command))}: exit status {run.returncode}")
    return elapsed


def get_children_cpu_seconds() -> float:
    """The CPU time of all commands so far, which a busy machine changes little."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_medians(
    commands: Mapping[str, Command], rounds: int, stdin: Optional[Path] = None
) -> dict[str, float]:
    """Median times, with the commands taking turns so that noise falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            times[name].append(time_command(command, stdin))
    return {name: statistics.median(values) for name, values in times.items()}


def print_report(title: str, times: Mapping[str, float], base: str) -> None:
    """Prints each time, and its ratio to the one named `base`."""
    print(f"\n{title}")
    width = max(map(len, times))
    for name, value in times.items():
        ratio = value / times[base]
        print(f"  {name:<{width}}  {value * 1000:10.2f} ms  {ratio:8.3f}x", flush=True)
