"""Theorem 15's gadget with ε = 1/100. It is right for all small numbers, and wrong for (25, 26).

reductions verify examples/fixed_epsilon.py
"""

from fractions import Fraction

from sympy import sqrt

from reductions import reduction
from reductions.problems import Partition, Serm

EPSILON = Fraction(1, 100)


@reduction(Partition, Serm)
def fixed_epsilon(source):
    c, d = source.numbers, len(source.numbers)
    points = []
    for i in range(d):
        axis = [sqrt(d) if j == i else 0 for j in range(d)]
        points += [([2 * x for x in axis], 1, 4), (axis, -1, 1 - EPSILON)]
    for multiple, y, r in ((1, 1, 2), (2, -1, 2 - EPSILON), (3, 1, 2)):
        points.append(([multiple * a for a in c], y, r))
    return Serm(points)
