"""run_draft.py DRAFT...: saves the files and runs the commands of each issue draft.

Prints the draft, its text outside code, the commands' output and their status.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

# As in CommonMark, code ends at the first fence that is long enough.
BLOCK = re.compile(r"^(`{3,})(\w*)\n(.*?)^ {0,3}\1`*[ \t]*$", re.M | re.S)
SPAN = re.compile(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)")


def run_draft(draft: str, directory: Path) -> None:
    print(draft)
    print("prose:", *SPAN.sub("CODE", BLOCK.sub("BLOCK", draft)).split(), flush=True)
    for block in BLOCK.finditer(draft):
        _, language, code = block.groups()
        if name := re.search(r"Save .* as `(.*)`:\s*\Z", draft[: block.start()]):
            (directory / name[1]).write_text(code, encoding="utf-8")
        elif language == "sh":
            command = ["timeout", "60", "bash", "-o", "pipefail", "-c", code]
            run = subprocess.run(command, cwd=directory, stderr=subprocess.STDOUT)
            print("status:", run.returncode)


for path in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as scratch:
        run_draft(Path(path).read_text(encoding="utf-8"), Path(scratch))
