"""The built-in problems, and what it takes to define another."""

from exact.model.constraints import Constraints
from exact.model.errors import InputError, quoted
from reductions.problems.base import Problem, problem
from reductions.problems.clique import Clique
from reductions.problems.coloring import Coloring
from reductions.problems.finite_game import FiniteGame
from reductions.problems.graphs import small_graphs
from reductions.problems.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.independent_set import IndependentSet
from reductions.problems.integer_program import IntegerProgram
from reductions.problems.knapsack import Knapsack
from reductions.problems.max_cut import MaxCut
from reductions.problems.partition import Partition
from reductions.problems.representation import Representation
from reductions.problems.sat import Sat, ThreeSat
from reductions.problems.serm import Hyperplane, Serm
from reductions.problems.set_systems import ExactCover, SetCover
from reductions.problems.subset_sum import SubsetSum
from reductions.problems.vertex_cover import VertexCover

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
