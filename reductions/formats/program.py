"""A program in whole numbers, for the LP, MPS and OPB writers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from exact.errors import InputError
from exact.model.constraints import Constraints
from exact.numbers.field import ONE, ZERO, Num, Q
from exact.numbers.notation import written

Sense = Literal[">=", "<=", "="]
# Doubles hold every whole number below 2^53, but HiGHS drops a row with a coefficient of 1e15.
LARGEST = 10**15 - 1


@dataclass
class Constraint:
    """Σ linear[v]·v + Σ squares[v]·v², compared with `side`."""

    linear: dict[str, int]
    squares: dict[str, int]
    sense: Sense
    side: int

    def largest(self) -> int:
        return max(map(abs, [*self.linear.values(), *self.squares.values(), self.side]))


def whole_row(
    linear: Mapping[str, Num],
    sense: Sense,
    side: Num = ZERO,
    squares: Mapping[str, Num] | None = None,
) -> Constraint:
    """The same row with its denominators cleared."""
    parts = [{v: x for v, x in part.items() if x} for part in (linear, squares or {})]
    numbers = [x for x in (side, *parts[0].values(), *parts[1].values()) if isinstance(x, Q)]
    if len(numbers) <= len(parts[0]) + len(parts[1]):
        raise InputError("this format cannot hold a square root; use .smt2, or generate --rational")
    scale = math.lcm(*(int(x.q) for x in numbers))
    scaled = (int((x * scale).p) for x in numbers)
    right = next(scaled)
    left, quadratic = ({v: next(scaled) for v in part} for part in parts)
    return Constraint(left, quadratic, sense, right)


@dataclass
class Objective:
    """Σ linear[v]·v + constant is `scale` times the instance's objective."""

    linear: dict[str, int]
    constant: int
    scale: int
    maximise: bool

    def costs(self) -> dict[str, int]:
        """The coefficients for a format that only minimises."""
        return {v: -a if self.maximise else a for v, a in self.linear.items()}

    def note(self, sign: int = 1, shift: int = 0) -> str:
        """How to get the instance's optimum, which is (sign·v + shift)/scale, from a file's v."""
        value = "v" if sign > 0 else "-v"
        if shift:
            value += f" {'+' if shift > 0 else '-'} {written(abs(shift))}"
        if self.scale > 1:
            value = f"({value})/{written(self.scale)}"
        return f"If this file's optimum is v, the instance's is {value}"


@dataclass
class Program:
    reals: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)
    binaries: list[str] = field(default_factory=list)
    rows: list[Constraint] = field(default_factory=list)
    note: str = ""
    objective: Objective | None = None

    def fit_doubles(self) -> None:
        bounds = [abs(x or 0) for pair in self.reals.values() for x in pair]
        if self.objective is not None:
            bounds += map(abs, [*self.objective.linear.values(), self.objective.constant])
        if (largest := max([*bounds, *(row.largest() for row in self.rows)], default=0)) > LARGEST:
            raise InputError(
                f"it needs whole numbers of {largest.bit_length()} bits, which solvers that use "
                "doubles would round; use .smt2, or .opb or .cnf for a discrete problem"
            )

    def fractionality(self, values: Mapping[str, Q]) -> Q:
        """How far a solver's point is from 0 or 1 in its worst binary."""
        taken = [values.get(v, ZERO) for v in self.binaries]
        return max((min(abs(x), abs(x - 1)) for x in taken), default=ZERO)

    def violation(self, values: Mapping[str, Q], relative: bool) -> Q:
        """The worst error of a solver's point in a row or a bound.

        A `relative` error is divided by the size of the larger side, where that is above 1.
        """
        rows = list(self.rows)
        for v, (low, high) in self.reals.items():
            if low is not None:
                rows.append(Constraint({v: 1}, {}, ">=", low))
            if high is not None:
                rows.append(Constraint({v: 1}, {}, "<=", high))
        worst = ZERO
        for row in rows:
            total = sum((a * values.get(v, ZERO) for v, a in row.linear.items()), ZERO)
            total += sum((a * values.get(v, ZERO) ** 2 for v, a in row.squares.items()), ZERO)
            excess = {">=": row.side - total, "<=": total - row.side, "=": abs(total - row.side)}
            unit = max(ONE, abs(total), Q(abs(row.side))) if relative else ONE
            worst = max(worst, excess[row.sense] / unit)
        return worst


def of_constraints(constraints: Constraints) -> Program:
    """Variable v is named xv. There is always one, and no row is empty, as the formats require."""
    program = Program(binaries=[f"x{v}" for v in range(1, max(constraints.variables, 1) + 1)])
    for row in constraints.as_rows():
        terms = {f"x{v}": a for v, a in row.terms.items()}
        if not terms:
            program.rows += [Constraint({"x1": 1}, {}, ">=", 2)] * (not row.holds(()))
        elif row.low == row.high:
            program.rows.append(Constraint(terms, {}, "=", row.low))
        else:
            if row.low > sum(a for a in terms.values() if a < 0):
                program.rows.append(Constraint(terms, {}, ">=", row.low))
            if row.high < sum(a for a in terms.values() if a > 0):
                program.rows.append(Constraint(terms, {}, "<=", row.high))
    program.rows = program.rows or [Constraint({"x1": 1}, {}, ">=", 0)]
    return program
