"""The least weight of errors, by branch and cut over *cores*: sets that cannot all be right.

HiGHS solves the fractional hitting set. Its duals are a packing of cores, which is rounded to
integers and tested exactly before a branch counts as closed.
"""

from collections import Counter
from typing import Generic, Protocol, TypeVar

import numpy as np

from exact.budget import Undecided, spend
from exact.engines.core_program import CoreProgram
from exact.numbers.vectors import Floats
from exact.proofs import lower_bound
from exact.proofs.decision import Decision, W, from_bounds
from exact.proofs.lower_bound import Branch, LowerBound, P, Pack

Core = frozenset[int]
_SCALE = 2**20
P_co = TypeVar("P_co", covariant=True)


class Oracle(Protocol[P_co]):
    errors: int  # of the best solution so far

    def cores_missed(self, x: Floats) -> list[Core]:
        """Likely cores with Σ x < 1. May lower `errors`."""

    def settle(self, wrong: set[int]) -> Core | None:
        """A true core that avoids `wrong`; or None, after lowering `errors` to their weight."""

    def proof(self, core: Core) -> P_co | None:
        """What a checker needs, or None if it is no core after all."""


class HittingSet(Generic[P]):
    """`bound` and `decision` are valid at any moment, so a time-out loses nothing.

    With `stop_at`, the search only settles whether that many errors are enough.
    """

    def __init__(self, weights: list[int], oracle: Oracle[P], stop_at: int | None = None) -> None:
        self.weights, self.oracle, self.stop_at = weights, oracle, stop_at
        self.bound = 0
        self._tree: list[Branch | Pack] = []
        self._disjoint: list[tuple[int, int]] = []  # the packing to use until there is a tree
        self._cores: list[Core] = []
        self._row_of: dict[Core, int] = {}
        self._proofs: dict[int, P | None] = {}
        self._program = CoreProgram(weights)

    @property
    def _goal(self) -> int:
        """The bound that is left to prove. It never rises."""
        if self.stop_at is None:
            return self.oracle.errors
        return 0 if self.oracle.errors <= self.stop_at else self.stop_at + 1

    @property
    def finished(self) -> bool:
        return self.bound >= self._goal

    def decision(self, witness: W, reason: str, allowed: int = 0) -> Decision[W, LowerBound[P]]:
        """Yes with few enough errors, no once more are proved least, and else unknown."""
        errors, proof = self.oracle.errors, self._certificate()
        facts = {"errors": errors, "lower_bound": self.bound}
        answer = from_bounds(self.bound, errors, allowed)
        if self.stop_at is not None and self.finished:
            answer, reason = "yes" if errors <= self.stop_at else "no", ""
        reason = reason if self.bound < errors else ""
        return Decision(answer, "cores", witness, proof, reason, facts)

    def _certificate(self) -> LowerBound[P]:
        """Only the cores that the tree uses, numbered afresh."""
        used: dict[int, int] = {}
        tree = []
        for step in self._tree or [Pack(1, tuple(self._disjoint))]:
            if isinstance(step, Pack):
                shares = [(used.setdefault(c, len(used)), share) for c, share in step.shares]
                step = Pack(step.unit, tuple(shares))
            tree.append(step)
        cores = []
        for c in used:
            proof = self._proofs[c]
            assert proof is not None
            cores.append(lower_bound.Core(tuple(sorted(self._cores[c])), proof))
        return LowerBound(tuple(cores), tuple(tree))

    def add_disjoint(self, core: Core) -> bool:
        """Before `run`: count a core that meets none of the earlier ones, if it is true."""
        if not self._add(core) or not self._proved(self._row_of[core]):
            return False
        weight = min(self.weights[i] for i in core)
        self._disjoint.append((self._row_of[core], weight))
        self.bound += weight
        return True

    def _add(self, core: Core) -> bool:
        if not core or core in self._row_of:
            return False
        spend(0)
        self._program.add(core)
        self._row_of[core] = len(self._cores)
        self._cores.append(core)
        return True

    def _proved(self, c: int) -> bool:
        if c not in self._proofs:
            self._proofs[c] = self.oracle.proof(self._cores[c])
            if self._proofs[c] is None:
                self._program.retract(c)
        return self._proofs[c] is not None

    def _all_proved(self, step: Pack) -> bool:
        return all(self._proved(c) for c, _ in step.shares)

    def run(self) -> None:
        """Raise `bound` to the oracle's `errors`, or past `stop_at`."""
        tree: list[Branch | Pack] = []
        pending: list[tuple[set[int], set[int]]] = [(set(), set())]
        while pending and not self.finished:
            wrong, right = pending.pop()
            tree.append(step := self._node(wrong, right))
            if isinstance(step, Branch):
                pending += [(wrong, right | {step.point}), (wrong | {step.point}, right)]
        if not self.finished:
            self._tree, self.bound = tree, self._goal

    def _relax(self, wrong: set[int], right: set[int]) -> tuple[Floats, Floats]:
        """The fractional errors, and each core's dual value."""
        spend(20)
        x, duals = np.zeros(len(self.weights)), np.zeros(len(self._cores))
        x[list(wrong)] = 1
        for c, core in enumerate(self._cores):
            if core <= right and self._proofs.get(c, True) is not None:
                duals[c] = self._goal  # no error is left for it, so any share may be packed
                return x, duals
        if self._cores:
            x, duals = self._program.solve(wrong, right)
        return x, duals

    def _packing(self, duals: Floats, wrong: set[int], right: set[int]) -> tuple[int, Pack]:
        """The errors that the duals prove, and the step that says so."""
        load, packed = Counter[int](), []
        for c in np.flatnonzero(duals > 1 / _SCALE).tolist():
            if not self._cores[c] & wrong:
                packed.append((c, int(duals[c] * _SCALE)))
                load.update(dict.fromkeys(self._cores[c] - right, packed[-1][1]))
        unit = max((-(-total // self.weights[i]) for i, total in load.items()), default=1)
        proved = -(-sum(weight for _, weight in packed) // unit)
        return sum(self.weights[i] for i in wrong) + proved, Pack(unit, tuple(packed))

    def _node(self, wrong: set[int], right: set[int]) -> Branch | Pack:
        root, history = not wrong and not right, []
        while True:
            x, duals = self._relax(wrong, right)
            bound, step = self._packing(duals, wrong, right)
            if bound >= self._goal:
                if self._all_proved(step):
                    return step
                continue
            history.append(float(x @ self.weights))
            split = np.flatnonzero((x > 1e-6) & (x < 1 - 1e-6))
            patience = 8 if root else 2
            stalled = len(history) > patience and history[-1] < history[-1 - patience] + 0.1
            if not (stalled and len(split)):
                fresh = [self._add(core) for core in self.oracle.cores_missed(x)]
                if any(fresh) or bound >= self._goal:
                    continue
            if len(split):
                break
            core = self.oracle.settle(set(np.flatnonzero(x > 0.5).tolist()))
            if core is not None and not self._add(core):
                raise Undecided("the guiding linear program lost precision")
        if root and bound > self.bound and self._all_proved(step):
            self._tree, self.bound = [step], bound
        sizes = Counter(i for c, _ in step.shares for i in self._cores[c])
        return Branch(max(split.tolist(), key=lambda i: x[i] * (1 - x[i]) * (1 + sizes[i])))
