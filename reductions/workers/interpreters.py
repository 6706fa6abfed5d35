"""Start a fresh interpreter, for work that a fork would not keep apart enough."""

import sys

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def python_running(module: str) -> list[str]:
    """A command like `python -m`, but with our own path. A user's folder may hold an exact.py."""
    code = f"import sys; sys.path[:] = {list(map(str, sys.path))!r}; import runpy; "
    return [sys.executable, "-P", "-c", code + f"runpy.run_module({module!r}, run_name='__main__')"]
