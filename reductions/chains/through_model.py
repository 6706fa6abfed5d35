"""Steps from any discrete problem to SAT, 0/1 programming and QUBO, by its model's encoding.

No size bound fits every model, so a step is made for one instance, and declares that one's sizes.
"""

from collections.abc import Callable
from contextlib import suppress

from exact.errors import InputError
from exact.model.builder import Builder, Truth
from exact.model.constraints import Constraints
from exact.proofs.cnf import Cnf
from reductions.builtin._integer_programs import to_integer_program
from reductions.builtin.integer_program_to_qubo import integer_program_to_qubo
from reductions.core.blame import Defining
from reductions.core.candidates import own_constraints
from reductions.core.chain import chain
from reductions.core.problem import Problem, statement
from reductions.core.reduction import AnyReduction, Reduction
from reductions.problems.logic.sat import Sat
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.shapes.numbers import bits_of

# For a chain that goes on past the encoding. Its size is known only once the model is encoded,
# and that must not take long if the chain is then refused.
MOST_REQUIREMENTS = 250_000


class _TooMany(Exception):  # noqa: N818 (it only ends the count)
    pass


class _Counting(Builder):
    def require(self, condition: Truth) -> None:
        super().require(condition)
        if len(self.model.requirements) > MOST_REQUIREMENTS:
            raise _TooMany


def _has_few_requirements(source: Problem) -> bool:
    if statement(type(source)) != "model":
        return True
    with Defining(type(source)), suppress(_TooMany):
        source.model(_Counting())
        return True
    return False


def _constraints(source: Problem) -> Constraints:
    if statement(type(source)) == "model":
        constraints, lack = source.constraints(), "its model has real variables"
    else:
        constraints, lack = own_constraints(source), "it has no model"
    if constraints is None:
        raise InputError(f"it has no form as 0/1 constraints, since {lack}")
    return constraints


def _to_sat(source: Problem, constraints: Constraints) -> AnyReduction:
    """The formula that `export` writes. Its first variables are those of the constraints."""
    cnf = Cnf(constraints)
    formula = Sat(cnf.variables, cnf.clauses)
    step = Reduction(type(source), Sat, lambda _: formula, "model-to-sat", size=formula.sizes())
    step.backward(
        lambda source, literals: source.decode(
            {v for v in literals if 0 < v <= constraints.variables}
        )
    )
    return step


def _to_integer_program(source: Problem, constraints: Constraints) -> AnyReduction:
    rows = constraints.as_rows()
    bits = max((bits_of(row.terms.values()) for row in rows), default=0)
    sizes = {"n": constraints.variables, "m": len(rows), "bits": bits}
    step = to_integer_program(type(source), sizes)
    step.name = "model-to-integer-program"
    return step


def _to_qubo(source: Problem, constraints: Constraints) -> AnyReduction:
    """Every penalty has weight 1, and that is exactly enough.

    The objective's bound is a row like any other, so there is no objective for a penalty to
    outweigh. A row costs (a·x + slack − high)², where the slack bits reach just 0 … high − low.
    That is 0 for some slack if the row holds, and else a whole number of at least 1 for every
    slack. So the sum is 0 exactly at the solutions, and the QUBO's bound asks for that.
    """
    program = _to_integer_program(source, constraints)
    sizes = integer_program_to_qubo.bounds(program.size)
    # That bound takes every row for a dense one, and would refuse most sparse models.
    rows = constraints.as_rows()
    slack = [(row.high - row.low).bit_length() for row in rows]
    widths = (len(row.terms) + extra for row, extra in zip(rows, slack, strict=True))
    sizes["n"] = constraints.variables + sum(slack)
    sizes["m"] = sizes["n"] + sum(width * (width - 1) // 2 for width in widths)
    return chain(program, integer_program_to_qubo, name="model-to-qubo", size=sizes)


_STEPS: dict[str, Callable[[Problem, Constraints], AnyReduction]] = {
    "model-to-sat": _to_sat,
    "model-to-integer-program": _to_integer_program,
    "model-to-qubo": _to_qubo,
}
NAMES = tuple(_STEPS)
TARGETS = tuple(name.removeprefix("model-to-") for name in NAMES)


def step_named(name: str, source: Problem) -> AnyReduction:
    return _STEPS[name](source, _constraints(source))


def first_steps(source: Problem, goal: type[Problem]) -> list[AnyReduction]:
    """The one that ends at the goal, or else all that are within the limits."""
    if goal not in (Sat, IntegerProgram) and not _has_few_requirements(source):
        raise InputError(
            f"its model has more than {MOST_REQUIREMENTS:,} requirements, which is too many for "
            "any target but sat and integer-program"
        )
    if (direct := f"model-to-{goal.name}") in _STEPS:
        return [step_named(direct, source)]
    constraints, steps = _constraints(source), []
    for make in _STEPS.values():
        with suppress(InputError):  # the rows may need too many clauses
            steps.append(make(source, constraints))
    return steps
