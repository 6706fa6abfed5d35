"""The built-in reductions. Each is found in a file of its own, SOURCE_to_TARGET.py."""

from functools import cache

from reductions.core.reduction import AnyReduction, reductions_in
from reductions.core.registry import by_name, load_all


@cache
def all_reductions() -> dict[str, AnyReduction]:
    found = (pair for module in load_all(__name__) for pair in reductions_in(module).items())
    return by_name((each.name, each) for each, variable in found if variable[0] != "_")
