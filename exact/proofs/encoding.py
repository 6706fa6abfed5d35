"""A model as 0/1 constraints, and as linear rows over its reals.

Stored proofs refer to this numbering: the model's variables in order, then one for each compound
condition as it is met. The encoding of an old model must never change.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exact import limits
from exact.errors import InputError
from exact.model.constraints import Constraints
from exact.model.model import Model
from exact.model.terms import (
    And,
    Bit,
    Condition,
    Greatest,
    Integer,
    Linear,
    Not,
    Number,
    Odd,
    Or,
    Product,
    Range,
    Real,
    Span,
    Term,
    Values,
    Variable,
    Weights,
)

_ONE_HOT = 8  # values of an integer, up to which each has a variable of its own


@dataclass
class Sum:
    """constant + Σ a·variable, over the encoding's 0/1 variables and its reals."""

    bits: dict[int, Number] = field(default_factory=dict)
    reals: dict[int, Number] = field(default_factory=dict)
    constant: Number = 0

    def add_literal(self, literal: int, a: Number) -> None:
        if literal < 0:
            self.constant, a = self.constant + a, -a
        self.bits[abs(literal)] = self.bits.get(abs(literal), 0) + a

    def add(self, other: Sum, factor: Number) -> Sum:
        for v, a in other.bits.items():
            self.add_literal(v, a * factor)
        for j, a in other.reals.items():
            self.reals[j] = self.reals.get(j, 0) + a * factor
        self.constant += other.constant * factor
        return self

    def scale(self) -> int:
        """The least factor that makes the weights of the bits whole."""
        return math.lcm(*(a.denominator for a in self.bits.values()))

    def value(self, true: set[int], reals: Mapping[int, Number]) -> Number:
        total = self.constant + sum(a for v, a in self.bits.items() if v in true)
        return total + sum(a * reals.get(j, 0) for j, a in self.reals.items())


@dataclass
class RealRow:
    """total ≥ 0, or > 0 if strict; or else one of the literals `unless` is true."""

    total: Sum
    strict: bool
    unless: Sequence[int]


def unequal_pair(condition: Condition) -> tuple[Integer, Integer] | None:
    """x and y, if the condition is x ≠ y for two integer variables."""
    inner = condition.inner if isinstance(condition, Not) else None
    if isinstance(inner, Range) and inner.low == inner.high == 0 and len(inner.weights) == 2:
        (x, a), (y, b) = inner.weights.items()
        if isinstance(x, Integer) and isinstance(y, Integer) and a == -b:
            return x, y
    return None


class Encoding:
    """Its solutions are the model's, except that it leaves out the model's networks.

    A compound condition gets a variable that implies it, or is implied by it, as is needed. With
    `determined` it does both, so that the encoding has exactly as many solutions as the model.
    """

    def __init__(self, model: Model, determined: bool = False) -> None:
        self.model, self.determined = model, determined
        self.constraints = Constraints(0)
        self.real_rows: list[RealRow] = []
        self.real_spans: list[Span] = []
        self.numbers: dict[Term, int] = {}  # of the bits and compound conditions
        self.one_hot: dict[Term, dict[int, int]] = {}  # from each value to its variable
        self._sums: dict[Term, Sum] = {}
        self._defined: set[tuple[int, bool]] = set()
        self._highs: dict[Term, int] = {}
        # A bound on the greatest of some integers only narrows their ranges.
        self.goal = None if model.goal is None or self._narrows(model.goal) else model.goal
        try:
            self._declare()
            for condition in model.requirements:
                self.post(condition, True, ())
            if self.goal is not None:
                self._range(self.goal, (), joining=True)
        except RecursionError:
            raise InputError("the model's conditions are nested too deeply") from None
        limits.at_most(limits.CLAUSES, len(self.constraints.clauses), "the number of clauses")

    def values(self, true: set[int], reals: Mapping[int, Number]) -> Values:
        """The model's variables, from the true 0/1 variables and the values of the reals."""
        values = Values()
        for v in self.model.variables:
            if type(v) is Bit:
                values[v] = int(self.numbers[v] in true)
            elif v in self.one_hot:
                values[v] = next((x for x, bit in self.one_hot[v].items() if bit in true), 0)
            else:
                values[v] = self._sums[v].value(true, reals)
        return values

    # Variables

    def _fresh(self, count: int = 1) -> range:
        self.constraints.variables += count
        limits.at_most(limits.VARIABLES, self.constraints.variables, "the number of 0/1 variables")
        return range(self.constraints.variables - count + 1, self.constraints.variables + 1)

    def _narrows(self, goal: Range) -> bool:
        if len(goal.weights) != 1 or goal.high is None or goal.low is not None:
            return False
        ((term, a),) = goal.weights.items()
        if a != 1 or not isinstance(term, Greatest):
            return False
        if not all(isinstance(part, Integer) for part in term.parts):
            return False
        high = math.ceil(goal.high) - 1 if goal.strict else math.floor(goal.high)
        self._highs = dict.fromkeys(term.parts, high)
        return True

    def _declare(self) -> None:
        variables = self.model.variables
        if all(type(v) is Bit for v in variables):
            self.numbers.update(zip(variables, self._fresh(len(variables)), strict=True))
            return
        # Integers that must differ are colours or positions, which SAT handles best one-hot.
        tops = [c.parts if isinstance(c, And) else [c] for c in self.model.requirements]
        coloured = any(unequal_pair(c) for parts in tops for c in parts)
        widest = max(64, len(variables)) if coloured else _ONE_HOT
        for v in variables:
            if isinstance(v, Integer):
                high = min(v.high, self._highs.get(v, v.high))
                if high - v.low < widest:
                    bits = self._fresh(max(high - v.low + 1, 0))
                    self.one_hot[v] = dict(enumerate(bits, v.low))
                    self.constraints.clauses.append(list(bits))
                else:
                    self._sums[v] = self._binary(v.low, high)
            elif isinstance(v, Real):
                self._sums[v] = self._real(v)
                self.bound(self._sums[v], v.low, v.high)
            else:
                (self.numbers[v],) = self._fresh()
        if self.determined:
            for integer in self.one_hot:
                self._sum_of(integer)

    def _binary(self, low: int, high: int) -> Sum:
        bits = self._fresh((high - low).bit_length())
        total = Sum({v: 1 << j for j, v in enumerate(bits)}, constant=low)
        self.bound(total, None, high)
        return total

    @property
    def real_count(self) -> int:
        return len(self.real_spans)

    def _real(self, term: Term) -> Sum:
        self.real_spans.append(term.span())
        return Sum(reals={self.real_count - 1: 1})

    # Conditions

    def literal(self, condition: Condition, wanted: bool) -> int:
        """A literal that is true only if the condition's truth is `wanted`, and can be then."""
        if type(condition) is Not:
            condition, wanted = condition.inner, not wanted
        v = self.numbers.get(condition)
        if type(condition) is Bit and v is not None:
            return v if wanted else -v
        if isinstance(condition, Variable):
            raise InputError("a variable of another model was used")
        if v is None:
            (v,) = self._fresh()
            self.numbers[condition] = v
        for side in (True, False) if self.determined else (wanted,):
            if (v, side) not in self._defined:
                self._defined.add((v, side))
                self.post(condition, side, [-v if side else v])
        return v if wanted else -v

    def equivalent(self, condition: Condition) -> int:
        """A literal that is true exactly when the condition is."""
        self.literal(condition, False)
        return self.literal(condition, True)

    def post(self, condition: Condition, wanted: bool, unless: Sequence[int]) -> None:
        """The condition's truth is `wanted`, or else one of the literals `unless` is true."""
        clauses = self.constraints.clauses
        if isinstance(condition, Or | And):
            if wanted == (type(condition) is Or):
                clauses.append([*unless, *[self.literal(c, wanted) for c in condition.parts]])
            else:
                for part in condition.parts:
                    self.post(part, wanted, unless)
        elif isinstance(condition, Not):
            self.post(condition.inner, not wanted, unless)
        elif isinstance(condition, Odd):
            self._parity([self.equivalent(part) for part in condition.parts], wanted, unless)
        elif not isinstance(condition, Range):
            clauses.append([*unless, self.literal(condition, wanted)])
        elif self._one_hot_equation(condition, wanted, unless):
            return
        elif wanted:
            self._range(condition, unless)
        else:
            weights, strict, ways = condition.weights, not condition.strict, []
            if condition.low is not None:
                ways.append(Range(weights, None, condition.low, strict))
            if condition.high is not None:
                ways.append(Range(weights, condition.high, None, strict))
            self.post(ways[0] if len(ways) == 1 else Or(tuple(ways)), True, unless)

    def _parity(self, literals: list[int], odd: bool, unless: Sequence[int]) -> None:
        clauses = self.constraints.clauses
        while len(literals) > 2:
            a, b, (c,) = literals.pop(), literals.pop(), self._fresh()
            clauses += [[-a, -b, -c], [a, b, -c], [a, -b, c], [-a, b, c]]
            literals.append(c)
        if len(literals) == 2:
            a, b = literals[0], literals[1] if odd else -literals[1]
            clauses += [[*unless, a, b], [*unless, -a, -b]]
        elif literals or odd:
            clauses.append([*unless, *(a if odd else -a for a in literals)])

    def _one_hot_equation(self, equation: Range, wanted: bool, unless: Sequence[int]) -> bool:
        """Post x = c or x ≠ y as clauses, if that is what this is."""
        if not self.one_hot or equation.low is None or equation.low != equation.high:
            return False
        if not all(term in self.one_hot for term in equation.weights):
            return False
        clauses = self.constraints.clauses
        if list(equation.weights.values()) == [1]:
            (x,) = equation.weights
            self._sum_of(x)
            for value, bit in self.one_hot[x].items():
                if (value == equation.low) != wanted:
                    clauses.append([*unless, -bit])
            return True
        pair = None if wanted else unequal_pair(Not(equation))
        if pair is None:
            return False
        # This holds even if an integer has several true bits, since any of them is then as good.
        first, second = self.one_hot[pair[0]], self.one_hot[pair[1]]
        clauses += ([*unless, -v, -second[x]] for x, v in first.items() if x in second)
        limits.at_most(limits.CLAUSES, len(clauses), "the number of clauses")
        return True

    # Sums

    def _range(self, condition: Range, unless: Sequence[int], joining: bool = False) -> None:
        low, high, weights = condition.low, condition.high, condition.weights
        plain = all(
            type(v) is Bit and type(a) is int and v in self.numbers for v, a in weights.items()
        )
        if plain and not (unless or joining):  # the usual row, by a shorter way
            row = {self.numbers[v]: int(a) for v, a in weights.items()}
            self.constraints.add_row(row, *whole_bounds(1, low, high, condition.strict))
            return
        total = self.total(weights, low is not None, high is not None)
        self.bound(total, low, high, condition.strict, unless, joining)

    def total(self, weights: Weights, at_most: bool = True, at_least: bool = True) -> Sum:
        """A sum that can equal Σ a·term, and is always at most that, or at least, or both."""
        total = Sum()
        for term, a in weights.items():
            if not isinstance(term, Condition):
                total.add(self._sum_of(term), a)
            elif at_most and at_least:
                total.add_literal(self.equivalent(term), a)
            elif (a > 0) == at_most:
                total.add_literal(self.literal(term, True), a)
            else:
                total.add_literal(-self.literal(term, False), a)
        return total

    def _sum_of(self, term: Term) -> Sum:
        if term not in self._sums:
            self._sums[term] = self._new_sum(term)
        return self._sums[term]

    def _new_sum(self, term: Term) -> Sum:
        if term in self.one_hot:
            self.constraints.row(self.one_hot[term].values(), high=1)
            return Sum({v: value for value, v in self.one_hot[term].items()})
        if isinstance(term, Product):
            return self._product(term)
        if isinstance(term, Greatest):
            return self._greatest([self._sum_of(part) for part in term.parts], term)
        if isinstance(term, Condition | Linear):
            linear = term.linear()
            return self.total(linear.weights()).add(Sum(constant=linear.constant), 1)
        raise InputError("a variable of another model was used")

    def _product(self, term: Product) -> Sum:
        left, right = self._sum_of(term.left), self._sum_of(term.right)
        if isinstance(term.left, Condition) and right.reals:
            result, on = self._real(term), self.equivalent(term.left)
            self.bound(result, 0, 0, unless=[on])
            self.bound(Sum().add(result, 1).add(right, -1), 0, 0, unless=[-on])
            return result
        result = Sum().add(right, left.constant)
        for u, a in left.bits.items():
            result.add_literal(u, a * right.constant)
            for v, b in right.bits.items():
                (both,) = self._fresh()
                self.constraints.clauses += [[-both, u], [-both, v], [both, -u, -v]]
                result.add_literal(both, a * b)
        return result

    def _greatest(self, parts: list[Sum], term: Greatest) -> Sum:
        if any(part.reals for part in parts):
            result = self._real(term)
        else:
            unit = math.lcm(*(math.lcm(p.scale(), p.constant.denominator) for p in parts))
            low, high = (Fraction(end) * unit for end in term.span())
            whole = self._binary(math.floor(low), max(math.floor(low), math.ceil(high)))
            result = Sum().add(whole, Fraction(1, unit))
        attained = self._fresh(len(parts))
        for part, v in zip(parts, attained, strict=True):
            excess = Sum().add(result, 1).add(part, -1)
            self.bound(excess, 0, None)
            self.bound(excess, None, 0, unless=[-v])
            if self.determined:
                self.bound(excess, 0, None, strict=True, unless=[v])
        self.constraints.clauses.append(list(attained))
        return result

    def bound(
        self,
        total: Sum,
        low: Number | None,
        high: Number | None,
        strict: bool = False,
        unless: Sequence[int] = (),
        joining: bool = False,
    ) -> None:
        """low ≤ total ≤ high. With `joining`, it may become the other side of the last row."""
        if unless or any(total.reals.values()):
            for side, end in ((1, low), (-1, high)):
                if end is not None:
                    self._guarded(Sum(constant=-side * end).add(total, side), strict, unless)
            return
        weights, least, most = _in_whole_numbers(total, low, high, strict)
        if joining and least is not None and most is None:
            self.constraints.at_least(weights, least)
        else:
            self.constraints.add_row(weights, least, most)

    def _guarded(self, total: Sum, strict: bool, unless: Sequence[int]) -> None:
        """total ≥ 0, unless one of the literals is true."""
        if any(total.reals.values()):
            self.real_rows.append(RealRow(total, strict, unless))
            return
        weights, least, _ = _in_whole_numbers(total, 0, None, strict)
        assert least is not None
        shortfall = least - sum(a for a in weights.values() if a < 0)
        if shortfall > sum(map(abs, weights.values())):
            self.constraints.clauses.append(list(unless))
        elif shortfall > 0:
            row = Sum(dict(weights))
            for literal in unless:
                row.add_literal(literal, shortfall)
            self.bound(row, least, None)


def _in_whole_numbers(
    total: Sum, low: Number | None, high: Number | None, strict: bool
) -> tuple[dict[int, int], int | None, int | None]:
    scale = total.scale()
    low, high = (None if end is None else end - total.constant for end in (low, high))
    return {v: int(a * scale) for v, a in total.bits.items()}, *whole_bounds(
        scale, low, high, strict
    )


def whole_bounds(
    scale: int, low: Number | None, high: Number | None, strict: bool
) -> tuple[int | None, int | None]:
    """The bounds on scale·x, where that is a whole number."""
    least = most = None
    if low is not None:
        least = math.floor(low * scale) + 1 if strict else math.ceil(low * scale)
    if high is not None:
        most = math.ceil(high * scale) - 1 if strict else math.floor(high * scale)
    return least, most
