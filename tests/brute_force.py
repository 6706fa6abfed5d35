"""Each problem's solutions from its textbook definition, with no use of its model.

A function gives the value of every feasible solution, and a sign: 1 if more is better, −1 if less
is, and 0 where there is no objective.
"""

from itertools import combinations, permutations, product
from math import prod

import networkx as nx
import sympy
import z3


def subsets(members):
    members = list(members)
    return [set(c) for n in range(len(members) + 1) for c in combinations(members, n)]


def true_counts(p):
    """For each assignment, the number of true literals in each clause."""
    for true in subsets(range(1, p.variables + 1)):
        yield [sum((abs(v) in true) == (v > 0) for v in clause) for clause in p.clauses]


def feasible(tests):
    return [0 for passed in tests if passed], 0


def sat(p):
    return feasible(map(all, true_counts(p)))


def nae(p):
    return feasible(all(0 < n < len(c) for n, c in zip(row, p.clauses)) for row in true_counts(p))


def one_in_three(p):
    return feasible(all(n == 1 for n in row) for row in true_counts(p))


def max_2_sat(p):
    return [sum(map(bool, row)) for row in true_counts(p)], 1


def max_sat(p):
    lost = ([w for n, w in zip(row, p.weights) if not n] for row in true_counts(p))
    return [sum(weights) for weights in lost if all(w < p.top for w in weights)], -1


def sums(numbers):
    return [sum(numbers[i] for i in part) for part in subsets(range(len(numbers)))]


def knapsack(p):
    return [
        value for weight, value in zip(sums(p.weights), sums(p.values)) if weight <= p.capacity
    ], 1


def integer_program(p):
    def meets(ones, a, low, high):
        total = sum(x for j, x in a.items() if j in ones)
        return (low is None or low <= total) and (high is None or total <= high)

    return feasible(
        all(meets(ones, *row) for row in p.rows) for ones in subsets(range(p.variables))
    )


def mixed_program(p):
    """For integers alone."""

    def total(a, x):
        return sum(a[name] * x[name] for name in a)

    def meets(x, a, low, high):
        return (low is None or low <= total(a, x)) and (high is None or total(a, x) <= high)

    ranges = [range(low, high + 1) for _, low, high in p.variables.values()]
    points = (dict(zip(p.variables, values)) for values in product(*ranges))
    sense, costs, constant = p.objective
    reached = [total(costs, x) + constant for x in points if all(meets(x, *row) for row in p.rows)]
    return reached, 1 if sense == "max" else -1


def qubo(p):
    names = {v for pair in p.terms for v in pair}
    return [
        sum(w for pair, w in p.terms.items() if set(pair) <= ones) for ones in subsets(names)
    ], -1


def covers(p):
    for chosen in subsets(range(len(p.sets))):
        yield len(chosen), [sum(e in p.sets[i] for i in chosen) for e in p.universe]


def vertex_cover(p):
    return [len(s) for s in subsets(p.graph) if all(u in s or v in s for u, v in p.graph.edges)], -1


def pairwise_joined(p, wanted):
    sets = subsets(p.graph)
    return [
        len(s) for s in sets if all(p.graph.has_edge(*e) == wanted for e in combinations(s, 2))
    ], 1


def max_cut(p):
    edges = list(p.graph.edges(data="weight", default=1))
    return [sum(w for u, v, w in edges if (u in s) != (v in s)) for s in subsets(p.graph)], 1


def max_dicut(p):
    arcs = list(p.graph.edges(data="weight", default=1))
    return [sum(w for u, v, w in arcs if u in s and v not in s) for s in subsets(p.graph)], 1


def csp(p):
    every = product(range(p.domain), repeat=p.variables)
    return feasible(
        all([x[v] for v in scope] in p.relations[i] for i, scope in p.uses) for x in every
    )


def colourings(graph, k):
    palette = range(len(graph) if k is None else k)
    every = (dict(zip(graph, row)) for row in product(palette, repeat=len(graph)))
    proper = (c for c in every if all(c[u] != c[v] for u, v in graph.edges))
    return [max(c.values(), default=-1) + 1 for c in proper], -1


def cycles(graph):
    """Those through every node, each as a set of edges."""
    directed = graph.is_directed()
    orders = permutations(graph) if len(graph) > (1 if directed else 2) else ()
    edge = tuple if directed else frozenset
    every = {frozenset(map(edge, zip(order, order[1:] + order[:1]))) for order in orders}
    return [cycle for cycle in every if all(graph.has_edge(*edge) for edge in cycle)]


def weight(graph, edges):
    return sum(graph.edges[tuple(edge)].get("weight", 1) for edge in edges)


def acyclic_without(graph, nodes=(), arcs=()):
    return nx.is_directed_acyclic_graph(nx.restricted_view(graph, nodes, arcs))


def steiner_tree(p):
    def connects(edges):
        graph = nx.Graph(list(edges))
        graph.add_nodes_from(p.terminals)
        return nx.is_connected(graph)

    return [weight(p.graph, edges) for edges in subsets(p.graph.edges) if connects(edges)], -1


def multicoloured_clique(p):
    classes = [[v for v, c in zip(p.graph, p.colours) if c == own] for own in set(p.colours)]
    return feasible(
        all(p.graph.has_edge(*e) for e in combinations(nodes, 2)) for nodes in product(*classes)
    )


def matching(p):
    return feasible(
        all(sorted(point[axis] for point in some) == list(range(p.n)) for axis in range(3))
        for some in combinations(p.points, p.n)
    )


def circuit_sat(p):
    def output(inputs):
        wires = [None, *inputs]
        for gate in p.gates:
            wires.append(all(wires[abs(w)] == (w > 0) for w in gate))
        return wires[-1]

    return feasible(map(output, product((False, True), repeat=p.inputs)))


def ising(p):
    def energy(up):
        spin = {v: 1 if v in up else -1 for v in names}
        return sum(w * prod(spin[v] for v in set(pair)) for pair, w in p.terms.items())

    names = {v for pair in p.terms for v in pair}
    return list(map(energy, subsets(names))), -1


def placings(numbers, places):
    """Each as the list of what is in each place."""
    for row in product(range(places), repeat=len(numbers)):
        yield [[a for a, i in zip(numbers, row) if i == j] for j in range(places)]


def three_partition(p):
    return feasible(
        all(len(own) == 3 and sum(own) == sum(bins[0]) for own in bins)
        for bins in placings(p.numbers, len(p.numbers) // 3)
    )


def bin_packing(p):
    count = len(p.weights) if p.k is None else min(p.k, len(p.weights))
    fitting = (b for b in placings(p.weights, count) if all(sum(own) <= p.capacity for own in b))
    return [max((j for j, own in enumerate(b, 1) if own), default=0) for b in fitting], -1


def multiprocessor_scheduling(p):
    every = placings(p.times, min(p.machines, len(p.times)))
    return [max(map(sum, jobs), default=0) for jobs in every], -1


def job_sequencing(p):
    def can_be_on_time(jobs):
        return any(
            all(
                sum(p.times[j] for j in order[: i + 1]) <= p.deadlines[job]
                for i, job in enumerate(order)
            )
            for order in permutations(jobs)
        )

    feasible_sets = filter(can_be_on_time, subsets(range(len(p.times))))
    return [sum(p.penalties) - sum(p.penalties[j] for j in jobs) for jobs in feasible_sets], -1


def veto_manipulation(p):
    rivals = ((p.first + s, p.second + sum(p.weights) - s) for s in sums(p.weights))
    return feasible(p.favourite < min(vetoes) for vetoes in rivals)


def sparse_regression(p):
    def spans(used):
        columns = [[0] * len(p.b), *(p.columns[j] for j in used)]
        return sympy.Matrix(columns).rank() == sympy.Matrix([*columns, p.b]).rank()

    return [len(used) for used in subsets(range(len(p.columns))) if spans(used)], -1


def least_error_halfspace(p):
    points = p.positives + p.negatives
    w, b = z3.RealVector("w", len(points[0]) if points else 0), z3.Real("b")
    scores = [sum(a * x for a, x in zip(w, point)) + b for point in points]
    right = [s >= 0 if i < len(p.positives) else s < 0 for i, s in enumerate(scores)]
    solver = z3.Solver()
    return [
        len(wrong)
        for wrong in subsets(range(len(points)))
        if solver.check(*(each for i, each in enumerate(right) if i not in wrong)) == z3.sat
    ], -1


def exact_cover(p):
    return feasible(all(n == 1 for n in times) for _, times in covers(p))


def three_coloring(p):
    return feasible(True for _ in colourings(p.graph, 3)[0])


BRUTE_FORCE = {
    "sat": sat,
    "3-sat": sat,
    "nae-3-sat": nae,
    "one-in-three-sat": one_in_three,
    "max-2-sat": max_2_sat,
    "max-sat": max_sat,
    "partition": lambda p: feasible(2 * s == sum(p.numbers) for s in sums(p.numbers)),
    "subset-sum": lambda p: feasible(s == p.target for s in sums(p.numbers)),
    "knapsack": knapsack,
    "integer-program": integer_program,
    "mixed-program": mixed_program,
    "qubo": qubo,
    "exact-cover": exact_cover,
    "set-cover": lambda p: ([size for size, times in covers(p) if all(times)], -1),
    "vertex-cover": vertex_cover,
    "independent-set": lambda p: pairwise_joined(p, False),
    "clique": lambda p: pairwise_joined(p, True),
    "max-cut": max_cut,
    "max-dicut": max_dicut,
    "csp": csp,
    "coloring": lambda p: colourings(p.graph, p.k),
    "clique-cover": lambda p: colourings(nx.complement(p.graph), p.k),
    "3-coloring": three_coloring,
    "planar-3-coloring": three_coloring,
    "hamiltonian-cycle": lambda p: feasible(cycles(p.graph)),
    "directed-hamiltonian-cycle": lambda p: feasible(cycles(p.graph)),
    "travelling-salesman": lambda p: ([weight(p.graph, cycle) for cycle in cycles(p.graph)], -1),
    "subcubic-vertex-cover": vertex_cover,
    "dominating-set": lambda p: (
        [len(s) for s in subsets(p.graph) if nx.is_dominating_set(p.graph, s)],
        -1,
    ),
    "feedback-vertex-set": lambda p: (
        [len(s) for s in subsets(p.graph) if acyclic_without(p.graph, nodes=s)],
        -1,
    ),
    "feedback-arc-set": lambda p: (
        [len(s) for s in subsets(p.graph.edges) if acyclic_without(p.graph, arcs=s)],
        -1,
    ),
    "steiner-tree": steiner_tree,
    "multicoloured-clique": multicoloured_clique,
    "exact-3-sat": sat,
    "bounded-3-sat": sat,
    "circuit-sat": circuit_sat,
    "exact-cover-by-3-sets": exact_cover,
    "3-dimensional-matching": matching,
    "set-packing": lambda p: ([size for size, times in covers(p) if set(times) <= {0, 1}], 1),
    "hitting-set": lambda p: (
        [len(s) for s in subsets(p.universe) if all(s & set(own) for own in p.sets)],
        -1,
    ),
    "set-splitting": lambda p: feasible(
        all(set(own) & s and set(own) - s for own in p.sets) for s in subsets(p.universe)
    ),
    "ising": ising,
    "3-partition": three_partition,
    "bin-packing": bin_packing,
    "multiprocessor-scheduling": multiprocessor_scheduling,
    "job-sequencing": job_sequencing,
    "veto-manipulation": veto_manipulation,
    "sparse-regression": sparse_regression,
    "least-error-halfspace": least_error_halfspace,
}
