"""check_sample.py DIR: compares each program's verdict with its native status."""

import json
import subprocess
import sys
from pathlib import Path

directory = Path(sys.argv[1])
command = ["bufsmith", "check", str(directory), "--native", "--json"]
process = subprocess.run(command, stdout=subprocess.PIPE, check=False)
results = [json.loads(line) for line in process.stdout.splitlines()]
assert len(results) == len(list(directory.glob("*.mlir")))

for result in results:
    assert result["verdict"] in ("ok", "finding", "refused"), result
    if result.get("kind") in ("wrong-result", "memory", "race"):
        expected = ("confirmed", "not reproduced", "unavailable:")
    else:
        expected = ("agrees", "unavailable:")
    assert result["native"].startswith(expected), result

# A lowering that stops working must not pass as a sample without disagreement.
ok_statuses = [result["native"] for result in results if result["verdict"] == "ok"]
assert len(ok_statuses) >= 2 / 3 * len(results), len(ok_statuses)
assert ok_statuses.count("agrees") >= 0.95 * len(ok_statuses), ok_statuses

# The sample may contain bugs of MLIR, and only those may give status 1.
has_finding = any(result["verdict"] == "finding" for result in results)
assert process.returncode in ((1,) if has_finding else (0, 3)), process.returncode
