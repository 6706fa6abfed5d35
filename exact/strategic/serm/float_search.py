"""A floating-point guess: a separating direction, or a few agents that seem to conflict.

Nothing here decides. Cutting planes pick rows, and each small system rows·v ≥ 1 is solved by
non-negative least squares, whose support is a conflict whenever there is no solution.
"""

from dataclasses import dataclass, field

import numpy as np

from exact.budget import spend
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers import matrix
from exact.numbers.field import to_float
from exact.numbers.notation import number
from exact.numbers.vectors import Floats, Indices, Table, Vector, combine, dense

_ROUNDS = 80


@dataclass
class Guess:
    w: Floats | None = None
    suspects: list[int] = field(default_factory=list)
    # The shared cost's best moves, on its forms, that the conflict seems to need.
    moves: list[Floats] = field(default_factory=list)
    # False if the conflict rests on a guess about where an agent moves.
    sure: bool = False


def nearest(rows: Floats, sides: Floats) -> tuple[Floats | None, Floats]:
    """The shortest v with rows·v ≥ sides, or None; and the multipliers (Lawson and Hanson)."""
    from scipy.optimize import nnls

    system = np.vstack([rows.T, sides])
    target = np.zeros(len(system))
    target[-1] = 1
    try:
        multipliers, distance = nnls(system, target)
    except (RuntimeError, ValueError):  # no convergence, or an overflow in the rows
        return None, np.zeros(len(rows))
    if distance < 1e-7:
        return None, multipliers
    return system[:-1] @ multipliers / distance**2, multipliers


class FloatDual:
    def __init__(self, dual: Dual, d: int) -> None:
        self.shape, self.forms = dual.shape, Table(dual.forms, d).image
        self.g = np.array([to_float(g) for g in dual.g])

    def best_move(self, w: Floats) -> Floats:
        u = self.forms @ w
        if self.shape == "sum" or not u.any():
            return np.sign(u)
        if self.shape == "max":
            return np.asarray(np.sign(u) * (np.arange(len(u)) == abs(u).argmax()))
        return np.asarray(self.g * u / np.sqrt(self.g @ u**2))


class Guide:
    """Works in v = (weights in a well-scaled basis, offset, t), where t stands for l*(w)."""

    def __init__(self, sample: Sample) -> None:
        self.sample, d = sample, sample.d
        self.x, self.y, self.reach = sample.x.image, sample.y, sample.reach.image[:, 0]
        self.duals = [FloatDual(dual, d) for dual in sample.duals]
        self.lead = -1 if sample.shared is None else sample.duals.index(sample.shared)
        hostile = np.unique(sample.dual_of[sample.y * sample.wish < 0]).tolist()
        kernel = [
            dense(v, d) for j in {*hostile, max(self.lead, 0)} for v in sample.duals[j].kernel
        ]
        self._exact_basis = matrix.nullspace(kernel, d) if kernel else None
        basis = np.eye(d) if self._exact_basis is None else Table(self._exact_basis, d).image.T
        some = slice(None, None, max(1, len(sample) // 500))
        self.centre, self.middle = self.x[some].mean(axis=0), self.reach[some].mean()
        spread = ((self.x[some] - self.centre) @ basis).std(axis=0)
        self._spread = np.where(spread > 0, spread, 1.0)
        self.basis = basis / self._spread
        lengths = abs(self.duals[self.lead].forms @ self.basis)
        self.t_unit = min(lengths.max(initial=0) or 1.0, 1 / (self.reach[some].std() or 1e-300))

    def exact(self, w: Floats, digits: int) -> Vector:
        """w rounded so that it still avoids the kernels exactly."""
        basis = self._exact_basis or [{j: number(1)} for j in range(self.sample.d)]
        parts = np.linalg.lstsq(self.basis, w)[0] / self._spread if self._exact_basis else w
        parts = parts / (abs(parts).max() or 1.0)
        return combine((number(f"{x:.{digits}g}"), v) for x, v in zip(parts, basis, strict=True))

    def scores(self, w: Floats, agents: Indices | slice = slice(None)) -> Floats:
        """w·x + reach·l*(w)."""
        values = np.array([dual.best_move(w) @ dual.forms @ w for dual in self.duals])
        reach = self.reach[agents] * values[self.sample.dual_of[agents]]
        return np.asarray(self.x[agents] @ w + reach)

    def moves(self, w: Floats) -> Floats:
        """For each cost, the move of cost 1 that gains the most against w."""
        return np.array([dual.best_move(w) @ dual.forms for dual in self.duals])

    def rows(self, agents: Indices, w: Floats) -> Floats:
        """With mixed costs, each agent makes its best move against w."""
        x, reach = self.x[agents] - self.centre, self.reach[agents]
        t = (reach - self.middle) * self.t_unit
        if self.lead < 0:
            x, t = x + reach[:, None] * self.moves(w)[self.sample.dual_of[agents]], 0 * t
        return np.asarray(np.c_[x @ self.basis, np.ones(len(x)), t] * self.y[agents, None])

    def tangent(self, move: Floats) -> Floats:
        """The row t ≥ z·w."""
        z = move @ self.duals[self.lead].forms @ self.basis
        return np.asarray(np.r_[-z / self.t_unit, 0, 1])

    def guess(
        self, agents: Indices | None = None, first: Indices | None = None, w: Floats | None = None
    ) -> Guess:
        """Look only at `agents`, and start from the rows of `first` and the moves against w."""
        among = slice(None) if agents is None else agents
        ids = np.arange(len(self.y))[among]
        y, batch = self.y[among], 4 * len(self.basis) + 12
        w = np.zeros(self.sample.d) if w is None else w
        owners = ids[:: max(1, len(ids) // batch)] if first is None else first
        rows = np.vstack([self.rows(owners, w), np.eye(self.basis.shape[1] + 2)[-1]])
        owners, moves, pull = np.r_[owners, -1], {}, None
        for _ in range(_ROUNDS):
            spend(1 + len(ids) / 1000)
            extra: list[Floats] = [] if pull is None else [pull]
            v, multipliers = nearest(
                np.vstack([rows, *extra]), np.r_[owners >= 0, [0.0] * len(extra)]
            )
            if v is None:
                break
            w = self.basis @ v[:-2]
            scores = self.scores(w, among)
            if scores[y > 0].min(initial=np.inf) > scores[y < 0].max(initial=-np.inf):
                return Guess(w)
            dual = self.duals[self.lead]
            move, offset = dual.best_move(w), v[-2] - self.centre @ w
            if self.lead >= 0:
                t = v[-1] * self.t_unit
                scores += (t - move @ dual.forms @ w) * self.reach[among] - t * self.middle
            margins = y * (scores + offset)
            worst = np.flatnonzero(margins < 0.5)
            if len(worst) > batch:
                worst = worst[np.argpartition(margins[worst], batch)[:batch]]
            if len(worst):
                rows, owners = (
                    np.vstack([rows, self.rows(ids[worst], w)]),
                    np.r_[owners, ids[worst]],
                )
            if self.lead >= 0 and (tangent := self.tangent(move)) @ v < 0:
                moves[len(rows)] = move
                rows, owners = np.vstack([rows, tangent]), np.r_[owners, -1]
            elif not len(worst):
                # t > l*(w) is not convex to forbid. Its tangent here is a guess that often works.
                pull = -self.tangent(move)
        used = np.flatnonzero(multipliers[: len(rows)] > 0).tolist()
        suspects = list(dict.fromkeys(int(owners[k]) for k in used if owners[k] >= 0))
        guessed = self.lead < 0 and (self.y * self.reach > 0)[suspects].any()
        sure = v is None and bool(suspects) and not guessed and not multipliers[len(rows) :].any()
        return Guess(None, suspects, [moves[k] for k in used if k in moves], sure)
