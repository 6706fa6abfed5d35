"""Set Cover → 0/1 Integer Programming (folklore)."""

from reductions.builtin._integer_programs import row_bits, to_integer_program
from reductions.problems.sets.set_cover import SetCover

set_cover_to_integer_program = to_integer_program(
    SetCover, lambda n, m: {"n": m, "m": n + 1, "bits": row_bits(m)}
)
