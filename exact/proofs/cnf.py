"""0/1 constraints as CNF.

Stored SAT proofs refer to this exact numbering of variables, so any change here needs a new
certificate format.
"""

from collections import deque
from itertools import combinations, pairwise, product

from exact import limits
from exact.model.constraints import Constraints, Linear

_COUNTER_CELLS = 200_000


class Cnf:
    def __init__(self, constraints: Constraints) -> None:
        self.variables = constraints.variables
        self.clauses = list(constraints.clauses)
        for row in constraints.rows:
            self._encode(row.positive())

    def _fresh(self) -> int:
        self.variables += 1
        return self.variables

    def _encode(self, row: Linear) -> None:
        literals, n = list(row.terms), len(row.terms)
        wanted = [(literals, row.low), ([-v for v in literals], n - row.high)]
        if set(row.terms.values()) == {1} and all(k * (n - k) < _COUNTER_CELLS for _, k in wanted):
            for side, k in wanted:
                self._at_least(side, k)
        else:
            self._compare(self._add(row.terms), row.low, row.high)
        limits.at_most(limits.CLAUSES, len(self.clauses), "the number of clauses")

    def _at_least(self, literals: list[int], k: int) -> None:
        """A sequential counter: `now[j]` implies that j of the literals so far are true."""
        n = len(literals)
        if k <= 0:
            return
        if k == 1 or (k == n - 1 and n <= 8) or k == n:
            self.clauses += map(list, combinations(literals, n - k + 1))
            return
        before: dict[int, int] = {}
        for i, v in enumerate(literals, 1):
            now = {j: self._fresh() for j in range(max(1, k - n + i), min(i, k) + 1)}
            for j, reached in now.items():
                unless = [-reached, before[j]] if j in before else [-reached]
                self.clauses.append([*unless, v])
                if j > 1:
                    self.clauses.append([*unless, before[j - 1]])
            before = now
        self.clauses.append([before[k]])

    def _add(self, terms: dict[int, int]) -> list[int]:
        """The bits of Σ weight·literal, lowest first, from full and half adders."""
        total = sum(terms.values())
        ones = sum(weight.bit_count() for weight in terms.values())
        limits.at_most(limits.CLAUSES, 16 * ones, "the number of clauses")
        columns: list[deque[int]] = [deque() for _ in range(total.bit_length() + 1)]
        for v, weight in terms.items():
            while weight:
                columns[(weight & -weight).bit_length() - 1].append(v)
                weight &= weight - 1
        false = self._fresh()
        self.clauses.append([-false])
        for column, carries in pairwise(columns):
            while len(column) > 1:
                inputs = [column.popleft() for _ in range(min(3, len(column)))]
                digit, carry = self._adder(inputs)
                column.append(digit)
                carries.append(carry)
        self.clauses += ([-carry] for carry in columns.pop())  # the sum cannot overflow
        return [column[0] if column else false for column in columns]

    def _adder(self, inputs: list[int]) -> tuple[int, int]:
        digit, carry = self._fresh(), self._fresh()
        for values in product((0, 1), repeat=len(inputs)):
            differ = [-v if value else v for v, value in zip(inputs, values, strict=True)]
            self.clauses.append([*differ, digit if sum(values) % 2 else -digit])
        self.clauses += ([-u, -v, carry] for u, v in combinations(inputs, 2))
        self.clauses += ([*rest, -carry] for rest in combinations(inputs, len(inputs) - 1))
        # Implied, but they let a known digit and carry fix the inputs.
        self.clauses += ([digit, carry, -v] for v in inputs)
        self.clauses += ([-digit, -carry, v] for v in inputs)
        return digit, carry

    def _compare(self, bits: list[int], low: int, high: int) -> None:
        if low == high:
            self.clauses += ([v if low >> i & 1 else -v] for i, v in enumerate(bits))
            return
        # sum ≤ high says that the complemented bits are at least the complement of high.
        for side, bound in ((bits, low), ([-v for v in bits], 2 ** len(bits) - 1 - high)):
            above: list[int] = []
            for i in reversed(range(len(side))):
                if bound >> i & 1:
                    self.clauses.append([side[i], *above])
                else:
                    above.append(side[i])
