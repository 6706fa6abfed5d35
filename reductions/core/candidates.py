"""Problems that are stated by `is_solution` and `candidates`, perhaps with `constraints`."""

from collections.abc import Iterator
from itertools import islice

from exact import limits
from exact.budget import Undecided, spend
from exact.errors import InputError, quoted
from exact.model.constraints import Constraints
from exact.model.solutions import Solution
from reductions.core.blame import Defining, DefinitionError
from reductions.core.problem import Problem, is_current

_AUDITED = 4096  # candidates that are tried against a no from another statement of the problem


def own_constraints(problem: Problem) -> Constraints | None:
    """Constraints that were written for this very `is_solution`, and not for a parent's."""
    if not is_current(type(problem), "constraints"):
        return None
    with Defining(type(problem)):
        given = problem.constraints()
        if given is None:
            return None
        checked = Constraints(given.variables, given.clauses)  # a user may have appended to them
        checked.rows = given.rows
        return checked


def enumerated(problem: Problem, work_each: float = 0.25) -> Iterator[Solution]:
    """The candidates that are solutions."""
    with Defining(type(problem)):
        candidates = problem.candidates()
        if candidates is None:
            raise InputError(f"the problem {problem.name} needs a method candidates()")
        for count, candidate in enumerate(candidates, 1):
            if not count % 16:
                spend(16 * work_each)
                if count > limits.ENUMERATION:
                    raise Undecided(f"there are more than {limits.ENUMERATION:,} candidates")
            if problem.is_solution(candidate):
                yield candidate


def audit_no(problem: Problem, encoding: str) -> bool:
    """Test a no from the problem's `encoding` against its `is_solution`.

    Returns whether every candidate was tried, so that the no rests on the definition too.
    """
    with Defining(type(problem)):
        candidates = problem.candidates()
        if candidates is None:
            return False
        tried = 0
        for candidate in islice(candidates, _AUDITED + 1):
            tried += 1
            if problem.is_solution(candidate):
                raise DefinitionError(
                    f"{type(problem).__name__}: its {encoding} and is_solution disagree: "
                    f"only is_solution accepts {quoted(candidate)}"
                )
    spend(tried / 16)
    return tried <= _AUDITED


def audit_yes(problem: Problem, solution: Solution, encoding: str) -> None:
    with Defining(type(problem)):
        if not problem.is_solution(solution):
            raise DefinitionError(
                f"{type(problem).__name__}: its {encoding} and is_solution disagree: "
                f"is_solution refuses {quoted(solution)}"
            )


def count_distinct(problem: Problem) -> int:
    """A candidate that is listed twice is still one solution."""
    return len({repr(problem.solution_to_json(each)) for each in enumerated(problem)})
