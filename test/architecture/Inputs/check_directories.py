"""Fails if a directory includes one that docs/architecture.md does not allow it."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
page = (root / "docs" / "architecture.md").read_text(encoding="utf-8")
uses = {
    directory: re.findall(r"\w+", used)
    for directory, used in re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", page, re.MULTILINE)
}


def find_reachable(directory: str, path: tuple[str, ...] = ()) -> set[str]:
    if directory in path:
        sys.exit(f"the table has a cycle: {' -> '.join((*path, directory))}")
    return {directory}.union(*(find_reachable(used, (*path, directory)) for used in uses[directory]))


cmake_lists = (root / "CMakeLists.txt").read_text(encoding="utf-8")
errors = [
    f"{directory}/ is not in the table"
    for directory in re.findall(r"^add_subdirectory\((\w+)\)", cmake_lists, re.MULTILINE)
    if directory not in uses
]
for directory in uses:
    forbidden = {"test", "examples", ".."} | set(uses) - find_reachable(directory)
    for source in sorted((root / directory).rglob("*")):
        if source.suffix not in (".cpp", ".h"):
            continue
        text = source.read_text(encoding="utf-8")
        errors += [
            f"{source.relative_to(root)}: {directory}/ may not use {used}/"
            for used in re.findall(r'^#include ["<]([^/]+)/', text, re.MULTILINE)
            if used in forbidden
        ]
sys.exit("\n".join(errors) or None)
