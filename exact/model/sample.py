"""A sample of strategic agents (x, y, r), each with a cost."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from exact import limits
from exact.errors import InputError, quoted
from exact.model.costs import Cost, Dual, Seminorm
from exact.numbers.field import Num, radical
from exact.numbers.vectors import Indices, Table, Vector

TIES = ("move", "stay", "worst")


@dataclass(frozen=True)
class Classifier:
    """Positive where w·x + b ≥ 0."""

    w: Vector
    b: Num


@dataclass(frozen=True)
class Segment:
    """Two solutions of the rows for l*(w) = 1, one with l* ≤ 1 and one with l* ≥ 1.

    The classifier lies between them, where writing it out would take a nested root.
    """

    inside: Classifier
    outside: Classifier


def tie_rule(ties: object) -> str:
    if ties not in TIES:
        raise InputError(f"the tie rule {quoted(ties)} is not one of {', '.join(TIES)}")
    return str(ties)


@dataclass(eq=False)
class Sample:
    """SERM, or System (9) when `slack` is given. Agent i pays `costs[cost_of[i]]`."""

    x: Table
    y: Indices
    r: Table
    costs: list[Cost]
    cost_of: Indices
    ties: str = "move"
    slack: Num | None = None

    def __post_init__(self) -> None:
        tie_rule(self.ties)
        limits.at_most(limits.DIMENSION, self.d, "the dimension")
        if not len(self) or not self.d:
            raise InputError("a sample needs at least one point and one feature")
        slack = [] if self.slack is None else [self.slack]
        self.radical = radical(chain(self.x.exact_entries(), self.r.exact_entries(), slack))
        for cost in self.costs:
            cost.seminorm.dual(self.d)  # refuses a wrong length, which `canonical` could hide
        # System (9) fixes l*(w) = 1 for the norm as it is written, so it cannot be rescaled.
        self._costs = self.costs if slack else [cost.canonical for cost in self.costs]
        kinds: dict[Seminorm, int] = {}
        kind_of = [kinds.setdefault(cost.seminorm, len(kinds)) for cost in self._costs]
        self.duals = [seminorm.dual(self.d) for seminorm in kinds]
        self.dual_of: Indices = np.array(kind_of)[self.cost_of]
        if self.slack is not None:
            if self.slack <= 0:
                raise InputError("the slack must be positive")
            if self.shared is None:
                raise InputError("System (9) has one norm, so a slack cannot go with mixed costs")
            if self.ties != "move":
                raise InputError("System (9) has no tie rule; give a slack or ties, not both")

    def __len__(self) -> int:
        return len(self.x)

    @property
    def d(self) -> int:
        return self.x.width

    def label(self, i: int) -> int:
        return int(self.y[i])

    def dual(self, i: int) -> Dual:
        return self.duals[int(self.dual_of[i])]

    @cached_property
    def reach(self) -> Table:
        """r with the cost's scale folded in."""
        scales = [cost.scale for cost in self._costs]
        if all(scale == 1 for scale in scales):
            return self.r
        return Table.column(self.r.entry(i) / scales[c] for i, c in enumerate(self.cost_of))

    @cached_property
    def wish(self) -> Indices:
        """sgn(r)."""
        return np.asarray(np.sign(self.r.image[:, 0]), dtype=np.intp)

    @cached_property
    def shared(self) -> Dual | None:
        """The dual of the one seminorm that every moving agent pays a multiple of, if any."""
        used = self.dual_of[self.wish != 0] if self.slack is None else self.dual_of
        return self.duals[int(used[0])] if len(used) and (used == used[0]).all() else None

    @property
    def adversarial(self) -> bool:
        """min⁻ ≥ 0 ≥ max⁺."""
        return bool((self.y * self.wish <= 0).all())

    def essentially_adversarial(self, rewards: Table) -> bool:
        """min⁻ ≥ max⁺ for `rewards`: either `r` or `reach`."""
        sizes = self.y * rewards.image[:, 0]
        extremes = []
        for y in (1, -1):
            mine = np.flatnonzero(self.y == y)
            if not len(mine):
                return True
            top = sizes[mine].max()
            near = mine[sizes[mine] >= min(top * (1 - 1e-12), top * (1 + 1e-12)) - 1e-300]
            extremes.append(max(y * x for x in rewards.distinct_entries(near)))
        return extremes[0] + extremes[1] <= 0

    def take(self, indices: Sequence[int]) -> Sample:
        chosen = list(indices)
        used, cost_of = np.unique(self.cost_of[chosen], return_inverse=True)
        x, r, costs = self.x.take(chosen), self.r.take(chosen), [self.costs[c] for c in used]
        return Sample(x, self.y[chosen], r, costs, cost_of, self.ties, self.slack)
