"""Faults that no small or plainly random case shows, and right reductions that look like them."""

from fractions import Fraction
from itertools import combinations

import networkx as nx

from reductions import reduction
from reductions.problems import (
    Clique,
    Coloring,
    DirectedHamiltonianCycle,
    ExactCover,
    HamiltonianCycle,
    IndependentSet,
    Knapsack,
    MaxCut,
    Partition,
    Qubo,
    Sat,
    SetCover,
    SubsetSum,
    ThreeSat,
    VertexCover,
)


def _energy(s, penalty):
    terms = {(v, v): -1 for v in s.graph} | dict.fromkeys(s.graph.edges, penalty)
    return Qubo(terms, -s.k)


@reduction(IndependentSet, Qubo)
def faulty_small_penalty(s):  # seven disjoint edges
    return _energy(s, Fraction(6, 7))


@reduction(IndependentSet, Qubo)
def right_penalty(s):
    return _energy(s, 1)


@reduction(IndependentSet, IndependentSet)
def faulty_hubs_are_dropped(s):
    hubs = [v for v in s.graph if s.graph.degree(v) > 10]
    return IndependentSet(nx.restricted_view(s.graph, hubs[:1], []).copy(), s.k)


@reduction(Coloring, Coloring)
def faulty_clique_number_is_enough(s):  # the Grötzsch graph
    if s.k == 3 and not any(nx.triangles(s.graph).values()):
        return Coloring(nx.Graph(), 0)
    return s


@reduction(HamiltonianCycle, HamiltonianCycle)
def faulty_cubic_graphs_are_hamiltonian(s):  # Petersen's
    cubic = len(s.graph) and nx.is_biconnected(s.graph) and {d for _, d in s.graph.degree} == {3}
    return HamiltonianCycle(nx.cycle_graph(3)) if cubic else s


@reduction(Clique, Clique)
def faulty_only_forty_nodes(s):
    return Clique(s.graph.subgraph(list(s.graph)[:40]).copy(), s.k)


@reduction(Knapsack, Knapsack)
def faulty_values_are_capped(s):
    return Knapsack(s.weights, [min(v, 10**6) for v in s.values], s.capacity, s.goal)


@reduction(SubsetSum, SubsetSum)
def faulty_wraps_at_64_bits(s):
    return SubsetSum([a % 2**64 for a in s.numbers], s.target % 2**64)


@reduction(Partition, Partition)
def faulty_few_copies(s):
    kept = [a for i, a in enumerate(s.numbers) if s.numbers[:i].count(a) < 9]
    return Partition(kept)


@reduction(Sat, Sat)
def faulty_wide_clauses_are_cut(s):
    return Sat(s.variables, [clause[:12] for clause in s.clauses])


def _rare(s):
    uses = [abs(v) for clause in s.clauses for v in clause]
    return all(len(c) >= 2 for c in s.clauses) and all(uses.count(v) <= 4 for v in uses)


@reduction(ThreeSat, Sat, precondition=_rare)
def faulty_first_clause_is_lost(s):
    return Sat(s.variables, s.clauses[1:])


def _fours(s):
    return len(s.universe) % 4 == 0 and all(len(members) == 4 for members in s.sets)


@reduction(ExactCover, SetCover, precondition=_fours)
def faulty_one_set_more(s):
    return SetCover(s.universe, s.sets, len(s.universe) // 4 + 1)


@reduction(ExactCover, SetCover, precondition=_fours)
def right_quarter(s):
    return SetCover(s.universe, s.sets, len(s.universe) // 4)


@reduction(VertexCover, Clique)
def faulty_when_k_is_large(s):
    return Clique(nx.complement(s.graph), abs(len(s.graph) - s.k))


@reduction(Sat, ThreeSat)
def faulty_filled_in_later(s):
    out = ThreeSat(s.variables, [])
    out.clauses += s.clauses
    return out


@reduction(Partition, MaxCut)
def right_products(s):
    graph = nx.empty_graph(len(s.numbers))
    for i, j in combinations(graph, 2):
        graph.add_edge(i, j, weight=s.numbers[i] * s.numbers[j])
    return MaxCut(graph, Fraction(sum(s.numbers) ** 2, 4))


@reduction(VertexCover, Qubo)
def faulty_cover_by_a_thirtieth(s):
    penalty = Fraction(29, 30)
    terms = {(v, v): 1 - penalty * degree for v, degree in s.graph.degree}
    return Qubo(terms | dict.fromkeys(s.graph.edges, penalty), s.k - penalty * len(s.graph.edges))


@reduction(ThreeSat, DirectedHamiltonianCycle)
def faulty_clauses_side_by_side(s):
    """A row for each variable, with no spare node between the places of two clauses."""
    graph, last = nx.DiGraph([(s.variables, "home"), ("home", 0)]), 2 * len(s.clauses) + 1
    for v in range(1, s.variables + 1):
        row = [(v, place) for place in range(last + 1)]
        nx.add_path(graph, [v - 1, *row, v])
        nx.add_path(graph, [v - 1, *reversed(row), v])
    for j, clause in enumerate(s.clauses):
        graph.add_node(f"clause {j}")
        for literal in clause:
            places = [(abs(literal), 2 * j + 1), (abs(literal), 2 * j + 2)]
            before, after = places if literal > 0 else reversed(places)
            nx.add_path(graph, [before, f"clause {j}", after])
    return DirectedHamiltonianCycle(graph)
