"""Answers, solutions, optima and counts for the small instances that the verifier tries.

Nothing here is certified. A failure is solved again, with certificates, before it refutes.
"""

import json
from contextlib import suppress
from functools import cached_property
from itertools import islice
from random import Random

from exact.budget import Budget, Undecided, spend
from exact.engines import counting, models
from exact.engines.colouring import colourings
from exact.engines.model_table import tabulated
from exact.engines.optimum import Optimiser
from exact.model.solutions import Solution, read
from exact.model.terms import Number, Values
from reductions.core import candidates
from reductions.core.blame import Defining, DefinitionError
from reductions.core.problem import Problem, defines, is_current, model_of, statement
from reductions.core.solving import certified, decide_listed
from reductions.core.specialised import Specialised

_EXTRA_WORK = 300  # for more solutions than the first


class Oracle:
    """For one instance. Each method may raise Undecided."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def solutions(self, wanted: int) -> list[Solution]:
        """Up to `wanted` of them, and none exactly if the answer is no."""
        raise NotImplementedError

    def accepts(self, solution: Solution) -> bool:
        try:
            return bool(self.problem.is_solution(solution))
        except (Undecided, DefinitionError):
            raise
        except Exception:  # it is not even of the right shape
            return False

    def optimum(self) -> Number | None:
        """None if nothing is feasible."""
        raise NotImplementedError

    def count(self) -> int:
        raise NotImplementedError

    def asks_optimum(self) -> bool:
        return False

    def sign(self) -> int:
        """1 if the optimum is a maximum, and −1 if it is a minimum."""
        return -1

    def margin(self) -> Number | None:
        """The optimum less the bound, where there are both."""
        return None

    def quick_margin(self) -> Number | None:
        """The same, where it costs almost nothing to find."""
        return None


def oracle_for(problem: Problem, large: bool = False) -> Oracle:
    """A `large` model gets all the engines, which are slower to start."""
    kind = statement(type(problem))
    if kind == "model":
        return _Modelled(problem, large)
    return _Listed(problem) if kind == "candidates" else _Specialised(problem)


class _Modelled(Oracle):
    def __init__(self, problem: Problem, large: bool) -> None:
        self.problem, self.model, self.large = problem, model_of(problem), large
        spend((len(self.model.variables) + len(self.model.requirements)) / 4)
        self.table = tabulated(self.model)

    def solutions(self, wanted: int) -> list[Solution]:
        found = [read(self.model.solution, values) for values in self._assignments(wanted)]
        if defines(type(self.problem), "is_solution"):  # it is stated twice
            if found:
                candidates.audit_yes(self.problem, found[0], "model")
            elif is_current(type(self.problem), "candidates"):
                candidates.audit_no(self.problem, "model")
        return found

    def _assignments(self, wanted: int) -> list[Values]:
        if self.table is not None:
            return self.table.some_solutions(wanted)
        if wanted == 1 and (coloured := colourings(self.model)) is not None:
            return coloured
        first = models.decide(self.model, prove=self.large).witness
        if first is None:
            return []
        found, rng = [first], Random(0)
        discrete = [v for v in self.model.shown() if not v.is_real()]
        # Solutions that another solver might return: with a few variables changed at random.
        with suppress(Undecided), Budget(work=_EXTRA_WORK):
            for attempt in range(min(wanted - 1, 4, len(discrete))):
                changed = rng.sample(discrete, 1 + attempt // 2)
                model = self.model.requiring(~v.equals(found[-1][v]) for v in changed)
                if (other := models.decide(model, prove=False).witness) is not None:
                    found.append(other)
        return found

    def accepts(self, solution: Solution) -> bool:
        spend(len(self.model.requirements) / 25)
        return models.completed(self.model, solution) is not None

    def optimum(self) -> Number | None:
        model, objective = self.model.to_optimise()
        table = self.table if self.model.objective is not None else tabulated(model)
        if table is not None and (best := table.optimum(objective)) is not None:
            return best
        search = Optimiser(model, objective, prove=False)
        search.run()
        return None if search.best is None else search.value

    def count(self) -> int:
        if self.table is not None and not self.model.auxiliaries():
            return self.table.solved.bit_count()
        return counting.count(self.model, prove=False).total

    def asks_optimum(self) -> bool:
        return self.model.objective is not None and self.model.bound is None

    def sign(self) -> int:
        return 1 if self.model.objective is None else self.model.objective.sign

    def margin(self) -> Number | None:
        if self.model.bound is None or (best := self.optimum()) is None:
            return None
        return best - self.model.bound

    def quick_margin(self) -> Number | None:
        if self.table is None or self.model.objective is None or self.model.bound is None:
            return None
        best = self.table.optimum(self.model.objective)
        return None if best is None else best - self.model.bound


class _Listed(Oracle):
    @cached_property
    def _work_each(self) -> float:
        """Testing a candidate takes longer on a longer instance."""
        return 0.1 + len(json.dumps(self.problem.to_json())) / 2500

    def solutions(self, wanted: int) -> list[Solution]:
        found: list[Solution] = []
        if is_current(type(self.problem), "constraints"):
            decision = decide_listed(self.problem, prove=False)
            if decision.answer == "no":
                return []
            found.append(decision.witness)
        with Defining(type(self.problem)):
            if found and (wanted == 1 or self.problem.candidates() is None):
                return found
        listing = candidates.enumerated(self.problem, self._work_each)
        if not found:
            found += islice(listing, 1)
        if found:
            with suppress(Undecided), Budget(work=_EXTRA_WORK / 2):
                for solution in islice(listing, wanted - 1):
                    found.append(solution)
        return found

    def count(self) -> int:
        return candidates.count_distinct(self.problem)


class _Specialised(Oracle):
    def solutions(self, wanted: int) -> list[Solution]:
        assert isinstance(self.problem, Specialised)
        spend(40 + 4 * sum(self.problem.sizes().values()))
        result = certified(self.problem)
        if result.answer == "no":
            return []
        return [result.witness, *self.problem.equivalents(result.witness)][:wanted]

    def optimum(self) -> Number | None:
        return int(certified(self.problem, optimum=True).facts["optimum"])
