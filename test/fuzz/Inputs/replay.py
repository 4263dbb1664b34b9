"""replay.py DIR [OPTION...]: `check` alone fails as each finding says."""

import json
import subprocess
import sys
from pathlib import Path

replayed_count = 0
for record in Path(sys.argv[1]).glob("findings/*/finding.json"):
    finding = json.loads(record.read_text())
    # A crash that depends on the heap may be stored as not flaky.
    attempt_count = 5 if finding["kind"] == "crash" else 1
    if finding["flaky"]:
        continue
    for name, fields in (
        ("original.mlir", ["kind", "pass"]),
        ("reduced.mlir", ["kind", "pass", "symptom"]),
    ):
        command = ["bufsmith", "check", "--json", str(record.with_name(name))]
        for _ in range(attempt_count):
            check = subprocess.run(command + sys.argv[2:], stdout=subprocess.PIPE)
            verdict = json.loads(check.stdout)
            if check.returncode == 1 and all(verdict[f] == finding[f] for f in fields):
                break
        else:
            sys.exit(f"{record.with_name(name)} gives {verdict}, not {finding}")
    replayed_count += 1
assert replayed_count > 0
