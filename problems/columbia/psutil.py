"""A stand-in for the part of psutil with which programs measure their memory. The real package
reads /proc, which the sandbox does not show."""

import resource
from typing import NamedTuple, Optional


class MemoryInfo(NamedTuple):
    rss: int
    vms: int


class Process:
    def __init__(self, pid: Optional[int] = None):
        self.pid = pid

    def memory_info(self) -> MemoryInfo:
        """Gives the greatest resident size so far, in bytes, for both fields."""
        size = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        return MemoryInfo(size, size)

    memory_full_info = memory_info
