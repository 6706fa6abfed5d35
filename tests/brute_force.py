"""Each problem's solutions from its textbook definition, with no use of its model.

A function gives the value of every feasible solution, and a sign: 1 if more is better, −1 if less
is, and 0 where there is no objective.
"""

from itertools import combinations, permutations, product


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


def coloring(p):
    palette = range(len(p.graph) if p.k is None else p.k)
    every = (dict(zip(p.graph, row)) for row in product(palette, repeat=len(p.graph)))
    proper = (c for c in every if all(c[u] != c[v] for u, v in p.graph.edges))
    return [max(c.values(), default=-1) + 1 for c in proper], -1


def hamiltonian_cycle(p):
    orders = permutations(p.graph) if len(p.graph) > 2 else ()
    cycles = {frozenset(map(frozenset, zip(order, order[1:] + order[:1]))) for order in orders}
    return feasible(all(p.graph.has_edge(*edge) for edge in cycle) for cycle in cycles)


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
    "exact-cover": lambda p: feasible(all(n == 1 for n in times) for _, times in covers(p)),
    "set-cover": lambda p: ([size for size, times in covers(p) if all(times)], -1),
    "vertex-cover": vertex_cover,
    "independent-set": lambda p: pairwise_joined(p, False),
    "clique": lambda p: pairwise_joined(p, True),
    "max-cut": max_cut,
    "max-dicut": max_dicut,
    "csp": csp,
    "coloring": coloring,
    "hamiltonian-cycle": hamiltonian_cycle,
}
