"""Vertex Cover → 0/1 Integer Programming (folklore)."""

from reductions.builtin._integer_programs import row_bits, to_integer_program
from reductions.problems.graphs.vertex_cover import VertexCover

vertex_cover_to_integer_program = to_integer_program(
    VertexCover, lambda n, m: {"n": n, "m": m + 1, "bits": row_bits(n)}
)
