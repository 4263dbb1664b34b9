"""check_manual.py ROOT: runs the manual's commands, and checks its links."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

root = Path(sys.argv[1])
pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]


def shorten_time_limits(words: list[str]) -> list[str]:
    for option, value in {"--time": "1s", "--cap": "10ms"}.items():
        if option in words:
            words[words.index(option) + 1] = value
    if "--power" in words and "--fault" not in words:
        words += ["--fault", "dynamic-expand-*", "--cap", "10ms"]
    return words


def get_anchors(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


command_count = 0
for page in pages:
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), (page, path)
        assert not anchor or anchor in get_anchors(target), (page, path, anchor)
    for block in re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        for line in block.splitlines():
            if not line.startswith(("bufsmith ", "mkdir -p ")):
                continue
            command = line.split(" || ")[0]
            words = shorten_time_limits(shlex.split(command, comments=True))
            status = subprocess.call(words, stdout=subprocess.DEVNULL)
            # With the shortened --time, a gate may also be undecided.
            expected = (0, 1, 3) if "--fail-on-new" in words else (0,)
            assert status in expected, (line, status)
            command_count += 1
print("ran", command_count, "commands")
