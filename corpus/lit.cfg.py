"""Runs each case as a lit test: `lit corpus`, with bufsmith on the PATH.

`--param bufsmith=PROGRAM` names another bufsmith, and `--param opt=PROGRAM`
tests that tool instead of the linked MLIR.
"""

import os
import sys
import tempfile
from typing import Any

config: Any  # lit defines these.
lit_config: Any

# lit's workers must be able to import the format.
sys.path.insert(0, os.path.dirname(__file__))
from lit_format import CorpusFormat  # noqa: E402

command = [lit_config.params.get("bufsmith", "bufsmith"), "corpus", "run", "--json"]
if "opt" in lit_config.params:
    command.append("--opt=" + lit_config.params["opt"])

config.name = "corpus"
config.suffixes = [".mlir"]
config.test_format = CorpusFormat(command)
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params.get("out", tempfile.gettempdir())
