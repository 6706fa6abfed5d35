"""Exact Cover → 0/1 Integer Programming (folklore)."""

from reductions.builtin._integer_programs import row_bits, to_integer_program
from reductions.problems.sets.exact_cover import ExactCover

exact_cover_to_integer_program = to_integer_program(
    ExactCover, lambda n, m: {"n": m, "m": n, "bits": row_bits(m)}
)
