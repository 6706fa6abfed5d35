"""That a graph on the nodes 0 … n − 1 is planar, or that it is not."""

from collections.abc import Sequence
from itertools import combinations

from exact.check.base import require
from exact.proofs.gadgets import Embedding, Kuratowski


def is_planar(neighbours: Sequence[set[int]], proof: Embedding | Kuratowski) -> bool:
    """Raises Rejected if the proof shows neither."""
    if isinstance(proof, Kuratowski):
        _check_subdivision(neighbours, proof)
        return False
    rotations = proof.rotations
    listed = [sorted(each) for each in rotations] == [sorted(each) for each in neighbours]
    require(listed, "the embedding is not of this graph")
    following = {
        (u, v): (v, own[(i + 1) % len(own)])
        for v, own in enumerate(rotations)
        for i, u in enumerate(own)
    }
    edges, faces = len(following) // 2, 0
    while following:
        dart, faces = next(iter(following)), faces + 1
        while dart in following:
            dart = following.pop(dart)
    # Euler's formula gives at most 2 for each component that has an edge, and 2 only in the plane.
    unseen, components = {v for v, near in enumerate(neighbours) if near}, 0
    nodes = len(unseen)
    while unseen:
        waiting, components = [unseen.pop()], components + 1
        for v in waiting:
            waiting += neighbours[v] & unseen
            unseen -= neighbours[v]
    require(nodes - edges + faces == 2 * components, "the embedding is not in the plane")
    return True


def _check_subdivision(neighbours: Sequence[set[int]], proof: Kuratowski) -> None:
    near: dict[int, set[int]] = {}
    for u, v in proof.edges:
        require(0 <= u < len(neighbours) and v in neighbours[u], "an edge is not in the graph")
        near.setdefault(u, set()).add(v)
        near.setdefault(v, set()).add(u)
    for v in list(near):
        if len(near[v]) == 2:  # contracting an edge keeps a planar graph planar
            a, b = near.pop(v)
            near[a], near[b] = near[a] - {v} | {b}, near[b] - {v} | {a}
    complete = len(near) == 5 and all(len(others) == 4 for others in near.values())
    bipartite = len(near) == 6 and any(
        all(near[v] == near.keys() - set(side) for v in side) for side in combinations(near, 3)
    )
    require(complete or bipartite, "the edges are no subdivision of K₅ or K₃,₃")
