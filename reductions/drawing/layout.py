"""Straight-line drawings. A planar graph gets no crossings, and every edge keeps clear of nodes.

Tutte's barycentric drawing is the start. Forces then spread it out, in steps too short for a node
to cross an edge.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import spsolve

from exact.numbers.vectors import Floats

Pairs: TypeAlias = NDArray[np.intp]
Points: TypeAlias = NDArray[np.complex128]
_ROOM = 0.6  # edges push away the nodes within this distance, where 1 is an edge's ideal length
_CRAMPED = 3000  # times its tightest gap that a drawing may measure
_WORK = 3 * 10**7  # pairs of a node and an edge, over all steps


def gaps(points: Points, edges: Pairs) -> tuple[Points, Floats, Floats]:
    """For each node and edge: the vector to the node from the edge's nearest point, its length
    (infinite for the node's own edges), and how far along the edge that point is."""
    start, along = points[edges[:, 0]], points[edges[:, 1]] - points[edges[:, 0]]
    offset = points[:, None] - start
    share = np.clip((offset * along.conj()).real / np.maximum(abs(along) ** 2, 1e-300), 0, 1)
    away = offset - share * along
    distance = np.maximum(abs(away), 1e-15)
    distance[edges.T, np.arange(len(edges))] = np.inf
    return away, distance, share


def separations(points: Points) -> Floats:
    apart: Floats = np.maximum(abs(points[:, None] - points), 1e-15)
    np.fill_diagonal(apart, np.inf)
    return apart


def _crossings(points: Points, edges: Pairs) -> int:
    a, b = points[edges.T]
    sides = [((end - a[:, None]) * (b - a).conj()[:, None]).imag for end in (a, b)]
    # A shared end is on the line, up to rounding.
    splits = (np.minimum(*sides) < -1e-12) & (np.maximum(*sides) > 1e-12)
    return int((splits & splits.T).sum()) // 2


def _circle(count: int) -> Points:
    """Clockwise from the top; two points lie left and right."""
    return (-1 if count == 2 else 1j) * np.exp(-2j * np.pi * np.arange(count) / max(count, 1))


def _embedded(graph: Any, rim: Sequence[int]) -> tuple[Any, list[int]] | None:
    """A connected embedding whose outer face is a new cycle through the rim, and that cycle."""
    n, framed = len(graph), graph.copy()
    cycle = [x for i, v in enumerate(rim) for x in (v, n + 2 * i, n + 2 * i + 1)]
    nx.add_cycle(framed, cycle)
    for component in list(nx.connected_components(framed)):
        if n not in component:
            framed.add_edge(n, min(component))
    framed.add_edges_from((-1, v) for v in cycle)
    planar, embedding = nx.check_planarity(framed)
    if not planar:
        return None
    around = embedding.get_data()
    del around[-1]
    for i, v in enumerate(cycle):
        # What lies outside the cycle hangs from this node alone, so it can be turned inwards.
        at = around[v].index(-1)
        order = around[v][at + 1 :] + around[v][:at]
        first, last = (u for u in order if u in (cycle[i - 1], cycle[(i + 1) % len(cycle)]))
        around[v] = [first, *(u for u in order if u not in (first, last)), last]
    embedding = nx.PlanarEmbedding()
    embedding.set_data(around)
    return embedding, cycle


def _faces(embedding: Any) -> list[list[int]]:
    seen: set[tuple[int, int]] = set()
    return [embedding.traverse_face(*edge, seen) for edge in embedding.edges if edge not in seen]


def _barycentric(graph: Any, rim: Sequence[int]) -> Points | None:
    """With the rim on the unit circle. None if that forces a crossing."""
    if (found := _embedded(graph, rim)) is None:
        return None
    embedding, cycle = found
    faces, mesh = _faces(embedding), nx.Graph(embedding.edges)
    faces.remove(next(f for f in faces if len(f) == len(cycle) and set(f) == set(cycle)))
    # Tutte's theorem needs triangles. A ring of new nodes makes them even where a face repeats one.
    for i, face in enumerate(faces):
        ring = [(i, j) for j in range(len(face))]
        nx.add_cycle(mesh, ring)
        for corner, ends in zip(ring, pairwise([*face, face[0]]), strict=True):
            mesh.add_edges_from((corner, v) for v in (*ends, (i, -1)))
    inner = [v for v in mesh if v not in cycle]
    outer = np.exp(-2j * np.pi * np.arange(len(cycle)) / len(cycle)) * _circle(len(rim))[0]
    laplacian, k = nx.laplacian_matrix(mesh, [*cycle, *inner]).tocsc(), len(cycle)
    solved = spsolve(laplacian[k:, k:].astype(complex), -laplacian[k:, :k] @ outer)
    where = dict(zip([*cycle, *inner], [*outer, *solved], strict=True))
    return np.array([where[v] for v in graph])


def _on_grid(graph: Any, rim: Sequence[int]) -> Points:
    """Chrobak and Payne's drawing. It is lopsided, but Tutte's shrinks nested cycles
    exponentially, and this does not."""
    found = _embedded(graph, rim or [0])
    assert found is not None
    embedding, cycle = found
    # NetworkX puts the longest face outside, so ours gets a long tail.
    around = embedding.get_data()
    tail = [cycle[1], *range(len(around) + len(cycle), 2 * len(around) + len(cycle))]
    for u, v in pairwise(tail):
        around[u].append(v)
        around[v] = [u]
    embedding = nx.PlanarEmbedding()
    embedding.set_data(around)
    where = {v: complex(*xy) for v, xy in nx.combinatorial_embedding_to_pos(embedding).items()}
    area = sum((where[u].conjugate() * where[v]).imag for u, v in pairwise([*cycle, cycle[0]]))
    points = np.array([where[v].conjugate() if area > 0 else where[v] for v in graph])
    points -= points.mean()
    return np.asarray(points / abs(points).max())


def _relaxed(points: Points, edges: Pairs, ideal: Floats, rim: list[int], steps: int) -> Points:
    """The rim stays, and the others stay inside its circle."""
    weight = 1 / ideal**2
    np.fill_diagonal(weight, 0)
    radius = abs(points[rim[0]]) if rim else np.inf
    for cooling in np.linspace(1, 0.1, steps):
        apart = separations(points)
        pull = weight * (ideal / apart - 1) + 2 * np.maximum(_ROOM / apart - 1, 0)
        force = (pull * (points[:, None] - points)).sum(axis=1)
        away, distance, share = gaps(points, edges)
        push = 2 * np.maximum(_ROOM / distance - 1, 0) ** 2
        stiffness = weight.sum(axis=1) + push.sum(axis=1)
        force += (push * away).sum(axis=1)
        free = np.minimum(distance.min(axis=1, initial=1), apart.min(axis=1))
        for ends, part in zip(edges.T, (1 - share, share), strict=True):
            np.add.at(force, ends, -(part * push * away).sum(axis=0))
            np.add.at(stiffness, ends, (part * push).sum(axis=0))
            np.minimum.at(free, ends, distance.min(axis=0))
        move = force / stiffness * cooling
        move *= np.minimum(1, 0.4 * free / np.maximum(abs(move), 1e-300))
        move[rim] = 0
        points = np.where(abs(points + move) < radius, points + move, points)
    return points


def _crowding(points: Points, edges: Pairs) -> float:
    """How many times its tightest gap the drawing measures."""
    tightest = min(gaps(points, edges)[1].min(initial=np.inf), separations(points).min() / 2)
    return float(max(np.ptp(points.real), np.ptp(points.imag)) / tightest)


def _plane_starts(graph: Any, count: int) -> list[Points]:
    """With each of the largest faces outside."""
    planar, embedding = nx.check_planarity(graph)
    faces = sorted(_faces(embedding), key=lambda face: -len(set(face))) if planar else []
    found = (_barycentric(graph, list(dict.fromkeys(face))) for face in faces[:count])
    return [points for points in found if points is not None]


def _levelled(points: Points) -> Points:
    """With the longest axis horizontal."""
    centred = points - points.mean()
    levelled: Points = centred * np.exp(-0.5j * np.angle((centred**2).sum()))
    return levelled


def positions(n: int, edges: Pairs, rim: list[int]) -> Points:
    """The rim goes round the outside, clockwise, unless only that would force a crossing."""
    if n < 2:
        return np.zeros(n, complex)
    graph = nx.empty_graph(n)
    graph.add_edges_from(edges.tolist())
    hops = nx.floyd_warshall_numpy(graph)
    ideal = np.clip(hops, 1, max(hops[np.isfinite(hops)].max() * 0.7, np.sqrt(n) * 0.7, 1))
    ideal = np.where(np.isfinite(hops), np.maximum(hops, 1), ideal)
    radius = max(0.55 * np.sqrt(n), ideal.max() / 2.2)
    cost = n * (n + len(edges))
    steps, tries = int(np.clip(_WORK // cost, 20, 150)), 3 if cost < 5000 else 1

    def uncramped(points: Points, rim: list[int]) -> Points:
        if _crowding(points, edges) < _CRAMPED and not _crossings(points, edges):
            return points
        other = _relaxed(_on_grid(graph, rim) * radius, edges, ideal, [], steps)
        return min(points, other, key=lambda p: (_crossings(p, edges) > 0, _crowding(p, edges)))

    if rim and (start := _barycentric(graph, rim)) is not None:
        return uncramped(_relaxed(start * radius, edges, ideal, rim, steps), rim)
    starts = _plane_starts(graph, tries)
    is_planar = bool(starts)
    rim = [] if is_planar else rim
    pins = {v: (z.real, z.imag) for v, z in zip(rim, _circle(len(rim)), strict=True)}
    for seed in range(tries):
        spring = nx.spring_layout(graph, pos=pins or None, fixed=rim or None, seed=seed)
        start = np.array([complex(*spring[v]) for v in graph])
        if rim:
            inside = np.setdiff1d(range(n), rim)
            start[inside] *= 0.8 / abs(start[inside]).max(initial=0.8)
        if not is_planar or not _crossings(start, edges):
            starts.append(start)
    found = [_relaxed(start * radius, edges, ideal, rim, steps) for start in starts]
    if not is_planar:  # in a dense graph, only a circle leaves room
        order = [*rim, *(v for v in nx.dfs_preorder_nodes(graph) if v not in rim)]
        found.append(radius * _circle(n)[np.argsort(order)])
    best = min(found, key=lambda p: _crowding(p, edges) * (4 + _crossings(p, edges)) ** 0.5)
    best = uncramped(best, []) if is_planar else best
    return best if rim else _levelled(best)
