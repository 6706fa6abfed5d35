"""Knapsack → 0/1 Integer Programming (folklore)."""

from reductions.builtin._integer_programs import to_integer_program
from reductions.problems.numbers.knapsack import Knapsack

knapsack_to_integer_program = to_integer_program(
    Knapsack, lambda n, bits: {"n": n, "m": 2, "bits": bits}
)
