"""Running a command in a child process that dies, or finds the disk full, at one file operation."""

import errno
import os
import sys

from click.testing import CliRunner

from turnpost.cli.main import turnpost

FINISHED, STOPPED, TRACEBACK = 0, 1, 2
_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link", "subprocess.Popen")


def stopped_at(nth, how, folder, words, given=""):
    """Whether the command got as far as its nth operation under `folder`."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (FINISHED, STOPPED), f"{words} met a fault of its own at operation {nth}"
        return status == STOPPED
    status = TRACEBACK
    try:
        status = _run(nth, how, str(folder), list(map(str, words)), given)
    finally:
        os._exit(status)


def _run(nth, how, folder, words, given):
    import fcntl

    seen = 0

    def operation(needs_space=True):
        nonlocal seen
        seen += 1
        if seen == nth and how == "kill":
            os._exit(STOPPED)
        if seen == nth or (seen > nth and needs_space):
            raise OSError(errno.ENOSPC, "No space left on device")

    def hook(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in _CHANGES) and folder in str(arguments):
            operation(needs_space=event in ("open", "os.mkdir", "os.link"))

    def half_written(descriptor):
        if os.path.isfile(descriptor):
            if seen + 1 >= nth:
                # What a file held before it was added to is on the disk already.
                is_added_to = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND
                size = os.fstat(descriptor).st_size
                os.ftruncate(descriptor, max(0, size - 10) if is_added_to else size // 2)
            operation()

    os.fsync = half_written
    sys.addaudithook(hook)
    result = CliRunner().invoke(turnpost, words, given, catch_exceptions=False)
    assert seen >= nth or result.exit_code == 0
    assert result.exit_code == 0 or result.stderr.strip()
    return STOPPED if seen >= nth else FINISHED
