"""fill_pending.py CAMPAIGN COUNT: adds COUNT pending failures that cannot be read."""

import sys
from pathlib import Path

campaign, count = sys.argv[1:]
for index in range(int(count)):
    Path(campaign, "pending", f"{index:010x}.mlir").write_text("{")
