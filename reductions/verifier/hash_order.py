"""Does a construction depend on the order of a set? Only fresh interpreters can tell."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from typing import Any

from exact.budget import Undecided
from reductions.core.problem import Problem
from reductions.core.reduction import Reduction
from reductions.verifier.fingerprints import fingerprint
from reductions.verifier.trial import Trial
from reductions.workers.interpreters import python_running


def differing(reduction: Reduction[Any, Any], sources: list[Problem]) -> Trial | None:
    """The first source whose output differs between two hash seeds."""
    import cloudpickle

    try:
        job = cloudpickle.dumps((reduction.build, sources))
    except (TypeError, pickle.PicklingError) as error:
        raise Undecided(str(error)) from None

    def outputs(seed: int) -> list[str]:
        command = python_running(__name__)
        environment = {**os.environ, "PYTHONHASHSEED": str(seed)}
        try:
            done = subprocess.run(
                command, input=job, env=environment, capture_output=True, timeout=60, check=True
            )
            return list(json.loads(done.stdout.splitlines()[-1]))
        except (subprocess.SubprocessError, ValueError, IndexError):
            raise Undecided("the construction does not run in a fresh interpreter") from None

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(outputs, (1, 2))
    why = "the output depends on the order of a set or dict of strings, which changes between runs"
    pairs = zip(sources, first, second, strict=True)
    return next(
        (
            Trial(source, failure="nondeterministic", explanation=why)
            for source, a, b in pairs
            if a != b
        ),
        None,
    )


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        build, cases = pickle.load(sys.stdin.buffer)
        prints = [fingerprint(build(case)) for case in cases]
    print("\n" + json.dumps(prints))
