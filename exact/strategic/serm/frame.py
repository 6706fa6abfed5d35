"""A frame for a quadratic cost that comes from the points, and so survives any linear map.

A positive point minus a negative one cancels b. If d such differences are orthogonal in the
cost's own inner product, the rows are simple in their frame however the sample was moved.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ZERO, Num, size, to_float
from exact.numbers.matrix import Matrix, product, transposed
from exact.numbers.vectors import Floats, Table, Vector, dense, difference, scaled, sparse
from exact.proofs.serm import Frame
from exact.strategic.serm.steps import pairs

_NEIGHBOURS = 8
# Cosines that count as a right angle: in doubles' rounding, and then under noise.
_RIGHT_ANGLES = (1e-9, 1e-6)


@dataclass(frozen=True)
class Basis:
    """d forms, on which `dual` has the cost's level; formⱼ·covectorₖ is 1 for j = k and else 0.

    Unless it is `exact`, both hold only nearly, and the level errs upwards.
    """

    dual: Dual
    covectors: list[Vector]
    exact: bool = True

    def coordinates(self, vectors: list[Vector]) -> list[Vector]:
        d = len(self.covectors)
        return product(vectors, transposed(self.covectors, d), d)


def frame_step(frame: Dual) -> Frame:
    return Frame(tuple(map(pairs, frame.forms)), tuple(frame.g))


def on_axes(dual: Dual) -> bool:
    return all(len(f) == 1 for f in dual.forms)


def own_basis(dual: Dual, d: int) -> Basis | None:
    """The cost's own forms, if they are a basis."""
    if dual.shape == "max" or dual.kernel or len(dual.forms) != d:
        return None
    if on_axes(dual):
        return Basis(dual, [{j: 1 / x for j, x in f.items()} for f in dual.forms])
    inverse = Matrix.of([dense(f, d) for f in dual.forms], d).inverse().entries()
    return Basis(dual, [sparse(inverse[k::d]) for k in range(d)])


def difference_frame(sample: Sample, own: Basis) -> Basis | None:
    d = sample.d
    if own.dual.shape != "squares" or d > limits.DENSE_DIMENSION:
        return None
    points = sample.x
    if own.covectors != [{j: 1} for j in range(d)]:
        points = Table(own.coordinates([points[i] for i in range(len(sample))]), d)
    with np.errstate(all="ignore"):
        # In these units the cost is ℓ₂.
        units = np.sqrt([to_float(g) for g in own.dual.g])
        x = points.image / units
        chosen = _orthogonal_pairs(sample, x)
        middle = int(np.argsort(x[:, 0])[len(x) // 2])
        if chosen is None and not abs(x[middle]).max() < 1e5 * np.median(abs(x - x[middle])):
            # Far from the origin, doubles lose the differences.
            shifted = [difference(points[i], points[middle]) for i in range(len(sample))]
            chosen = _orthogonal_pairs(sample, Table(shifted, d).image / units)
    if chosen is None:
        return None
    return _basis([difference(sample.x[p], sample.x[n]) for p, n in chosen], own)


def _basis(forms: list[Vector], own: Basis) -> Basis | None:
    """Weights for nearly orthogonal forms. The checker's `frame` step says why they suffice."""
    d = len(forms)
    weighted = [scaled(v, 1 / g) for v, g in zip(own.covectors, own.dual.g, strict=True)]
    images = product(own.coordinates(forms), weighted, d)  # f ↦ the cost's matrix times f
    gram = product(forms, transposed(images, d), d)
    g: list[Num] = []
    for k, row in enumerate(gram):
        spare = row.get(k, ZERO) - sum((size(x) for j, x in row.items() if j != k), ZERO)
        if spare <= 0:
            return None
        g.append(1 / spare)
    covectors = [scaled(v, weight) for v, weight in zip(images, g, strict=True)]
    exact = all(len(row) == 1 for row in gram)
    return Basis(replace(own.dual, forms=forms, g=g), covectors, exact)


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
    gaps /= np.linalg.norm(gaps, axis=1, keepdims=True)
    # Most samples have no such frame, and a spread of the pairs shows that cheaply.
    cosines = abs(gaps[:: len(gaps) // 1000 * _NEIGHBOURS + 1] @ gaps.T)
    for tolerance in _RIGHT_ANGLES:
        if (cosines < tolerance).sum(axis=1).max() >= sample.d - 1:
            blocks = (gaps[i : i + 512] @ gaps.T for i in range(0, len(gaps), 512))
            chosen = _clique(np.vstack([abs(block) < tolerance for block in blocks]), sample.d)
            if len(chosen) == sample.d:
                return [ends[pair] for pair in chosen]
    return None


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
