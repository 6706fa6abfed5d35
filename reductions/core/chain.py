"""Reductions one after another, as one reduction."""

from itertools import pairwise
from typing import Any

from exact.check.base import require
from exact.errors import InputError
from exact.model.solutions import Solution
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction, Reduction, SizeBound
from reductions.shapes.shape import Fields


class Chain(Reduction[Any, Any]):
    def __init__(self, steps: list[AnyReduction], name: str | None, size: SizeBound) -> None:
        self.steps: list[AnyReduction] = []
        for step in steps:
            self.steps += step.steps if isinstance(step, Chain) else [step]
        first, last = steps[0], steps[-1]
        title = name or "+".join(step.name for step in steps)
        super().__init__(first.source, last.target, self._build, title, first.precondition, size)
        self.cases, self.named_by_variable = first.cases, name is None
        self.__doc__ = " ".join(filter(None, (step.__doc__ for step in steps)))

    def _stages(self, source: Problem) -> list[Problem]:
        stages = [source]
        for step in self.steps:
            if len(stages) > 1 and step.precondition and not step.precondition(stages[-1]):
                raise InputError(f"{step.name} does not take what the step before it made")
            stages.append(step(stages[-1].copy()))
        return stages

    def _build(self, source: Problem) -> Problem:
        return self._stages(source)[-1]

    def derived_map(self, direction: str) -> Any:
        maps = [getattr(step, f"{direction}_map") for step in self.steps]

        def mapped(source: Problem, solution: Solution) -> Solution:
            pairs = list(zip(maps, self._stages(source), strict=False))
            for function, stage in pairs if direction == "forward" else reversed(pairs):
                solution = function(stage, solution)
            return solution

        return mapped if all(maps) else None

    def construction_code(self) -> list[object]:
        return [code for step in self.steps for code in step.construction_code()]

    def check_proof(self, certificate: Fields) -> Fields:
        proofs = zip(self.steps, certificate["proof"], strict=True)
        facts = [step.check_proof({"proof": proof}) for step, proof in proofs]
        require(all(a.leads_into(b) for a, b in pairwise(self.steps)), "the steps do not fit")
        return facts[0]


def chain(*steps: AnyReduction, name: str | None = None, size: SizeBound = None) -> Chain:
    """It is proved if every step is, and if each step is shown to take the last one's outputs."""
    if len(steps) < 2 or not all(isinstance(step, Reduction) for step in steps):
        raise InputError("a chain takes two or more reductions")
    for first, second in pairwise(steps):
        if first.target is not second.source:
            ends = (
                f"ends in {first.target.name}, but {second.name} starts from {second.source.name}"
            )
            raise InputError(f"{first.name} {ends}")
    return Chain(list(steps), name, size)
