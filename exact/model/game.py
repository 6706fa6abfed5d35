"""A finite game: points, the costs of moving between them, classifiers and rewards.

A *concept* is what every classifier does to one agent, as a bit mask over the classifiers.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_

import numpy as np

from exact import limits
from exact.errors import InputError
from exact.numbers.field import ZERO, Q
from exact.numbers.vectors import Indices

# A point; then a reward as text for SVC, or a label for AVC.
Agent = tuple[int | str, ...]


@dataclass(eq=False)
class Game:
    """Moving from x to z costs `values[rank[x, z]]`; a rank past the end means impossible."""

    values: list[Q]  # distinct and increasing
    rank: Indices
    classifiers: Sequence[Sequence[int]]  # the points that each labels +1
    rewards: Sequence[tuple[Q, Q]]  # closed intervals
    ties: str = "move"

    def __post_init__(self) -> None:
        limits.at_most(limits.GAME_POINTS, len(self.rank), "the number of points")
        if self.ties not in ("move", "stay"):
            raise InputError("a game's agents have no labels, so its ties are `move` or `stay`")
        if not (len(self.rank) and self.classifiers and self.rewards):
            raise InputError("a game needs a point, a classifier and a reward")
        if self.values[:1] != [ZERO] or self.rank.diagonal().any():
            raise InputError("costs cannot be negative, and staying must cost 0")
        if any(low > high for low, high in self.rewards):
            raise InputError("an interval of rewards ends before it starts")
        self.everyone = (1 << len(self.classifiers)) - 1
        self.positive = [0] * len(self.rank)
        for h, points in enumerate(self.classifiers):
            for z in points:
                self.positive[z] |= 1 << h

    @cached_property
    def _reached(self) -> list[tuple[list[int], list[int], list[int]]]:
        """For each x: its ranks, and for each prefix of them, who lets it reach +1 and −1."""
        negative = [self.everyone ^ mask for mask in self.positive]
        tables = []
        for row in self.rank:
            order = np.argsort(row, kind="stable")
            ranks, starts = np.unique(row[order], return_index=True)
            plus, minus = [0], [0]
            for begin, end in pairwise([*starts.tolist(), len(row)]):
                group = order[begin:end].tolist()
                plus.append(reduce(or_, map(self.positive.__getitem__, group), plus[-1]))
                minus.append(reduce(or_, map(negative.__getitem__, group), minus[-1]))
            tables.append((ranks.tolist(), plus, minus))
        return tables

    def can_reach(self, x: int, label: int, budget: Q, strictly: bool = False) -> int:
        """The classifiers under which x can afford a point with this label."""
        affordable = (bisect_left if strictly else bisect_right)(self.values, budget)
        ranks, plus, minus = self._reached[x]
        return (plus if label > 0 else minus)[bisect_left(ranks, affordable)]

    def outcome(self, x: int, r: Q) -> int:
        """The classifiers under which the agent (x, r) ends as +1."""
        if not r:
            return self.positive[x]
        wished = self.can_reach(x, 1 if r > 0 else -1, abs(r), self.ties == "stay")
        return wished if r > 0 else self.everyone ^ wished

    def telling_rewards(self, ranks: Sequence[int]) -> list[Q]:
        """A reward from each stretch of R between these costs, where no outcome changes."""
        costs = [self.values[k] for k in ranks if k < len(self.values)]
        marks = sorted([*costs, *(-c for c in costs if c)])
        found = []
        for low, high in self.rewards:
            stops = [low, *marks[bisect_right(marks, low) : bisect_left(marks, high)], high]
            found += [low] if low == high else [*stops, *((a + b) / 2 for a, b in pairwise(stops))]
        return found

    def concepts(self) -> dict[str, dict[int, Agent]]:
        """For "vc", "svc" and each "avc r": the distinct concepts, each with one of its agents."""
        points = range(len(self.rank))
        families: dict[str, dict[int, Agent]] = {"vc": {}, "svc": {}}
        for x in points:
            families["vc"].setdefault(self.positive[x], (x,))
            for r in self.telling_rewards(self._reached[x][0]):
                if (mask := self.outcome(x, r)) not in families["svc"]:
                    families["svc"][mask] = (x, str(r))
        radii = sorted(r for r in self.telling_rewards(range(len(self.values))) if r > 0)
        for r in {bisect_right(self.values, r): r for r in reversed(radii)}.values():
            losses = ((self.can_reach(x, -y, r), (x, y)) for x in points for y in (1, -1))
            families[f"avc {r}"] = dict(losses)
        return families

    @staticmethod
    def summary(sizes: dict[str, int]) -> dict[str, object]:
        """The dimensions of `concepts`, as they are reported."""
        radii = {name[4:]: size for name, size in reversed(sizes.items()) if name[:4] == "avc "}
        avc = max(radii.values(), default=None)
        return {"vc": sizes["vc"], "avc": avc, "svc": sizes["svc"], "avc_by_radius": radii}
