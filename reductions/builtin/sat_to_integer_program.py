"""SAT → 0/1 Integer Programming, after Karp (1972)."""

from reductions.builtin._integer_programs import row_bits, to_integer_program
from reductions.problems.logic.sat import Sat

sat_to_integer_program = to_integer_program(Sat, lambda n, m: {"n": n, "m": m, "bits": row_bits(n)})
