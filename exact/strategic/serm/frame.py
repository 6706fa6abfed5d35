"""An orthogonal frame for ℓ₂ that comes from the points, and so survives any rigid motion.

A positive point minus a negative one cancels b. If d such differences are orthogonal, the rows
are simple in their frame however the sample was turned or shifted.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import Num
from exact.numbers.matrix import product, transposed
from exact.numbers.vectors import Floats, Table, Vector, difference, dot, scaled
from exact.proofs.serm import Frame
from exact.strategic.serm.steps import pairs

_NEIGHBOURS = 8


def coordinates(vectors: list[Vector], frame: list[Vector]) -> list[Vector]:
    """Each vector's components along a full orthogonal frame."""
    d = len(frame)
    return product(vectors, transposed([scaled(f, 1 / dot(f, f)) for f in frame], d), d)


def frame_step(frame: Dual) -> Frame:
    return Frame(tuple(map(pairs, frame.forms)), tuple(frame.g))


def difference_frame(sample: Sample, dual: Dual) -> Dual | None:
    d = sample.d
    plain = dual.shape == "squares" and dual.forms == [{j: 1} for j in range(d)]
    if not plain or any(g != 1 for g in dual.g) or d > limits.DENSE_DIMENSION:
        return None
    x = sample.x.image
    chosen = _orthogonal_pairs(sample, x)
    middle = int(np.argsort(x[:, 0])[len(x) // 2])
    if chosen is None and not abs(x[middle]).max() < 1e5 * np.median(abs(x - x[middle])):
        # Far from the origin, doubles lose the differences.
        shifted = [difference(sample.x[i], sample.x[middle]) for i in range(len(sample))]
        chosen = _orthogonal_pairs(sample, Table(shifted, d).image)
    if chosen is None:
        return None
    forms = [difference(sample.x[p], sample.x[n]) for p, n in chosen]
    if not all(forms) or any(len(u) != 1 for u in coordinates(forms, forms)):
        return None
    g: list[Num] = [1 / dot(f, f) for f in forms]
    return replace(dual, forms=forms, g=g)


def _orthogonal_pairs(sample: Sample, x: Floats) -> list[tuple[int, int]] | None:
    """Among near pairs, greedily take those that look orthogonal to the most others."""
    x = np.clip(x, -1e100, 1e100)
    positives, negatives = np.flatnonzero(sample.y > 0), np.flatnonzero(sample.y < 0)
    if min(len(positives), len(negatives)) < sample.d:
        return None
    centred = x - np.median(x, axis=0)
    farness = (centred[positives] ** 2).sum(axis=1) - 2 * centred[negatives] @ centred[positives].T
    nearest = positives[np.argsort(farness, axis=1, kind="stable")[:, :_NEIGHBOURS]]
    ends = [
        (p, n) for n, near in zip(negatives.tolist(), nearest.tolist(), strict=True) for p in near
    ]
    gaps = x[[p for p, _ in ends]] - x[[n for _, n in ends]]
    with np.errstate(all="ignore"):
        gaps /= np.linalg.norm(gaps, axis=1, keepdims=True)
        # Most samples have no such frame, and a spread of the pairs shows that cheaply.
        some = gaps[:: len(gaps) // 1000 * _NEIGHBOURS + 1]
        if (abs(some @ gaps.T) < 1e-9).sum(axis=1).max() < sample.d - 1:
            return None
        square = np.vstack(
            [abs(gaps[i : i + 512] @ gaps.T) < 1e-9 for i in range(0, len(gaps), 512)]
        )
    chosen = _clique(square, sample.d)
    return [ends[pair] for pair in chosen] if len(chosen) == sample.d else None


def _clique(square: NDArray[np.bool_], size: int) -> list[int]:
    order = np.argsort(-square.sum(axis=1), kind="stable")
    chosen: list[int] = []
    while True:
        free = np.asarray(square[chosen].all(axis=0))
        for pair in order.tolist():
            if free[pair]:
                chosen.append(pair)
                free &= square[pair]
        if len(chosen) >= size:
            return chosen
        # A stray pair blocks all the axes that it mixes, so trade one choice for two.
        clashes = (~square[chosen]).sum(axis=0)
        for stray in chosen:
            blocked = order[((clashes == 1) & ~square[stray])[order]]
            if len(trades := np.argwhere(square[np.ix_(blocked, blocked)])):
                chosen = [pair for pair in chosen if pair != stray] + blocked[trades[0]].tolist()
                break
        else:
            return chosen
