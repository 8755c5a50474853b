"""Bounds on the time and memory of an audit, as a log may be made to exhaust them."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Decided, Event
from turnpost.projections.history import History

MEMORY_BYTES = 2048 * limits.MIB
READING_SECONDS = 600
LEAST_SECONDS = 15
SECONDS_A_MIB = 3
_AGAIN_SECONDS = 0.05


class _OutOfTime(BaseException):
    """No handler of errors may take it for one of its own."""


def seconds_for(log: Sequence[Event]) -> float:
    return LEAST_SECONDS + SECONDS_A_MIB * sum(len(event.text) for event in log) / limits.MIB


def seconds_for_the_rules(history: History) -> float:
    """For work that the size of a log does not show, such as finding paths through a maze."""
    tables = {step.event.id: step.table for step in history.steps}
    tables |= {report.event.id: report.table for report in history.superseded}
    return sum(
        history.rules.seconds_to_decide(tables.get(event_id, history.table), what.facts)
        for event_id, what in history.said.items()
        if isinstance(what, Decided)
    )


@contextmanager
def within_limits(what: str, seconds: float, limited: bool = True) -> Iterator[None]:
    if not limited:
        yield
        return
    try:
        with _memory_cap(), _time_cap(seconds):
            yield
    except (_OutOfTime, MemoryError) as error:
        memory = limits.size_in_words(MEMORY_BYTES)
        limit = (
            f"{seconds:.0f} seconds of CPU time"
            if isinstance(error, _OutOfTime)
            else f"{memory} of memory"
        )
        raise Refusal(
            f"The audit of {what} was stopped at its limit of {limit}, and proves nothing.",
            "If you trust whoever made the log, --no-limits lets it go on.",
        ) from None


@contextmanager
def _time_cap(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # CPU time, so that a busy computer does not fail an honest log. A download has its own limit.
    over, done, end = threading.Event(), threading.Event(), time.process_time() + seconds

    def watch() -> None:
        # Again and again, as Python drops an exception that is raised inside a finaliser.
        while not done.wait(max(_AGAIN_SECONDS, end - time.process_time())):
            if time.process_time() < end:
                continue
            over.set()
            # Windows has no signal to send.
            if sys.platform == "win32":
                _thread.interrupt_main()
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def interrupted(*_: Any) -> None:
        if not done.is_set():
            raise _OutOfTime if over.is_set() else KeyboardInterrupt

    watcher, usual = threading.Thread(target=watch), signal.signal(signal.SIGINT, interrupted)
    try:
        watcher.start()
        yield
    finally:
        done.set()
        with suppress(RuntimeError):  # It was interrupted before it started.
            watcher.join()
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _memory_cap() -> Iterator[None]:
    """Only Linux enforces one."""
    if sys.platform != "linux":
        yield
        return
    import resource

    usual = soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    if soft == resource.RLIM_INFINITY or soft > in_use + MEMORY_BYTES:
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_BYTES, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, usual)
