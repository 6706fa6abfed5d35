"""Exact Cover by 3-Sets: Exact Cover, where every set has three elements.

Garey and Johnson (1979).
"""

from reductions.core.problem import problem
from reductions.problems.sets.exact_cover import ExactCover
from reductions.shapes.annotations import Triples


@problem
class ExactCoverBy3Sets(ExactCover):
    name = "exact-cover-by-3-sets"
    sets: Triples
