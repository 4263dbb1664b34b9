"""check_power.py MAX_PROGRAMS: checks the output of `bench --power --json` on stdin.

Every fault must be found, with at most MAX_PROGRAMS programs in total. Prints the
kind and pass of each hit.
"""

import json
import math
import sys

report = json.load(sys.stdin)
faults = report["faults"]
assert report["found"] == report["planted"] == len(faults), report
assert sum(fault["programs"] for fault in faults) <= int(sys.argv[1]), report
assert math.isclose(report["cpu_seconds"], sum(fault["cpu_seconds"] for fault in faults))
for fault in faults:
    assert fault["found"] and fault["applied"] and fault["programs"] > 0, fault
    print("{name}: {kind} in {pass}".format_map(fault))
