"""The least number of misclassified agents, with a classifier and a checkable lower bound."""

import numpy as np
from numpy.typing import NDArray

from exact.budget import Undecided, spend
from exact.engines.hitting_set import Core, HittingSet
from exact.errors import InputError
from exact.model.outcome import misclassified
from exact.model.sample import Classifier, Sample, Segment
from exact.numbers.field import ONE
from exact.numbers.notation import number
from exact.numbers.vectors import Floats, floats
from exact.proofs.decision import Decision
from exact.proofs.lower_bound import LowerBound
from exact.proofs.serm import Refutation
from exact.strategic.serm.descent import best_threshold, descend
from exact.strategic.serm.float_search import Guess, Guide
from exact.strategic.serm.solve import solve


def least_error(
    sample: Sample, allowed: int | None = None
) -> Decision[Classifier | Segment, LowerBound[Refutation]]:
    """If time runs out the answer is `unknown`, with the best classifier and bound so far.

    With `allowed`, it stops at a classifier with so few errors (yes), or a bound above it (no).
    """
    if sample.slack is not None:
        raise InputError("System (9) is a feasibility problem; remove the slack to count errors")
    reason = ""
    with np.errstate(all="ignore"):
        agents = _Agents(sample)
        search = HittingSet([1] * len(sample), agents, allowed)
        try:
            directions = descend(agents.guide)
            while not search.finished and (w := next(directions, None)) is not None:
                agents.offer(w)
            agents.pack_nearby(search)
            search.run()
        except Undecided as error:
            reason = str(error)
    decision = search.decision(agents.best, reason)
    decision.facts["wrong"] = agents.wrong
    return decision


class _Agents:
    """The hitting set's oracle."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.guide = sample, Guide(sample)
        self.best: Classifier | Segment = Classifier({}, ONE if sample.y.sum() >= 0 else -ONE)
        self.wrong = misclassified(sample, self.best)
        self.errors = len(self.wrong)
        self._seen = np.zeros(len(sample))  # how many cores each agent has been in

    def _keep(self, h: Classifier | Segment, wrong: list[int]) -> None:
        if len(wrong) < self.errors:
            self.best, self.wrong, self.errors = h, wrong, len(wrong)

    def offer(self, w: Floats) -> None:
        if not np.isfinite(w).all():
            return
        guide = self.guide
        for digits in (6, 17):
            if best_threshold(guide.scores(w), guide.y)[0] < self.errors:
                exact = guide.exact(w, digits)
                threshold = best_threshold(guide.scores(floats(exact, self.sample.d)), guide.y)[1]
                if np.isfinite(threshold):
                    h = Classifier(exact, number(f"{-threshold:.{digits + 3}g}"))
                    self._keep(h, misclassified(self.sample, h))

    def pack_nearby(self, search: HittingSet[Refutation]) -> None:
        """Disjoint cores, each from one error and its neighbours. Near points make small cores."""
        x = (self.guide.x - self.guide.centre) @ self.guide.basis
        lengths, y = np.einsum("ij,ij->i", x, x), self.sample.y
        x = np.asfortranarray(x, dtype=np.float32)
        unused = np.ones(len(y), dtype=bool)
        right = np.ones(len(y), dtype=bool)
        right[self.wrong] = False
        for count in (2 * self.sample.d + 6, 10 * self.sample.d + 30):
            for i in self.wrong:
                if search.finished:
                    return
                spend()
                others = np.flatnonzero(unused & right & (y != y[i]))
                if not unused[i] or not len(others):
                    continue
                gaps = (lengths - 2 * (x @ x[i]))[others]
                near = np.argpartition(gaps, min(count, len(others) - 1))[:count]
                near = others[near[np.argsort(gaps[near])]]
                if len(near) == count and count > 2 * self.sample.d + 6:
                    near = np.r_[near, np.flatnonzero(unused & right & (y == y[i]))[:count]]
                for group in (np.r_[i, near[:1]], np.r_[i, near]):
                    guess = self.guide.guess(group, group)
                    if guess.sure and search.add_disjoint(frozenset(guess.suspects)):
                        unused[guess.suspects] = False
                        self._seen[guess.suspects] += 1
                        break

    def _guess(self, kept: NDArray[np.bool_], scores: Floats | None) -> Guess:
        """Start from the agents of each label that the last direction suited least."""
        agents = np.flatnonzero(kept)
        if scores is None:
            known = agents[self._seen[agents] > 0]
            return self.guide.guess(agents, known if 1 < len(known) < 400 else None)
        ranked = agents[np.argsort(scores[agents])]
        positive, count = self.sample.y[ranked] > 0, 2 * self.sample.d + 6
        first = np.concatenate([ranked[positive][:count], ranked[~positive][-count:]])
        return self.guide.guess(agents, first)

    def _add_until_wrong(self, kept: NDArray[np.bool_], waiting: list[int], scores: Floats) -> bool:
        """Keep waiting agents, up to one for whom no threshold on these scores will do."""
        positive = self.sample.y > 0
        high = scores[kept & positive].min(initial=np.inf)
        low = scores[kept & ~positive].max(initial=-np.inf)
        while waiting:
            kept[i := waiting.pop(0)] = True
            if positive[i]:
                high = min(high, scores[i])
            else:
                low = max(low, scores[i])
            if not low < high:
                return True
        return False

    def cores_missed(self, x: Floats) -> list[Core]:
        """Keep the agents with x = 0, then add the others in order, dropping one per conflict."""
        cores, kept = [], x < 1e-6
        waiting = [i for i in np.argsort(x, kind="stable").tolist() if 1e-6 <= x[i] < 1 - 1e-6]
        w = scores = None
        while True:
            guess = self._guess(kept, scores)
            if guess.w is not None:
                w, scores = guess.w, self.guide.scores(guess.w)
            elif not guess.suspects:
                break
            else:
                self._seen[guess.suspects] += 1
                drop = max(guess.suspects, key=lambda i: (x[i], i in self.wrong, self._seen[i]))
                kept[drop] = False
                if scores is not None and x[guess.suspects].sum() >= 1 - 1e-3:
                    # This core is hit already. The same agent may conflict with lighter ones.
                    light = kept & (x < (1 - x[drop]) / 3)
                    light[drop] = True
                    guess = self._guess(light, scores)
                if guess.sure and x[guess.suspects].sum() < 1 - 1e-3:
                    cores.append(frozenset(guess.suspects))
            if scores is None:
                continue
            if len(cores) > 20 or not self._add_until_wrong(kept, waiting, scores):
                break
        if w is not None:
            self.offer(w)
        return cores

    def settle(self, wrong: set[int]) -> Core | None:
        kept = [i for i in range(len(self.sample)) if i not in wrong]
        decision = solve(self.sample.take(kept))
        if (h := decision.witness) is None:
            return frozenset(kept[i] for i in decision.facts["conflict"])
        self._keep(h, misclassified(self.sample, h) if isinstance(h, Classifier) else sorted(wrong))
        return None

    def proof(self, core: Core) -> Refutation | None:
        everyone = Guess(suspects=list(range(len(core))), sure=True)
        return solve(self.sample.take(sorted(core)), guess=everyone).proof
