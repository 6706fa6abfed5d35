import json
import time
from pathlib import Path

from reductions import check, solve

ROOT = Path(__file__).parent.parent


def decided(problem, **options):
    """Solve, and have the checker accept the certificate after a trip through JSON."""
    result = solve(problem, **options)
    assert result.answer != "unknown", result.reason
    checked = check(problem, json.loads(json.dumps(result.certificate)))
    assert checked, checked.reason
    return result


def eventually(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")
