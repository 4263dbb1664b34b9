"""A lit format for corpus cases. It never executes a RUN line in one."""

import json
import subprocess
from typing import Any

import lit.formats
import lit.Test

RESULTS = {
    "same": lit.Test.PASS,
    "better": lit.Test.PASS,
    "fixed": lit.Test.PASS,
    "known": lit.Test.XFAIL,
    "inconclusive": lit.Test.UNRESOLVED,
    "worse": lit.Test.FAIL,
}


class CorpusFormat(lit.formats.FileBasedTest):  # type: ignore[misc]
    def __init__(self, command: list[str]) -> None:
        self.command = command

    def execute(self, test: Any, _: Any) -> Any:
        command = [*self.command, test.getSourcePath()]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if not run.stdout:
            return lit.Test.Result(lit.Test.FAIL, run.stderr)
        case = json.loads(run.stdout)
        return lit.Test.Result(RESULTS[case["change"]], case["message"])
