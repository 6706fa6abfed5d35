"""What it means for a symbolic sample to be separable, by the outcome rule.

An agent ends positive exactly where w·x + b + (r/scale)·l*(w) ≥ 0, since an indifferent one moves.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sympy

from reductions.prover.goals import Side, Supposed
from reductions.prover.interpreter import Instance
from reductions.prover.lists import Length, Many, Position, as_many
from reductions.prover.smt import Expr, Formula
from reductions.prover.symbols import Context, Index, lifted

# l*(w) = t exactly when t ≥ 0 and Σ term(wᵢ) = term(t).
_DUAL_TERMS = {"l2": lambda x: x * x, "linf": sympy.Abs}


class _Agent(NamedTuple):
    each: bool  # whether there is one on each axis
    x: Expr  # its i-th coordinate, or its place on the i-th axis
    y: int
    r: Expr
    scale: Expr


class Sample(Side):
    """Each point has a coordinate for each entry of one list, or lies on that entry's axis."""

    def __init__(self, context: Context, instance: Instance) -> None:
        super().__init__(context, instance)
        fields = instance.fields
        dimension, self.norm = fields.get("dimension"), fields.get("cost", "l2")
        if fields.keys() - {"points", "cost", "dimension", "slack"} or not isinstance(
            self.norm, str
        ):
            context.give_up(
                "the sample has a tie rule, errors, or a cost that is not a norm's name"
            )
        if (
            self.norm not in _DUAL_TERMS
            or not isinstance(dimension, Length)
            or len(dimension.indices) != 1
        ):
            context.give_up("the cost must be l2 or linf, and the dimension the length of a list")
        assert dimension.indices[0] is not None
        self.index: Index = dimension.indices[0]
        self.slack = None if fields.get("slack") is None else lifted(context, fields["slack"]).expr
        self.agents = [self._agent(*run) for run in as_many(context, fields["points"]).runs]

    def _agent(self, index: Index | None, point: Any) -> _Agent:
        x, y, r, *own = as_many(self.context, point)
        cost = own[0] if own else {"norm": self.norm}
        plain = isinstance(cost, dict) and cost.keys() <= {"norm", "scale"} and len(own) <= 1
        if not plain or not isinstance(cost.get("norm"), str) or cost["norm"] != self.norm:
            self.context.give_up("each cost must be a multiple of the sample's norm")
        if index is self.index and isinstance(x, dict) and list(x) == [Position(index)]:
            (place,) = x.values()
        elif index is None and isinstance(x, Many) and x.indices() == [self.index]:
            place = x.runs[0].value
        else:
            self.context.give_up("a point is neither on an axis nor given by one formula")
        if type(y) is not int or y not in (1, -1):
            self.context.give_up("a label is not 1 or -1")
        r, scale = (
            self._for_run(index, lifted(self.context, v).expr) for v in (r, cost.get("scale", 1))
        )
        return _Agent(
            index is not None,
            self._for_run(self.index, lifted(self.context, place).expr),
            y,
            r,
            scale,
        )

    def well_formed(self) -> list[Formula]:
        positive = [agent.scale for agent in self.agents] + (
            [] if self.slack is None else [self.slack]
        )
        return [self.index.count >= 1, sympy.sympify(bool(self.agents)), *(x > 0 for x in positive)]

    def _scores(self, w: Expr, b: Expr, dual: Expr) -> list[Expr]:
        return [
            (w * a.x if a.each else self.context.total(self.index, w * a.x))
            + b
            + a.r / a.scale * dual
            for a in self.agents
        ]

    def _rows(self, w: Expr, b: Expr, dual: Expr) -> list[Formula]:
        rows = []
        for agent, score in zip(self.agents, self._scores(w, b, dual), strict=True):
            negative = score < 0 if self.slack is None else score <= -self.slack
            rows.append(score >= 0 if agent.y > 0 else negative)
        return rows

    def _is_unit(self, w: Expr) -> Formula:
        return sympy.Eq(self.context.total(self.index, _DUAL_TERMS[self.norm](w)), 1)

    def supposed(self) -> list[Supposed]:
        """A homogeneous condition may be scaled, so l*(w) is 1, or else w = 0."""
        w, b = self.context.symbol("w", False, self.index), self.context.symbol("b", False)
        ways = [Supposed([w, b], [self._is_unit(w), *self._rows(w, b, 1)])]
        if self.slack is not None:  # System (9) asks for l*(w) = 1
            return ways
        factor, dual = (self.context.symbol(name, False) for name in "λt")
        scaled = self._scores(factor * w, factor * b, factor * dual)
        for score, other in zip(self._scores(w, b, dual), scaled, strict=True):
            if sympy.expand(factor * score - other) != 0:
                self.context.give_up("a score is not homogeneous")
        zero = sympy.Integer(0)
        return [
            Supposed(
                [zero, b], self._rows(zero, b, 0), "No classifier with w = 0 separates the sample."
            ),
            *ways,
        ]

    def solved_by(self, witness: Sequence[Expr]) -> list[Formula]:
        """The witness is wᵢ and b, with l*(w) = 1."""
        if len(witness) != 2:
            self.context.give_up("the witness of a sample is wᵢ and b")
        w, b = self._for_run(self.index, witness[0]), self._for_run(None, witness[1])
        return [self._is_unit(w), *self._rows(w, b, 1)]
