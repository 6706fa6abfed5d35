"""Learning a family of k-sets: Alg, and the exact least error."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from functools import cached_property

import numpy as np
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from exact.budget import Undecided, spend
from exact.engines.hitting_set import Core, HittingSet
from exact.engines.sat import aside
from exact.model.items import SETS_PER_UNIT, Items
from exact.numbers.vectors import Floats
from exact.proofs.decision import Decision
from exact.proofs.lower_bound import Conflict, LowerBound
from exact.strategic.representation.users import payoffs

# RC2 cannot watch the clock, so these keep it to about a second.
_MAXSAT_CONFLICTS = 20_000
_MAXSAT_ITEMS = 2_000
_MAXSAT_PARTS = 100_000
# Naming and writing out more sets than this would overrun a time limit.
_LARGEST_FAMILY = 20_000


def alg(items: Items, ignored: Container[int] = ()) -> set[int]:
    """The k-subsets of positive items that lie in no negative item."""
    family: set[int] = set()
    for label, change in ((1, family.update), (-1, family.difference_update)):
        for i, (x, y) in enumerate(items.counts):
            if y == label and i not in ignored:
                change(_stored_parts(items, i) if ignored else items.parts_of(x))
    return family


def _stored_parts(items: Items, i: int) -> frozenset[int]:
    spend(len(items.parts[i]) / SETS_PER_UNIT)
    return items.parts[i]


def by_maxsat(items: Items) -> set[int] | None:
    """A family of least error, or None if that takes too many conflicts."""
    (hard, weights), sets, formula = items.as_maxsat(), items.candidates, WCNF()
    formula.extend(hard.clauses)
    formula.extend([[-v] for v in weights], weights=list(weights.values()))
    with RC2(formula) as solver:
        solver.oracle.conf_budget(_MAXSAT_CONFLICTS)
        model = aside(solver.compute)
    return None if model is None else {sets[v - 1] for v in model if 0 < v <= len(sets)}


def least_error(
    items: Items, alg_only: bool = False, allowed: int = 0
) -> Decision[set[int], LowerBound[Conflict]]:
    """MaxSAT finds the family where it can. Cores prove the bound, and finish where it cannot."""
    learner = _Learner(items)
    search, reason = HittingSet(list(items.counts.values()), learner), ""
    try:
        learner.offer(alg(items))
        if alg_only:
            raise Undecided("Alg is known to be optimal only when it makes no error")
        if learner.errors:
            if len(items.counts) <= _MAXSAT_ITEMS and items.part_count <= _MAXSAT_PARTS:
                learner.offer(by_maxsat(items) or set())
            search.run()
    except Undecided as error:
        reason = str(error)
    decision = search.decision(learner.family, reason, allowed)
    if items.counts:
        earned = payoffs(items, learner.accepted)._asdict()
        decision.facts["payoffs"] = {player: str(share) for player, share in earned.items()}
    return replace(decision, route="alg") if alg_only or not decision.facts["errors"] else decision


class _Learner:
    """The hitting set's oracle."""

    def __init__(self, items: Items) -> None:
        """Starts from the empty family, so that there is one however soon time runs out."""
        self.items, self.family = items, set[int]()
        self.accepted = [False] * len(items.counts)
        self.errors = items.misjudged(self.accepted)

    @cached_property
    def _negatives(self) -> dict[int, list[int]]:
        """For each k-set, the negative items that hold it."""
        holders = defaultdict(list)
        for i, (x, y) in enumerate(self.items.counts):
            if y < 0:
                for t in self.items.parts_of(x):
                    holders[t].append(i)
        return holders

    def offer(self, family: set[int]) -> None:
        shown = [self.items.shown(family, x) for x, _ in self.items.counts]
        accepted = [t is not None for t in shown]
        if (errors := self.items.misjudged(accepted)) < self.errors:
            if len(family) > _LARGEST_FAMILY:
                family = {t for t in shown if t is not None}  # these accept the same items
            self.family, self.accepted, self.errors = family, accepted, errors

    def cores_missed(self, x: Floats) -> list[Core]:
        """A positive item, with the cheapest negative over each of its k-sets."""
        spend(len(x))
        price = x.tolist()
        self.offer(alg(self.items, {i for i, value in enumerate(price) if value > 0.5}))
        cheapest = {}
        for count, (t, among) in enumerate(self._negatives.items()):
            if count % SETS_PER_UNIT == 0:
                spend()
            cheapest[t] = min(among, key=price.__getitem__)
        cores = []
        for i, y in enumerate(self.items.labels):
            if y > 0 and (parts := _stored_parts(self.items, i)) <= cheapest.keys():
                core, left = {i}, set(parts)
                for t in sorted(parts, key=lambda t: (-price[cheapest[t]], t)):
                    if t in left:
                        core.add(cheapest[t])
                        left -= _stored_parts(self.items, cheapest[t])
                if sum(price[j] for j in core) < 1 - 1e-6:
                    cores.append(frozenset(core))
        return cores

    def settle(self, wrong: set[int]) -> Core | None:
        x = np.zeros(len(self.items.counts))
        x[list(wrong)] = 1
        return next(iter(self.cores_missed(x)), None)

    def proof(self, core: Core) -> Conflict:
        return "conflict"
