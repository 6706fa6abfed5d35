"""Seeded samples as arrays (x, y, r), and reductions as a user would write them."""

import networkx as nx
import numpy as np

from reductions import reduction
from reductions.problems import Clique, Coloring, IndependentSet, VertexCover


def sample(seed, n, d, norm="l2", flips=0, stretch=1.0, reward=None):
    """Normal features to three decimals, labelled by a hidden classifier.

    Rewards are uniform in [−1, 1] unless `reward` gives one for all. With a `stretch` above 1
    the labels suit agents who reach too far, so only the non-convex part of the search can refute.
    """
    rng = np.random.default_rng([seed, n, d])
    x, w = rng.normal(size=(2 * n, d)).round(3), rng.normal(size=d)
    r = rng.uniform(-1, 1, 2 * n).round(3) if reward is None else np.full(2 * n, reward)
    scores = x @ w / np.linalg.norm(w, {"l2": 2, "linf": 1}[norm]) + stretch * r
    scores -= np.median(scores)
    clear = np.flatnonzero(abs(scores) > 0.01)[:n]  # so that no peer's tolerance decides
    y = np.where(scores[clear] > 0, 1, -1)
    y[rng.choice(n, flips, replace=False)] *= -1
    return x[clear], y, r[clear]


def essentially_adversarial(seed, n, d, flips=0):
    x, y, _ = sample(seed, n, d, flips=flips, reward=0.0)
    spread = np.random.default_rng(seed).uniform(0, 0.005, n).round(4)
    return x, y, (0.5 - y * spread).round(4)


@reduction(IndependentSet, Clique)
def complement(source):
    return Clique(nx.complement(source.graph), source.k)


@reduction(VertexCover, VertexCover)
def subdivide_twice(source):
    graph = nx.empty_graph(source.graph)
    for u, v in source.graph.edges:
        nx.add_path(graph, [u, (u, v), (v, u), v])
    return VertexCover(graph, source.k + source.graph.number_of_edges())


@reduction(Coloring, Coloring)
def add_apex(source):
    graph = source.graph.copy()
    graph.add_edges_from(("apex", v) for v in source.graph)
    return Coloring(graph, source.k + 1)
