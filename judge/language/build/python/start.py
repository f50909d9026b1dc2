"""python3 -S start.py PACKAGES PROGRAM ARGUMENT...: as python3 PROGRAM, but it starts sooner.

A usual start executes the .pth files of every installed package, which can take longer than a whole
test. Here that waits until the program first imports something that is neither its own nor in the
standard library. PACKAGES lists the package directories, which may be a venv's. The program's
bytecode comes from the compile step. This file is compiled in every run, so the remaining code is
in packages.py.
"""

import _sitebuiltins
import builtins
import sys

# The program replaces this module as __main__. This reference keeps PackageFinder's globals alive.
starter = sys.modules["__starter__"] = sys.modules["__main__"]
SourceLoader = type(vars(starter)["__loader__"])
_, package_directories, program_path = sys.argv[:3]
packages_path = sys.path[0] + "/packages.py"


class PackageFinder:
    """Comes last, and adds the installed packages when no other finder has a module."""

    has_run = False

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> object:
        # The standard library tries the modules of other systems, and Jython's `org`.
        if cls.has_run or path or name == "org" or name in getattr(sys, "stdlib_module_names", ()):
            return None
        cls.has_run = True
        packages = type(sys)("packages")
        SourceLoader("packages", packages_path).exec_module(packages)
        return packages.add_sites_and_find_spec(package_directories.split(":"), name)


program = sys.modules["__main__"] = type(sys)("__main__")
loader = SourceLoader("__main__", program_path)
vars(program).update(__file__=program_path, __loader__=loader, __builtins__=builtins)
for name in "exit", "quit":
    setattr(builtins, name, _sitebuiltins.Quitter(name, "Ctrl-D (i.e. EOF)"))
del sys.argv[:2]
sys.path[0] = program_path.replace("/./", "/").rpartition("/")[0]
sys.meta_path.append(PackageFinder)  # type: ignore[arg-type]
sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # for this module and exec
try:
    exec(loader.get_code("__main__"), vars(program))
except SystemExit:
    raise
except BaseException as error:
    # The traceback starts in the program, without this module's frame.
    frames = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)
    sys.exit(1)
