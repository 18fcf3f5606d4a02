"""Shares numbered tasks among threads, with a progress bar when they take long."""

import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rougekit.compilation import watched

Task = TypeVar("Task")
Result = TypeVar("Result")

QUIET_SECONDS = 1.0
TASKS_PER_THREAD = 2  # with fewer, a thread costs more than it saves
STEPS_BETWEEN_CHECKS = 20_000_000  # of a kernel's innermost loop: some hundredths of a second
PARTING_SECONDS = 0.3  # after Ctrl-C, for a thread in a library that cannot be stopped

_thread = threading.local()


def check_interrupt() -> None:
    """Kernels call this now and then. It raises KeyboardInterrupt once the user wants to stop.

    In the main thread, Python handles a pending signal on entering this function.
    """
    if getattr(_thread, "interrupts", None):
        raise KeyboardInterrupt


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, label: str
) -> list[Result]:
    """Give each task's result in order, or raise the error of the first task that fails.

    No pool outlives the call, so a process may fork between calls.
    """
    work = watched(work)
    results: dict[int, Result] = {}
    errors: dict[int, BaseException] = {}
    waiting = iter(range(len(tasks)))
    interrupts: list[BaseException] = []
    progress = _Progress(len(tasks), label)

    def drain(after_each: Callable[[int], None], kept: type[BaseException]) -> None:
        while not (errors or interrupts) and (number := next(waiting, None)) is not None:
            try:
                results[number] = work(tasks[number])
                after_each(len(results))
            except kept as error:
                errors[number] = error

    def assist() -> None:
        _thread.interrupts = interrupts
        drain(lambda _: None, BaseException)

    count = min(jobs or available_cores(), len(tasks) // TASKS_PER_THREAD)
    threads = [threading.Thread(target=assist, daemon=True) for _ in range(count - 1)]
    try:
        for thread in threads:
            thread.start()
        drain(progress.show, Exception)
        for thread in threads:
            thread.join()
    except BaseException as interrupt:
        interrupts.append(interrupt)
        deadline = time.monotonic() + PARTING_SECONDS
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(0, deadline - time.monotonic()))
        raise
    finally:
        progress.close()
    if errors:
        raise errors[min(errors)]
    return [results[number] for number in range(len(tasks))]


class _Progress:
    """Imports tqdm only once a run has proved long: the import outlasts most runs."""

    def __init__(self, total: int, label: str) -> None:
        self._total = total
        self._label = label
        self._due = time.monotonic() + QUIET_SECONDS
        self._bar: Any = None

    def show(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif time.monotonic() > self._due and sys.stderr.isatty():
            from tqdm import tqdm

            layout = "{l_bar}{bar}| {remaining} left"
            self._bar = tqdm(
                total=self._total, initial=done, desc=self._label, leave=False, bar_format=layout
            )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
