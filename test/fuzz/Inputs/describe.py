"""describe.py DIR: checks the layout of a campaign directory, and lists it."""

import json
import sys
from pathlib import Path
from typing import Any

SUMMARY = {
    "format": int,
    "programs": int,
    "checks": int,
    "ops": int,
    "cpu_seconds": int | float,
    "pass_cpu_seconds": int | float,
    "verdicts": dict,
    "blocks": dict,
}
FINDING = {
    "format": int,
    "kind": str,
    "pass": str,
    "signature": str,
    "message": str,
    "pipeline": str,
    "hits": int,
    "flaky": bool,
    "first_seen_seconds": int | float,
}
VERDICTS = ["ok", "finding", "refused", "undefined", "unsupported", "invalid-input"]


def read_record(path: Path, fields: dict[str, Any]) -> Any:
    record = json.loads(path.read_text())
    for name, kind in fields.items():
        assert isinstance(record[name], kind), (path, name)
    return record


directory = Path(sys.argv[1])
summary = read_record(directory / "summary.json", SUMMARY)
assert sum(summary["verdicts"].values()) == summary["checks"]
assert summary["blocks"]["hit"] <= summary["blocks"]["total"]
assert summary["pending"] == len(list(directory.glob("pending/*")))
print("programs", summary["programs"], "checks", summary["checks"])
print("verdicts", *(f"{name}={summary['verdicts'][name]}" for name in VERDICTS))
print("pending", summary["pending"])

signatures = set()
for finding_directory in sorted(directory.glob("findings/*")):
    finding = read_record(finding_directory / "finding.json", FINDING)
    assert finding["signature"] not in signatures, finding_directory
    signatures.add(finding["signature"])
    for name in ("original.mlir", "reduced.mlir"):
        assert (finding_directory / name).read_text(), finding_directory
    print("stored {kind} in {pass} hits={hits} flaky={flaky}".format_map(finding))
print("findings", len(signatures))
