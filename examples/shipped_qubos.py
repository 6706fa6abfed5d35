"""Other people's QUBO formulations, as they ship and at their default penalties.

pip install dimod dwave-networkx qubovert
reductions verify examples/shipped_qubos.py
python examples/shipped_qubos.py

Each promises that its ground states are the optimal solutions. So the bound k becomes an energy,
and every state that reaches it is mapped back. docs/findings.md has the results.
"""

import warnings
from itertools import combinations, product

import dimod
import networkx as nx
import qubovert.problems as qubovert
from dimod import generators

from reductions import problem, reduction, solve
from reductions.problems import (
    Coloring,
    IndependentSet,
    MaxCut,
    MultiprocessorScheduling,
    Partition,
    Qubo,
    SetCover,
    TravellingSalesman,
    VertexCover,
)
from reductions.shapes.annotations import WeightedGraph

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from dwave_networkx import algorithms as old

SMALL = 100  # the libraries compute in doubles, and rounding is not what we are looking for


def reaching(bqm, energy):
    return Qubo.from_dimod(bqm, energy)[0]


def tightened(source, k, stricter=min):
    """No looser than the optimum, since a state above the ground state may break a constraint."""
    best = solve(source, optimum=True).optimum
    return k if best is None else stricter(k, best)


def by_energy(checked):
    """The same without its map. If this fails, every ground state is wrong, and not just one."""
    declared = {"precondition": checked.precondition, "cases": checked.cases}
    return reduction(checked.source, Qubo, name=f"{checked.name}_energy", **declared)(checked.build)


def is_small(numbers):
    return len(numbers) <= 8 and all(0 < a <= SMALL and a == int(a) for a in numbers)


def has_few_nodes(source):
    """The search would spend its time on larger ones, and decide few of them."""
    return len(source.graph) <= 8


def weights(graph):
    return [weight for _, _, weight in graph.edges(data="weight", default=1)]


def is_unweighted(source):
    return has_few_nodes(source) and set(weights(source.graph)) <= {1}


def is_feasible(instance):
    """Nothing is promised where there is no solution at any price."""
    return solve(instance, optimum=True).optimum is not None


# D-Wave. The formulations of dwave-networkx moved to dimod.generators, which dwave-graphs calls.


def same(moved, original):
    """One verdict covers both homes, since a difference would be a crash."""
    if isinstance(original, dict):
        original = dimod.BQM.from_qubo(original)
    assert moved == original, "dimod and dwave-networkx differ"
    return moved


@reduction(IndependentSet, Qubo, precondition=has_few_nodes)
def dwave_independent_set(source):
    graph = source.graph
    moved = generators.maximum_independent_set(graph.edges, graph.nodes)
    bqm = same(moved, old.maximum_weighted_independent_set_qubo(graph))
    return reaching(bqm, -tightened(source, source.k, max))


dwave_independent_set.backward(lambda source, ones: ones)


@reduction(Coloring, Qubo, precondition=lambda source: source.k <= len(source.graph) <= 6)
def dwave_vertex_coloring(source):
    graph, colours = source.graph, range(source.k)
    bqm = same(generators.vertex_coloring(graph, colours), old.vertex_color_qubo(graph, colours))
    return reaching(bqm, -len(graph))


dwave_vertex_coloring.backward(lambda source, ones: dict(ones))


@problem
class MaximalMatching:
    """Is there a matching of at most k edges to which no edge can be added?"""

    graph: nx.Graph
    k: int

    def model(self, m):
        chosen = m.bools(map(frozenset, self.graph.edges))
        at = {v: sum(chosen[frozenset(e)] for e in self.graph.edges(v)) for v in self.graph}
        for u, v in self.graph.edges:
            m.require((at[u] <= 1) & (at[v] <= 1) & (at[u] + at[v] >= 1))
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen


@reduction(MaximalMatching, Qubo, precondition=has_few_nodes)
def dwave_min_maximal_matching(source):
    moved = generators.min_maximal_matching(source.graph)
    bqm = same(moved, old.matching.min_maximal_matching_bqm(source.graph))
    return reaching(bqm, tightened(source, source.k))


dwave_min_maximal_matching.backward(lambda source, ones: ones)


@reduction(MaxCut, Qubo, precondition=is_unweighted)
def dwave_structural_imbalance(source):
    """A spin model. With every edge hostile, the least imbalance leaves the greatest cut."""
    signed = source.graph.copy()
    nx.set_edge_attributes(signed, -1, "sign")
    original = dimod.BQM.from_ising(*old.social.structural_imbalance_ising(signed))
    bqm = same(generators.structural_imbalance(signed), original)
    return reaching(bqm, len(signed.edges) - 2 * tightened(source, source.k, max))


dwave_structural_imbalance.backward(lambda source, ones: ones)


def is_complete(source):
    n, m = len(source.graph), len(source.graph.edges)
    return 3 <= n <= 4 and 2 * m == n * (n - 1) and is_small(weights(source.graph))


def complete_graph(rng, size):
    graph = nx.Graph()
    for u, v in combinations(range(rng.randint(3, 4)), 2):
        graph.add_edge(u, v, weight=rng.choice([1, 2, rng.randint(1, SMALL)]))
    return TravellingSalesman(graph, solve(TravellingSalesman(graph)).optimum - rng.randint(0, 1))


@reduction(TravellingSalesman, Qubo, precondition=is_complete, cases=complete_graph)
def dwave_traveling_salesperson(source):
    graph = nx.Graph()
    graph.add_weighted_edges_from(
        (u, v, int(weight)) for u, v, weight in source.graph.edges(data="weight", default=1)
    )
    bqm = same(generators.traveling_salesperson(graph), old.traveling_salesperson_qubo(graph))
    # Every tour's energy is its length plus one constant. The 1e-9 forgives rounding.
    tour = list(graph)
    energy = bqm.energy({(v, t): int(tour[t] == v) for v, t in bqm.variables})
    length = nx.path_weight(graph, [*tour, tour[0]], "weight")
    return reaching(bqm, energy - length + float(tightened(source, source.k)) + 1e-9)


@dwave_traveling_salesperson.backward
def _(source, ones):
    return [v for v, _ in sorted(ones, key=lambda visit: visit[1])]


# qubovert


def model_of(formulation):
    matrix = formulation.to_qubo()
    bqm = dimod.BQM.from_qubo(matrix.Q, matrix.offset)
    bqm.add_linear_from((i, 0) for i in range(formulation.num_binary_variables))
    return bqm


def decoded(formulation, ones):
    bits = range(formulation.num_binary_variables)
    return formulation.convert_solution({i: int(i in ones) for i in bits})


@reduction(VertexCover, Qubo, precondition=has_few_nodes)
def qubovert_vertex_cover(source):
    return reaching(
        model_of(qubovert.VertexCover(set(source.graph.edges))), tightened(source, source.k)
    )


@qubovert_vertex_cover.backward
def _(source, ones):
    return decoded(qubovert.VertexCover(set(source.graph.edges)), ones)


def set_cover(source):
    """Elements are numbered, or the order of a set of strings would number the bits."""
    sets = [set(map(source.universe.index, members)) for members in source.sets]
    return qubovert.SetCover(set(range(len(source.universe))), sets)


@reduction(
    SetCover,
    Qubo,
    precondition=lambda source: 0 < len(source.universe) <= 4 and is_feasible(source),
)
def qubovert_set_cover(source):
    return reaching(model_of(set_cover(source)), tightened(source, source.k))


qubovert_set_cover.backward(lambda source, ones: decoded(set_cover(source), ones))


@reduction(Partition, Qubo, precondition=lambda source: is_small(source.numbers))
def qubovert_number_partitioning(source):
    return reaching(model_of(qubovert.NumberPartitioning(source.numbers)), 0)


qubovert_number_partitioning.backward(lambda source, ones: ones)


@problem
class Bisection:
    """Can the nodes be split into two halves with edges of weight at most k between them?"""

    graph: WeightedGraph
    k: int

    def model(self, m):
        side = m.bools(self.graph)
        m.require(2 * sum(side.values()) == len(self.graph))
        cut = [side[u] ^ side[v] for u, v in self.graph.edges]
        m.minimize(m.dot(weights(self.graph), cut), bound=self.k)
        return side


def graph_partitioning(source):
    numbered = nx.convert_node_labels_to_integers(source.graph)
    return qubovert.GraphPartitioning(
        dict(zip(numbered.edges, map(int, weights(numbered)), strict=True))
    )


def has_halves(source):
    """qubovert knows a node only by its edges."""
    return len(source.graph) % 2 == 0 and not list(nx.isolates(source.graph))


@reduction(
    Bisection, Qubo, precondition=lambda source: has_halves(source) and is_unweighted(source)
)
def qubovert_graph_partitioning(source):
    return reaching(model_of(graph_partitioning(source)), tightened(source, source.k))


@qubovert_graph_partitioning.backward
def _(source, ones):
    return {list(source.graph)[i] for i in decoded(graph_partitioning(source), ones)[0]}


qubovert_graph_partitioning_energy = by_energy(qubovert_graph_partitioning)


@reduction(Bisection, Qubo, precondition=lambda s: has_halves(s) and is_small(weights(s.graph)))
def qubovert_weighted_graph_partitioning_energy(source):
    return qubovert_graph_partitioning(source)


def has_few_jobs(source):
    return is_small(source.times) and 1 <= source.machines <= len(source.times) <= 4


@reduction(MultiprocessorScheduling, Qubo, precondition=has_few_jobs)
def qubovert_job_sequencing(source):
    formulation = qubovert.JobSequencing(source.times, source.machines)
    return reaching(model_of(formulation), tightened(source, source.deadline))


@qubovert_job_sequencing.backward
def _(source, ones):
    jobs = decoded(qubovert.JobSequencing(source.times, source.machines), ones)
    places = sorted((job, machine) for machine, own in enumerate(jobs) for job in own)
    return [machine for _, machine in places]


qubovert_job_sequencing_energy = by_energy(qubovert_job_sequencing)


@problem
class OneEquation:
    """Do some items, each a weight and a cost, weigh exactly `total` and cost at most k?"""

    items: list[tuple[int, int]]
    total: int
    k: int

    def model(self, m):
        x = m.bools(len(self.items))
        m.require(m.dot([weight for weight, _ in self.items], x) == self.total)
        m.minimize(m.dot([cost for _, cost in self.items], x), bound=self.k)
        return x


def can_be_met(source):
    return (
        source.items
        and is_small([a for item in source.items for a in item])
        and is_feasible(source)
    )


@reduction(OneEquation, Qubo, precondition=can_be_met)
def qubovert_bilp(source):
    row, costs = zip(*source.items, strict=True)
    return reaching(model_of(qubovert.BILP(costs, [row], [source.total])), source.k)


qubovert_bilp.backward(lambda source, ones: ones)

qubovert_bilp_energy = by_energy(qubovert_bilp)


# D-Wave's minimum colouring has no energy for "at most k colours", so it gets one graph.


def colourings(graph, colours):
    found = [{}]
    for v in graph:
        found = [so_far | {v: c} for so_far in found for c in colours]
        found = [each for each in found if all(each.get(u) != each[v] for u in graph[v])]
    return found


def colouring_energies():
    """The least of all colourings with three colours, and that of one with four. The graph is an
    edge with three triangles at each end."""
    graph, with_four = nx.Graph([("a", "b")]), {"a": 2, "b": 3}
    for end, i in product("ab", range(3)):
        nx.add_cycle(graph, [end, (end, i, 0), (end, i, 1)])
        with_four |= {(end, i, 0): 0, (end, i, 1): 1}
    bqm = same(generators.min_vertex_coloring(graph), old.min_vertex_color_qubo(graph))
    terms = Qubo.from_dimod(bqm)[0].terms

    def energy(colouring):
        ones = set(colouring.items())
        return sum(weight for pair, weight in terms.items() if ones.issuperset(pair))

    palettes = combinations({colour for _, colour in bqm.variables}, 3)
    with_three = (each for palette in palettes for each in colourings(graph, palette))
    return {3: min(map(energy, with_three)), 4: energy(with_four)}


if __name__ == "__main__":
    for colours, energy in colouring_energies().items():
        print(f"min_vertex_coloring: {colours} colours reach the energy {float(energy):.3f}")
