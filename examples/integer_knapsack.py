"""A wrong reduction that was once shipped in CodingThrust/problem-reductions.

Items of an integer knapsack can be taken again, and numbers of a subset cannot.

    reductions verify examples/integer_knapsack.py
"""

from itertools import product

from reductions import problem, reduction
from reductions.problems import SubsetSum


@problem
class IntegerKnapsack:
    sizes: list[int]
    values: list[int]
    capacity: int
    goal: int

    def is_solution(self, counts):
        size = sum(n * a for n, a in zip(counts, self.sizes, strict=True))
        value = sum(n * a for n, a in zip(counts, self.values, strict=True))
        return size <= self.capacity and value >= self.goal

    def candidates(self):
        return product(*(range(self.capacity // a + 1) for a in self.sizes))


@reduction(SubsetSum, IntegerKnapsack)
def as_knapsack(source):
    return IntegerKnapsack(source.numbers, source.numbers, source.target, source.target)
