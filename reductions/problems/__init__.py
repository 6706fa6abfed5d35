"""The built-in problems, and what it takes to define another."""

from exact.errors import InputError, quoted
from exact.model.constraints import Constraints
from reductions.core.problem import Problem, problem
from reductions.problems.graphs.clique import Clique
from reductions.problems.graphs.coloring import Coloring
from reductions.problems.graphs.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.learning.finite_game import FiniteGame
from reductions.problems.learning.representation import Representation
from reductions.problems.learning.serm import Hyperplane, Serm
from reductions.problems.logic.sat import Sat, ThreeSat
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.problems.numbers.knapsack import Knapsack
from reductions.problems.numbers.partition import Partition
from reductions.problems.numbers.subset_sum import SubsetSum
from reductions.problems.sets.set_cover import ExactCover, SetCover
from reductions.shapes.graphs import small_graphs

__all__ = [
    "PROBLEMS",
    "Clique",
    "Coloring",
    "Constraints",
    "ExactCover",
    "FiniteGame",
    "HamiltonianCycle",
    "Hyperplane",
    "IndependentSet",
    "IntegerProgram",
    "Knapsack",
    "MaxCut",
    "Partition",
    "Problem",
    "Representation",
    "Sat",
    "Serm",
    "SetCover",
    "SubsetSum",
    "ThreeSat",
    "VertexCover",
    "named",
    "problem",
    "small_graphs",
]

PROBLEMS: dict[str, type[Problem]] = {
    kind.name: kind
    for kind in map(globals().get, __all__)
    if isinstance(kind, type) and Problem in kind.__mro__[1:] and issubclass(kind, Problem)
}


def named(name: object, extra: dict[str, type[Problem]] | None = None) -> type[Problem]:
    known = {**PROBLEMS, **(extra or {})}
    if not isinstance(name, str) or name not in known:
        raise InputError(f"the problem {quoted(name)} is not one of {', '.join(known)}")
    return known[name]
