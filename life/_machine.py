"""How much memory this process may count on."""

import os

_measured: list[int] = []


def total_memory() -> int:
    """The machine's memory in bytes, or its container's if that is less."""
    if not _measured:
        installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        _measured.append(min([installed, *container_limits("/proc/self/cgroup", "/sys/fs/cgroup")]))
    return _measured[0]


def default_memory() -> int:
    return total_memory() // 2


def container_limits(membership: str, root: str) -> list[int]:
    """The memory limits of this process's control groups and of those above them, in either version."""
    files = []
    for line in _read(membership).splitlines():
        controllers, _, group = line.partition(":")[2].partition(":")
        steps = group.rstrip("/").split("/")
        groups = ["/".join(steps[:depth]) for depth in range(1, len(steps) + 1)]
        if not controllers:
            files += [f"{root}{group}/memory.max" for group in groups]
        elif "memory" in controllers.split(","):
            files += [f"{root}/memory{group}/memory.limit_in_bytes" for group in groups]
    return [int(limit) for limit in map(_read, files) if limit.isdigit()]


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read().strip())
    except OSError:
        return ""
