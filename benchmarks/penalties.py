"""python -m benchmarks.penalties: QUBO synthesis beside D-Wave's penaltymodel.

The peer is told how many auxiliary bits are needed, and does not use its cache. Our time includes
finding that number, the smallest coefficients, and checking the certificate.
"""

import time
from itertools import combinations, product
from statistics import geometric_mean

import networkx as nx
import penaltymodel

from reductions import find


def seconds(work):
    start = time.process_time()
    return work(), time.process_time() - start


def theirs(rows, bits):
    samples = [[2 * x - 1 for x in row] for row in rows], range(len(rows[0]))
    wide = {"linear_bound": (-99, 99), "quadratic_bound": (-99, 99), "min_classical_gap": 1}
    return penaltymodel.get_penalty_model(samples, nx.complete_graph(bits), use_cache=False, **wide)


def main():
    triples = list(product((0, 1), repeat=3))
    relations = [rows for size in range(1, 8) for rows in combinations(triples, size)]
    find(relations[0], "qubo"), theirs(relations[0], 3)  # imports are not timed
    ratios = []
    for rows in relations:
        found, ours = seconds(lambda rows=rows: find(rows, "qubo"))
        bits = 3 + found.facts["auxiliaries"]
        ratios.append(seconds(lambda rows=rows, bits=bits: theirs(rows, bits))[1] / ours)
    mean = geometric_mean(ratios)
    print(f"{len(ratios)} relations: geometric mean {mean:.2f}, least {min(ratios):.2f}")


main()
