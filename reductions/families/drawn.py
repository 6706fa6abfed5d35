"""What a campaign's generators return."""

from typing import NamedTuple

from exact.model.solutions import Solution
from reductions.core.problem import Problem


class Drawn(NamedTuple):
    """With neither a solution nor an argument, the instance is still to be decided."""

    problem: Problem
    solution: Solution = None
    argument: str = ""  # why there is no solution
