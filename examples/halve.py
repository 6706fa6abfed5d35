"""A correct reduction, with both solution maps and a size bound.

reductions verify examples/halve.py
"""

import sympy

from reductions import reduction
from reductions.problems import Partition, SubsetSum

n, bits = sympy.symbols("n bits")


@reduction(Partition, SubsetSum, size={"n": n, "bits": bits + 1})
def halve(source):
    """Double the numbers, and ask for their old sum."""
    return SubsetSum([2 * a for a in source.numbers], sum(source.numbers))


@halve.forward
def _(source, side):
    return side


@halve.backward
def _(source, chosen):
    return chosen
