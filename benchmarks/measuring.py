"""Timing commands side by side. Memory is read from /proc, so this needs Linux."""

import os
import re
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path


@dataclass(frozen=True)
class Job:
    command: Sequence[object]
    before: Callable[[], object] = lambda: None
    given: str = ""

    def start(self) -> "subprocess.Popen[str]":
        words = list(map(str, self.command))
        pipe = subprocess.PIPE
        return subprocess.Popen(
            words, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe, text=True
        )

    def finish(self, process: "subprocess.Popen[str]") -> None:
        _, said = process.communicate(self.given)
        if process.returncode:
            raise SystemExit(f"This failed: {self.command}\n{said}")


def seconds(jobs: Sequence[Job], rounds: int) -> list[float]:
    """Each job's median. They take turns, after one round to warm the disk's cache."""
    taken: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, times in zip(jobs, taken, strict=True):
            job.before()
            start = time.perf_counter()
            job.finish(job.start())
            times.append(time.perf_counter() - start)
    return [statistics.median(times[1:]) for times in taken]


def seconds_to_rebuild(program: Path, zine: Path, change: Callable[[], object]) -> float:
    """The median wait for `serve`'s front page, which it gives only once it has caught up."""
    command = [str(program), "-C", str(zine), "serve", "--port", "0"]
    environment, times = os.environ | {"PYTHONUNBUFFERED": "1"}, []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            (port,) = re.findall(r":(\d+)/", server.stdout.readline() if server.stdout else "")
            for _ in range(8):
                # Or its own watch could begin the rebuild before the clock does.
                server.send_signal(signal.SIGSTOP)
                change()
                start = time.perf_counter()
                server.send_signal(signal.SIGCONT)
                with closing(HTTPConnection("127.0.0.1", int(port))) as connection:
                    connection.request("GET", "/")
                    connection.getresponse().read()
                times.append(time.perf_counter() - start)
        finally:
            server.kill()
    return statistics.median(times[1:])


def mebibytes(job: Job) -> float:
    """The peak of the process and its children together, with shared pages counted once."""
    job.before()
    process, peak = job.start(), 0
    while process.poll() is None:
        with suppress(OSError, IndexError):
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            peak = max(peak, sum(map(_kibibytes, (str(process.pid), *children))))
        time.sleep(0.02)
    job.finish(process)
    return peak / 1024


def _kibibytes(pid: str) -> int:
    return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
