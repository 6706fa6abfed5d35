"""Run a reduction on one instance, and name what goes wrong."""

import json
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exact.budget import Undecided
from exact.errors import InputError, quoted
from reductions.core.reduction import Reduction
from reductions.problems import Problem
from reductions.verifier.oracle import solutions
from reductions.verifier.watchdog import Hang, watchdog

HANG_SECONDS = 3.0
_ORACLE_SECONDS = 60.0
_SOLUTIONS = 256


@dataclass
class Trial:
    """`answer` is the source's: yes, no, unknown, or excluded by the precondition."""

    source: Problem
    answer: str = "unknown"
    failure: str | None = None
    explanation: str = ""
    target: Problem | None = None
    error: type[BaseException] | None = None


class _Failed(Exception):  # noqa: N818
    pass


def fingerprint(problem: Problem) -> str:
    """Equal for equal instances, whatever the order of a graph's nodes and edges."""

    def settled(data: dict[str, Any]) -> dict[str, Any]:
        if data.keys() == {"map"}:
            return {"map": sorted(map(repr, data["map"]))}
        if not data.keys() >= {"nodes", "edges"}:
            return data
        edges = sorted(sorted(map(repr, edge)) for edge in data["edges"])
        return data | {"nodes": sorted(map(repr, data["nodes"])), "edges": edges}

    # As pairs, so that a problem's own fields are not taken for a graph's or a map's.
    text = re.sub(" at 0x[0-9a-f]+", "", json.dumps(list(problem.to_json().items())))
    return json.dumps(json.loads(text, object_hook=settled))


def examine(reduction: Reduction[Any, Any], source: Problem, builds: int = 2) -> Trial:
    """Building more than once shows whether the output changes from run to run. Such a trial is
    thorough, and decides both sides by their definitions where it can."""
    examiner = _Examiner(reduction, Trial(source))
    try:
        with watchdog() as examiner.allow:
            examiner.run(builds)
    except _Failed as failed:
        examiner.trial.failure, examiner.trial.explanation = failed.args
    except Undecided as error:
        examiner.trial.answer, examiner.trial.explanation = "unknown", str(error)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a user's code may raise anything, even SystemExit
        examiner.blame(error)
    return examiner.trial


def passes(reduction: Reduction[Any, Any], source: Problem) -> bool:
    """Raises Undecided where `examine` cannot tell."""
    trial = examine(reduction, source, builds=1)
    if trial.answer == "unknown" and not trial.failure:
        raise Undecided(trial.explanation)
    return not trial.failure


class _Examiner:
    allow: Callable[[float], object]

    def __init__(self, reduction: Reduction[Any, Any], trial: Trial) -> None:
        self.reduction, self.trial = reduction, trial
        self.running = ""

    def call(self, what: str, function: Any, *arguments: Any) -> Any:
        self.running = what
        self.allow(_ORACLE_SECONDS if what.startswith("solving") else HANG_SECONDS)
        result = function(*arguments)
        self.allow(_ORACLE_SECONDS)
        return result

    def blame(self, error: BaseException) -> None:
        trial, what = self.trial, self.running
        if isinstance(error, Hang | MemoryError) and what.startswith("solving"):
            trial.answer, trial.explanation = "unknown", f"{what} took too long"
            return
        trial.failure, trial.error = "crash", type(error)
        if isinstance(error, Hang):
            trial.explanation = f"{what} did not return within {HANG_SECONDS:g} s"
        elif isinstance(error, InputError) and what == "the construction":
            trial.failure, trial.explanation = "malformed", f"the output is no instance: {error}"
        elif isinstance(error, InputError) and what in ("the size bound", "solving the source"):
            raise error
        else:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}, line {place.lineno}"
            trial.explanation = f"{what} raised {type(error).__name__}: {error} ({where})"

    def run(self, builds: int) -> None:
        reduction, trial, source = self.reduction, self.trial, self.trial.source
        if reduction.precondition and not self.call(
            "the precondition", reduction.precondition, source
        ):
            trial.answer = "excluded"
            return
        # Copies, since a construction may change what it is given.
        target, *again = (
            self.call("the construction", reduction, source.copy()) for _ in range(builds)
        )
        if not isinstance(target, reduction.target):
            raise _Failed(
                "malformed", f"the output {quoted(target)} is not a {reduction.target.__name__}"
            )
        trial.target = target
        if again and any(fingerprint(other) != fingerprint(target) for other in again):
            raise _Failed("nondeterministic", "two runs on this input gave different outputs")
        self.measure(target)
        wanted = 8 if reduction.forward_map else 1
        ours = self.call("solving the source", solutions, source, wanted, builds > 1)
        wanted = _SOLUTIONS if reduction.backward_map else 1
        theirs = self.call("solving the target", solutions, target, wanted, builds > 1)
        trial.answer = "yes" if ours else "no"
        if ours and not theirs:
            raise _Failed(
                "yes-to-no", f"the source has the solution {quoted(ours[0])}; the target has none"
            )
        if theirs and not ours:
            raise _Failed(
                "no-to-yes", f"the source has no solution; the target has {quoted(theirs[0])}"
            )
        if reduction.forward_map:
            theirs += self.mapped("forward", reduction.forward_map, ours[:32], target)
        if reduction.backward_map:
            self.mapped("backward", reduction.backward_map, theirs, source)

    def measure(self, target: Problem) -> None:
        if self.reduction.size is None:
            return
        sizes = target.sizes()
        for key, bound in self.call(
            "the size bound", self.reduction.bounds, self.trial.source.sizes()
        ).items():
            if key not in sizes:
                raise InputError(
                    f"{target.name} has no measure {key}; it has {', '.join(sizes) or 'none'}"
                )
            if sizes[key] > bound:
                raise _Failed(
                    "size", f"the output has {key} = {sizes[key]}, above the declared {bound}"
                )

    def mapped(self, name: str, function: Any, given: list[Any], onto: Problem) -> list[Any]:
        source, images = self.trial.source.copy(), []

        def each() -> None:
            for solution in given:
                shown, self.running = quoted(solution), f"the {name} map"
                images.append(function(source, solution))
                try:
                    valid = onto.is_solution(images[-1])
                except Exception:  # it is not even of the right shape
                    valid = False
                if not valid:
                    raise _Failed(
                        name, f"it maps {shown} to {quoted(images[-1])}, which is no solution"
                    )

        self.call(f"the {name} map", each)
        return images
