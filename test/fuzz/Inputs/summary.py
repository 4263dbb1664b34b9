"""summary.py DIR... EXPRESSION: asserts EXPRESSION on the campaigns' summaries.

The expression sees them as `a`, `b` and `c`, and their findings' hits as `hits`.
"""

import json
import sys
from pathlib import Path

*directories, expression = sys.argv[1:]
summaries = [json.loads(Path(path, "summary.json").read_text()) for path in directories]
hits = [
    {
        record.parent.name: json.loads(record.read_text())["hits"]
        for record in Path(path).glob("findings/*/finding.json")
    }
    for path in directories
]
names = {"hits": hits, **dict(zip("abc", summaries))}
assert eval(expression, names), (summaries, hits)
