#!/usr/bin/env python3
"""Prints a Markdown table of the corpus against several *-opt programs."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def describe(case: dict[str, Any]) -> str:
    if case["change"] == "inconclusive":
        return "n/a"
    if case.get("kind") not in (None, "allocations", "refusal"):
        return f"**{case['kind']}**"
    return str(case["allocations"]["count"]) if "allocations" in case else "refused"


def run_corpus(directory: Path, opt: str) -> dict[str, str]:
    bufsmith = os.environ.get("BUFSMITH", str(ROOT / "build/bin/bufsmith"))
    command = [bufsmith, "corpus", "run", "--json", f"--opt={opt}", str(directory)]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if not run.stdout:
        sys.exit(2)
    return {
        Path(case["file"]).relative_to(directory).with_suffix("").as_posix(): describe(case)
        for case in map(json.loads, run.stdout.splitlines())
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("columns", nargs="+", metavar="TITLE=PROGRAM")
    parser.add_argument("--corpus", type=Path, default=ROOT / "corpus", metavar="DIR")
    arguments = parser.parse_args()
    titles = [column.split("=", 1)[0] for column in arguments.columns]
    columns = [
        run_corpus(arguments.corpus, column.split("=", 1)[-1])
        for column in arguments.columns
    ]
    print("| Case | " + " | ".join(titles) + " |")
    print("|---" * (len(titles) + 1) + "|")
    for name in sorted(columns[0]):
        cells = [name.replace("|", "\\|"), *(column[name] for column in columns)]
        print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
