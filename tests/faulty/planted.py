"""One fault of each other kind. Each function's name says what is wrong with it."""

import random

import networkx as nx
import sympy

from reductions import reduction
from reductions.problems import Clique, IndependentSet, Partition, Sat, SubsetSum, VertexCover

n, m = sympy.symbols("n m")


def _halved(source):
    return SubsetSum([2 * a for a in source.numbers], sum(source.numbers))


@reduction(VertexCover, IndependentSet)
def backward_trusts_the_first_solution(source):
    graph = nx.relabel_nodes(source.graph, lambda v: (v,))
    graph.add_edge("left", "right")
    return IndependentSet(graph, len(source.graph) - source.k + 1)


@backward_trusts_the_first_solution.backward
def _(source, chosen):
    return {v for v in source.graph if (v,) not in chosen} if "left" in chosen else set()


forward_drops_an_index = reduction(Partition, SubsetSum, name="forward_drops_an_index")(_halved)
forward_drops_an_index.forward(lambda source, side: side - {3})


@reduction(Sat, Sat)
def crashes_on_an_unused_variable(source):
    used = sorted({abs(v) for clause in source.clauses for v in clause})
    new = {v: used.index(v) + 1 for v in range(1, source.variables + 1)}
    return Sat(len(new), [[new[v] if v > 0 else -new[-v] for v in c] for c in source.clauses])


@reduction(IndependentSet, Clique)
def loses_isolated_nodes(source):
    return Clique(nx.complement(nx.Graph(list(source.graph.edges))), source.k)


def _with_apex(source, apex):
    graph = source.graph.copy()
    nx.add_star(graph, [apex, *(v for v in source.graph if v != apex)])
    return Clique(graph, source.k + 1)


@reduction(Clique, Clique, size={"m": m})
def understates_its_size(source):
    return _with_apex(source, object())


@reduction(Clique, Clique)
def names_clash(source):
    return _with_apex(source, len(source.graph))


@reduction(Partition, Partition)
def unseeded(source):
    return Partition(random.sample(source.numbers, len(source.numbers)))


@reduction(Partition, Partition)
def hash_ordered(source):
    named = {f"item {i}": a for i, a in enumerate(source.numbers)}
    return Partition([named[name] for name in set(named)])


@reduction(Partition, SubsetSum)
def returns_the_wrong_type(source):
    return source


@reduction(Partition, SubsetSum)
def makes_a_negative_number(source):
    return SubsetSum([-1], 1) if 2 in source.numbers else _halved(source)


@reduction(Partition, SubsetSum)
def rounds_through_a_double(source):
    return SubsetSum([int(2.0 * a) for a in source.numbers], sum(source.numbers))
