"""Run a reduction on one instance, and name what goes wrong."""

import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from exact.budget import Undecided, spend
from exact.errors import InputError, quoted
from exact.model.solutions import Solution
from exact.model.terms import Number, exact_number
from reductions.core.blame import DefinitionError, users_line
from reductions.core.problem import Problem, statement
from reductions.core.reduction import AnyReduction
from reductions.verifier.fingerprints import fingerprint, one_line
from reductions.verifier.oracle import Oracle, oracle_for
from reductions.workers import board
from reductions.workers.board import Overran

CALL_SECONDS = 10.0  # of its own, for one call of a user's function
_SOLVING_SECONDS = 20.0
T = TypeVar("T")


@dataclass
class Trial:
    """`answer` is the source's. It is excluded if the precondition does not hold."""

    source: Problem
    answer: Literal["yes", "no", "unknown", "excluded"] = "unknown"
    failure: str | None = None
    explanation: str = ""
    target: Problem | None = None
    error: type[BaseException] | None = None
    margin: Number | None = None  # how far the target's optimum is from its bound
    values: tuple[object, object] = (None, None)  # the two answers, optima or counts last compared
    mapped: int = 0  # calls of the solution maps


@dataclass
class Care:
    builds: int = 1  # more than one shows whether the output changes from run to run
    solutions: int = 256  # of the target, for the backward map
    margin: bool = False
    large: bool = False
    watching: AbstractContextManager[object] | None = None  # entered round the construction


class PreconditionError(InputError):
    pass


class _Failed(Exception):  # noqa: N818 (a finding, not an error)
    pass


def examine(reduction: AnyReduction, source: Problem, care: Care | None = None) -> Trial:
    """Raises InputError where the fault is not the reduction's, and Overran if it never returns."""
    examiner = _Examiner(reduction, Trial(source), care or Care())
    trial = examiner.trial
    board.working_on(lambda: one_line(source))
    try:
        examiner.run()
    except _Failed as failed:
        trial.failure, trial.explanation = failed.args
    except (Undecided, MemoryError) as error:
        trial.answer, trial.explanation = "unknown", str(error) or "memory ran out"
    except DefinitionError as error:
        raise DefinitionError(f"{error}; the source instance is {one_line(source)}") from None
    board.begin("")
    return trial


def passes(reduction: AnyReduction, source: Problem) -> bool:
    """Raises Undecided where `examine` cannot tell."""
    trial = examine(reduction, source)
    if trial.answer == "unknown" and not trial.failure:
        raise Undecided(trial.explanation)
    return not trial.failure


def admits(reduction: AnyReduction, source: Problem) -> bool:
    if reduction.precondition is None:
        return True
    board.begin("the precondition", CALL_SECONDS)
    try:
        return bool(reduction.precondition(source.copy()))
    except Undecided:
        raise
    except (Exception, SystemExit) as error:
        what = _raised("the precondition", error)
        raise PreconditionError(f"{what} on {one_line(source)}") from None
    finally:
        board.begin("")


def solving(question: Callable[[], T]) -> T:
    """A problem's own `candidates` may go long without a word. That only makes the case hard."""
    board.begin("solving an instance", _SOLVING_SECONDS)
    try:
        return question()
    except Overran:
        raise Undecided("solving took too long") from None
    finally:
        board.begin("")


def _raised(what: str, error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = users_line(error) or f"{Path(frame.filename).name}, line {frame.lineno}"
    return f"{what} raised {type(error).__name__}: {error} ({place})"


class _Examiner:
    def __init__(self, reduction: AnyReduction, trial: Trial, care: Care) -> None:
        self.reduction, self.trial, self.care = reduction, trial, care

    def call(self, what: str, function: Callable[..., Any], *arguments: object) -> Any:
        """One of the reduction's own functions, which alone can refute it."""
        board.begin(what, CALL_SECONDS)
        try:
            return function(*arguments)
        except (Undecided, MemoryError, DefinitionError):
            raise
        except (Exception, SystemExit) as error:
            self.trial.error = type(error)
            if isinstance(error, InputError) and what == "the construction":
                raise _Failed("malformed", f"the output is no instance: {error}") from None
            raise _Failed("crash", _raised(what, error)) from None

    def run(self) -> None:
        reduction, trial = self.reduction, self.trial
        if not admits(reduction, trial.source):
            trial.answer = "excluded"
            return
        target = self.construct()
        self.measure(target)
        ours, theirs = solving(
            lambda: [oracle_for(each, self.care.large) for each in (trial.source, target)]
        )
        given = solving(lambda: ours.solutions(8 if reduction.forward_map else 1))
        # With a declared optimum or gap, a target with no bound is not asked for an answer.
        compared = not (theirs.asks_optimum() and (reduction.optimum or reduction.gap))
        found: list[Solution] = []
        if compared:
            wanted = self.care.solutions if reduction.backward_map else 1
            found = solving(lambda: theirs.solutions(wanted))
            self.compare(ours, given, theirs, found)
        if reduction.optimum:
            self.compare_optima(reduction.optimum, ours, theirs)
        if reduction.gap:
            self.compare_gap(reduction.gap, bool(given), theirs)
        if reduction.parsimonious:
            a, b = solving(lambda: (ours.count(), theirs.count()))
            trial.values = a, b
            if a != b:
                raise _Failed("count", f"the source has {a} solutions; the target has {b}")
        if reduction.forward_map:
            found += self.mapped("forward", reduction.forward_map, given, theirs)
        if reduction.backward_map and compared:
            self.mapped("backward", reduction.backward_map, found, ours)
        if self.care.margin:
            trial.margin = theirs.quick_margin()
        trial.answer = "yes" if given else "no"

    def construct(self) -> Problem:
        """From copies, since a construction may change what it is given."""
        reduction, source = self.reduction, self.trial.source
        given = source.copy()
        with self.care.watching or nullcontext():
            target = self.call("the construction", reduction.build, given)
        if not isinstance(target, reduction.target):
            kind = reduction.target.__name__
            raise _Failed("malformed", f"the output {quoted(target)} is not a {kind}")
        assert isinstance(target, Problem)
        try:  # it may have been filled in after its constructor ran
            target.validate()
            if hasattr(target, "__post_init__"):
                target.copy().__post_init__()
        except DefinitionError:
            raise
        except (ValueError, AssertionError) as error:
            raise _Failed("malformed", f"the output is no instance: {error}") from None
        self.trial.target = target
        for _ in range(self.care.builds - 1):
            again = self.call("the construction", reduction.build, source.copy())
            if not isinstance(again, Problem) or fingerprint(again) != fingerprint(target):
                raise _Failed("nondeterministic", "two runs on this input gave different outputs")
        return target

    def measure(self, target: Problem) -> None:
        if self.reduction.size is None:
            return
        sizes = target.sizes()
        for key, bound in self.reduction.bounds(self.trial.source.sizes()).items():
            if key not in sizes:
                known = ", ".join(sizes) or "none"
                raise InputError(f"{target.name} has no measure {key}; it has {known}")
            if sizes[key] > bound:
                why = f"the output has {key} = {sizes[key]}, above the declared {bound}"
                raise _Failed("size", why)

    def compare(
        self, ours: Oracle, given: list[Solution], theirs: Oracle, found: list[Solution]
    ) -> None:
        self.trial.values = "yes" if given else "no", "yes" if found else "no"
        if given and not found:
            self.doubt(theirs, "forward", self.reduction.forward_map, given)
            why = f"the source has the solution {quoted(given[0])}; the target has none"
            raise _Failed("yes-to-no", why)
        if found and not given:
            self.doubt(ours, "backward", self.reduction.backward_map, found)
            raise _Failed(
                "no-to-yes", f"the source has no solution; the target has {quoted(found[0])}"
            )

    def doubt(
        self, no: Oracle, name: str, function: Callable[..., Solution] | None, given: list[Solution]
    ) -> None:
        """A no rests on the problem's `candidates`. A solution map may show that they miss one."""
        if function is None or statement(type(no.problem)) != "candidates":
            return
        for solution in given:
            try:
                image = self.call(f"the {name} map", function, self.trial.source.copy(), solution)
            except _Failed:
                continue
            if no.accepts(image):
                kind = type(no.problem)
                listing = "constraints" if no.problem.constraints() is not None else "candidates"
                raise DefinitionError(
                    f"{kind.__name__}: `{listing}` misses the solution {quoted(image)}, which the "
                    f"{name} map found and is_solution accepts"
                )

    def declared(self, what: str, function: Callable[..., Any], *arguments: object) -> list[Number]:
        value = self.call(
            f"the function for {what}=", function, self.trial.source.copy(), *arguments
        )
        try:
            c, s = value if what == "gap" else (value, value)
            return [exact_number(c), exact_number(s)]
        except (TypeError, ValueError):
            expected = "two numbers" if what == "gap" else "a number"
            raise InputError(f"{what}= must give {expected}, not {quoted(value)}") from None

    def compare_optima(self, formula: Callable[..., Number], ours: Oracle, theirs: Oracle) -> None:
        a, b = solving(lambda: (ours.optimum(), theirs.optimum()))
        self.trial.values = a, b
        expected = None if a is None else self.declared("optimum", formula, a)[0]
        if b != expected:
            source, due, got = ("none" if x is None else x for x in (a, expected, b))
            why = f"the source's optimum is {source}, so the target's should be {due}; it is {got}"
            raise _Failed("optimum", why)

    def compare_gap(self, gap: Callable[..., object], yes: bool, theirs: Oracle) -> None:
        (c, s), sign = self.declared("gap", gap), theirs.sign()
        best = solving(theirs.optimum)
        self.trial.values = "yes" if yes else "no", best
        if yes and (best is None or sign * (best - c) < 0):
            raise _Failed(
                "gap", f"the source is YES, but the target's optimum {best} misses c = {c}"
            )
        if not yes and best is not None and sign * (best - s) > 0:
            raise _Failed("gap", f"the source is NO, but the target's optimum {best} beats s = {s}")

    def mapped(
        self, name: str, function: Callable[..., Solution], given: list[Solution], onto: Oracle
    ) -> list[Solution]:
        source, images = self.trial.source.copy() if given else None, []
        for solution in given:
            spend(1)
            self.trial.mapped += 1
            before = solution.copy() if isinstance(solution, set | list | dict) else solution
            images.append(self.call(f"the {name} map", function, source, solution))
            if not solving(lambda: onto.accepts(images[-1])):
                why = f"it maps {quoted(before)} to {quoted(images[-1])}, which is no solution"
                raise _Failed(name, why)
        return images
