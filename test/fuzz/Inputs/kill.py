"""kill.py COUNT DIR COMMAND...: kills a campaign at random, and resumes it.

After each kill, every finding seen before must still be there, intact, every
record must parse, no count may have gone down, and no process may be left.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from processes import list_live_processes, wait_for_session_exit

count, directory, command = int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
rng = random.Random(1)
programs: dict[Path, str] = {}
checks = 0


def check_directory() -> None:
    global checks
    for path in directory.glob("**/*.json"):
        json.loads(path.read_text())
    for finding in directory.glob("findings/*"):
        assert (finding / "finding.json").exists(), finding
        assert (finding / "original.mlir").exists(), finding
        programs.setdefault(finding, (finding / "reduced.mlir").read_text())
    for finding, text in programs.items():
        assert text and (finding / "reduced.mlir").read_text() == text, finding
    if (directory / "summary.json").exists():
        earlier = checks
        checks = json.loads((directory / "summary.json").read_text())["checks"]
        assert checks >= earlier


for iteration in range(count):
    with subprocess.Popen(
        command, start_new_session=True, stdout=subprocess.DEVNULL
    ) as campaign:
        time.sleep(rng.uniform(0.05, 3))
        # A campaign must survive the death of any of its other processes.
        if others := sorted(list_live_processes(campaign.pid) - {campaign.pid}):
            with suppress(ProcessLookupError):
                os.kill(rng.choice(others), signal.SIGKILL)
            time.sleep(rng.uniform(0, 0.2))
        assert campaign.poll() is None, "the campaign has ended by itself"
        campaign.send_signal(signal.SIGTERM if iteration % 4 == 3 else signal.SIGKILL)
    assert wait_for_session_exit(campaign.pid) == 0, "a process is left"
    check_directory()

subprocess.run([*command, "--runs", "1"], check=True, stdout=subprocess.DEVNULL)
check_directory()
assert not list(directory.glob("**/*temp-stream*"))
print("kills", count, "findings", len(programs), "checks", checks)
