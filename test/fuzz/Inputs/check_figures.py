"""Checks the relations between the figures of `bench --json` on stdin."""

import json
import math
import sys

figures = json.load(sys.stdin)
print(figures)

for pipeline in ("bufferize", "dealloc"):
    stock_rate = figures[f"stock_checks_per_cpu_second_{pipeline}"]
    rate = figures[f"checks_per_cpu_second_{pipeline}"]
    passes_only_rate = figures[f"floor_checks_per_cpu_second_{pipeline}"]
    # The stock procedure starts four processes for each check, and the passes
    # are only a part of a campaign's CPU time.
    assert 0 < stock_rate < rate < passes_only_rate, pipeline
    assert math.isclose(figures[f"speedup_{pipeline}"], rate / stock_rate), pipeline

# The shares partition the CPU time of the default campaign.
shares = {
    name.removesuffix("_share"): share
    for name, share in figures.items()
    if name.endswith("_share")
}
assert math.isclose(sum(shares.values()), 1, abs_tol=0.01)
assert all(0 <= share < 1 for share in shares.values())
assert all(shares[name] > 0 for name in ("generating", "pass", "interpreting", "feedback"))
