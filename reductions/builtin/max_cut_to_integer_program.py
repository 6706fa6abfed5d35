"""Max Cut → 0/1 Integer Programming (folklore)."""

from reductions.builtin._integer_programs import to_integer_program
from reductions.problems.graphs.max_cut import MaxCut

max_cut_to_integer_program = to_integer_program(
    MaxCut, lambda n, m, bits: {"n": n + m, "m": 2 * m + 1, "bits": bits + 2}
)
