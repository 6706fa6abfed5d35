"""Learning a family of k-sets: Alg, and the exact least error."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from exact.budget import Undecided, spend
from exact.engines.hitting_set import Core, HittingSet
from exact.engines.sat import aside
from exact.model.items import Items
from exact.numbers.vectors import Floats
from exact.proofs.decision import Decision

# RC2 cannot watch the clock, so these keep it to about a second.
_MAXSAT_CONFLICTS = 20_000
_MAXSAT_ITEMS = 2_000


def alg(items: Items, ignored: Container[int] = ()) -> set[int]:
    """The k-subsets of positive items that lie in no negative item."""
    seen: dict[int, set[int]] = {1: set(), -1: set()}
    for i, (x, y) in enumerate(items.counts):
        if i not in ignored:
            seen[y].update(items.parts[i] if ignored else items.parts_of(x))
    return seen[1] - seen[-1]


def by_maxsat(items: Items) -> set[int] | None:
    """A family of least error, or None if that takes too many conflicts."""
    (hard, weights), sets, formula = items.as_maxsat(), items.candidates, WCNF()
    formula.extend(hard.clauses)
    formula.extend([[-v] for v in weights], weights=list(weights.values()))
    with RC2(formula) as solver:
        solver.oracle.conf_budget(_MAXSAT_CONFLICTS)
        model = aside(solver.compute)
    return None if model is None else {sets[v - 1] for v in model if 0 < v <= len(sets)}


def least_error(items: Items, alg_only: bool = False, allowed: int = 0) -> Decision:
    """MaxSAT finds the family where it can. Cores prove the bound, and finish where it cannot."""
    learner = _Learner(items)
    search, reason = HittingSet(list(items.counts.values()), learner), ""
    try:
        if alg_only:
            raise Undecided("Alg is known to be optimal only when it makes no error")
        if learner.errors:
            if len(items.counts) <= _MAXSAT_ITEMS:
                learner.offer(by_maxsat(items) or set())
            search.run()
    except Undecided as error:
        reason = str(error)
    decision = search.decision(learner.family, reason, allowed)
    return replace(decision, route="alg") if alg_only or not decision.facts["errors"] else decision


class _Learner:
    """The hitting set's oracle."""

    def __init__(self, items: Items) -> None:
        self.items, self.family = items, alg(items)
        self.errors = items.errors(self.family)

    @cached_property
    def _negatives(self) -> dict[int, list[int]]:
        """For each k-set, the negative items that hold it."""
        holders = defaultdict(list)
        for i, parts in enumerate(self.items.parts):
            for t in parts if self.items.labels[i] < 0 else ():
                holders[t].append(i)
        return holders

    def offer(self, family: set[int]) -> None:
        if (errors := self.items.errors(family)) < self.errors:
            self.family, self.errors = family, errors

    def cores_missed(self, x: Floats) -> list[Core]:
        """A positive item, with the cheapest negative over each of its k-sets."""
        spend(len(x))
        price = x.tolist()
        self.offer(alg(self.items, {i for i, value in enumerate(price) if value > 0.5}))
        cheapest = {t: min(among, key=price.__getitem__) for t, among in self._negatives.items()}
        cores = []
        for i, parts in enumerate(self.items.parts):
            if self.items.labels[i] > 0 and parts <= cheapest.keys():
                core, left = {i}, set(parts)
                for t in sorted(parts, key=lambda t: (-price[cheapest[t]], t)):
                    if t in left:
                        core.add(cheapest[t])
                        left -= self.items.parts[cheapest[t]]
                if sum(price[j] for j in core) < 1 - 1e-6:
                    cores.append(frozenset(core))
        return cores

    def settle(self, wrong: set[int]) -> Core | None:
        x = np.zeros(len(self.items.counts))
        x[list(wrong)] = 1
        return next(iter(self.cores_missed(x)), None)

    def proof(self, core: Core) -> Any:
        return "conflict"
