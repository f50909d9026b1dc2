"""Makes the installed packages importable, once start.py sees that the program needs one."""

import os
import site
import sys

TYPE_CHECKING = False  # Importing typing would take longer than all the rest.
if TYPE_CHECKING:
    from typing import Any

# There is no display and no home directory, and standard output is for the answer. One thread of
# OpenBLAS keeps the CPU time the same on a machine with many cores.
ENVIRONMENT = {
    "MPLBACKEND": "Agg",
    "MPLCONFIGDIR": os.path.abspath(".matplotlib"),
    "OPENBLAS_NUM_THREADS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_VIDEODRIVER": "dummy",
}


def block_fc_list() -> None:
    """Spawning fc-list would be RF. Without it, matplotlib and pygame use their bundled fonts."""
    import subprocess

    original_init = subprocess.Popen.__init__

    def guarded_init(self: "Any", args: "Any", *positional: "Any", **options: "Any") -> None:
        if isinstance(args, list) and args[:1] == ["fc-list"]:
            raise FileNotFoundError("fc-list")
        original_init(self, args, *positional, **options)

    setattr(subprocess.Popen, "__init__", guarded_init)


class GraphicsFinder:
    """The first finder in sys.meta_path. It only detects an import of matplotlib or pygame."""

    @staticmethod
    def find_spec(name: str, path: "Any" = None, target: "Any" = None) -> None:
        if name in ("matplotlib", "pygame"):
            block_fc_list()


def add_sites_and_find_spec(directories: "list[str]", name: str) -> object:
    """Adds `directories` as site directories, and returns the spec of module `name` or None."""
    os.environ.update({**ENVIRONMENT, **os.environ})
    for directory in filter(os.path.isdir, directories):
        site.addsitedir(directory)
    sys.meta_path.insert(0, GraphicsFinder)
    finders = [finder for finder in sys.meta_path if hasattr(finder, "find_spec")]
    return next(filter(None, (finder.find_spec(name, None) for finder in finders)), None)
