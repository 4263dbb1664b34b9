"""The processes of a session."""

import time
from contextlib import suppress
from pathlib import Path


def list_live_processes(session: int) -> set[int]:
    alive = set()
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(FileNotFoundError, ProcessLookupError):
            fields = (path / "stat").read_bytes().split(b")")[-1].split()
            state, _, _, process_session, *_ = fields
            if state != b"Z" and int(process_session) == session:
                alive.add(int(path.name))
    return alive


def wait_for_session_exit(session: int) -> int:
    """Waits up to 5 s for the processes of `session` to exit; returns how many remain."""
    deadline = time.monotonic() + 5
    while list_live_processes(session) and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(list_live_processes(session))
