"""The sandbox beside a bare spawn, bubblewrap and any other sandbox.

SANDBOX_PEER is another sandbox's command line, in which {program} and {directory} stand for the
program to run and the directory that holds it.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from measure import ROOT, TILEJUDGE, Command, get_peer_command, print_report

AIDS = ROOT / "build" / "sandbox"
BARE = "bare spawn"
GROUP_SIZE = 500

# All boards of these tests are unsolvable, so the next thing to an empty program is accepted.
SOLUTION = '#include <unistd.h>\nint main(void) { return write(1, "unsolvable\\n", 11) < 0; }\n'


# This one reads in.txt and answers in out.txt.
FILE_SOLUTION = r"""
#include <fcntl.h>
#include <unistd.h>
int main(void) {
    char board[64];
    return read(open("in.txt", O_RDONLY), board, sizeof board) <= 0 ||
           write(open("out.txt", O_WRONLY | O_CREAT | O_TRUNC, 0644), "unsolvable\n", 11) < 0;
}
"""


def time_spawn(command: Command) -> float:
    """As measure.seconds, less what the subprocess module adds, which would flatter the ratios."""
    words = [str(word) for word in command]
    actions = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 1)]
    environment: dict[str, str] = {}
    started = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(words[0], words, environment, file_actions=actions), 0)
    elapsed = time.perf_counter() - started
    if status != 0:
        raise SystemExit(f"{' '.join(words)}: wait status {status}")
    return elapsed


def measure_spawn_medians(commands: Mapping[str, Command], rounds: int) -> dict[str, float]:
    turns = [{name: time_spawn(argv) for name, argv in commands.items()} for _ in range(rounds)]
    return {name: statistics.median(turn[name] for turn in turns) for name in commands}


def time_single_run(directory: Path) -> None:
    program = shutil.copy(AIDS / "empty", directory)
    commands: dict[str, Command] = {
        BARE: [program],
        "tilejudge-run": [ROOT / "build" / "tilejudge-run", "--", program],
    }
    if bwrap := shutil.which("bwrap"):
        confined = [bwrap, "--unshare-all", "--ro-bind", program, program, program]
        if subprocess.run(confined, check=False).returncode == 0:
            commands["bubblewrap (no limits)"] = confined
    if other := get_peer_command("SANDBOX_PEER"):
        words = [word.format(program=program, directory=directory) for word in other]
        commands[Path(words[0]).name] = [shutil.which(words[0]) or words[0], *words[1:]]
    print_report("One run of an empty static program", measure_spawn_medians(commands, 300), BARE)


def write_problem(directory: Path, groups: int) -> Path:
    problem = directory / f"problem-{groups}"
    problem.mkdir()
    lines = [f"  - {{name: g{i}, tests: {GROUP_SIZE}, solvable: false}}\n" for i in range(groups)]
    (problem / "puzzle.yaml").write_text("format: 1\ngroups:\n" + "".join(lines))
    return problem


def time_further_tests(directory: Path) -> None:
    """Each figure is the difference between a long and a short job, so start-up costs cancel."""
    source, program = directory / "solution.c", directory / "solution"
    with_files = directory / "with-files"
    for text, built in (FILE_SOLUTION, with_files), (SOLUTION, program):
        source.write_text(text)
        subprocess.run(["gcc", "-O2", "-static", source, "-o", built], check=True)
    settings = ["/usr/bin/env", f"PATH={os.environ['PATH']}", f"XDG_CACHE_HOME={directory}"]

    def make_commands(groups: int) -> dict[str, Command]:
        driver, count = AIDS / "driver", str(groups * GROUP_SIZE)
        grade = ["grade", "--jobs", "1", str(write_problem(directory, groups)), str(source)]
        return {
            f"{BARE}/{groups}": [driver, "spawn", count, program],
            f"sandbox_run/{groups}": [driver, "repeat", count, program],
            f"sandbox_run, argument and both files/{groups}":
                [driver, "repeat-files", count, with_files],
            f"grade --jobs 1, run and check/{groups}": [*settings, TILEJUDGE, *grade],
        }

    times = measure_spawn_medians({**make_commands(1), **make_commands(3)}, 5)
    names = [name[:-2] for name in times if name.endswith("/1")]
    each = {name: (times[f"{name}/3"] - times[f"{name}/1"]) / (2 * GROUP_SIZE) for name in names}
    print_report("Each further test", each, BARE)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        time_single_run(Path(name))
        time_further_tests(Path(name))


if __name__ == "__main__":
    main()
