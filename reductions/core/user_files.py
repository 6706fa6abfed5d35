"""Load a user's Python file. This runs it, as `python FILE` would."""

import hashlib
import linecache
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

from exact.errors import InputError
from reductions.core.problem import Problem, is_built_in


@cache
def run_file(path: str, text: str) -> ModuleType:
    """The text comes along, since a cluster's workers may not have the file."""
    import cloudpickle

    module = ModuleType(
        "reductions_user_" + hashlib.sha256((path + text).encode()).hexdigest()[:12]
    )
    module.__file__ = path
    linecache.cache[path] = len(text), None, text.splitlines(keepends=True), path  # for the prover
    sys.modules[module.__name__] = module
    cloudpickle.register_pickle_by_value(module)
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename == path
        ]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise InputError(f"{path}: line {line}: {type(error).__name__}: {error}") from None
    return module


def problems_in(module: ModuleType) -> dict[str, type[Problem]]:
    found = {}
    for each in vars(module).values():
        if isinstance(each, type) and issubclass(each, Problem) and not is_built_in(each):
            found[each.name] = each
    return found
