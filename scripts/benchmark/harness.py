"""What a benchmark case is, and how it is timed."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

MOST_RUNS = 15
ENOUGH_SECONDS = 2.0
# An installed package has its bytecode; an editable one gets it in the first run.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}

# A child starts with its parent's peak memory, so a small process has to stand in between.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - start
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(f"\\n{seconds} {peak}", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Command(NamedTuple):
    """A whole process. Its result is its standard output."""

    arguments: list[str | Path]
    folder: Path | None = None


Contender = Command | Callable[[], Any]


class Case(NamedTuple):
    name: str
    ours: Contender
    peer: Contender | None = None
    peer_name: str = ""
    agree: Callable[[Any, Any], bool] | None = None
    """Whether our result and the peer's are the same"""
    target: str = ""
    calls: int = 1
    """Times are given for one of so many calls"""
    slow: bool = False
    """Left out by --quick"""
    peer_scale: int = 1
    """A slow peer does one part in so many of the work, and its time is multiplied"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float | None
    result: Any


def rougekit(*arguments: object, folder: Path | None = None) -> Command:
    return Command([Path(sys.executable).with_name("rougekit"), *map(str, arguments)], folder)


def python(code: str, folder: Path | None = None) -> Command:
    return Command([sys.executable, "-c", code], folder)


def median_timing(contender: Contender) -> Timing:
    """The median of several runs; a long one runs once."""
    timings = [_run(contender)]
    spent = timings[0].seconds
    while len(timings) < MOST_RUNS and spent < ENOUGH_SECONDS:
        timings.append(_run(contender)._replace(result=None))
        spent += timings[-1].seconds
    middle = sorted(timings, key=lambda timing: timing.seconds)[(len(timings) - 1) // 2]
    return middle._replace(result=timings[0].result)


def _run(contender: Contender) -> Timing:
    if not isinstance(contender, Command):
        gc.collect()
        start = time.perf_counter()
        result = contender()
        return Timing(time.perf_counter() - start, None, result)
    command = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, contender.arguments)]
    done = subprocess.run(command, cwd=contender.folder, env=ENVIRONMENT, capture_output=True)
    if done.returncode:
        sys.exit(f"{contender.arguments} failed:\n{done.stderr.decode()}")
    seconds, megabytes = map(float, done.stderr.split()[-2:])
    return Timing(seconds, megabytes, done.stdout)
