"""0/1 integer programming: can low ≤ Σ aᵢ·xᵢ ≤ high hold for every row?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from random import Random
from typing import Any, Self

from exact import limits
from exact.errors import InputError, at
from exact.model.constraints import Constraints
from exact.numbers.notation import written
from reductions.cases import number_lists
from reductions.core.problem import Selection
from reductions.shapes.validation import indices, listed, whole, wholes

Row = tuple[dict[int, int], int | None, int | None]


@dataclass
class IntegerProgram(Selection):
    """A row is (a, low, high): a is a list or {index: aᵢ}, and a bound may be None.

    A solution is the set of indices with xᵢ = 1.
    """

    variables: int
    rows: list[Row]
    reads_json = True

    def __post_init__(self) -> None:
        self.variables = whole(self.variables, "variables")
        limits.at_most(limits.VARIABLES, self.variables, "the number of variables")
        self.rows = [self._row(row, i) for i, row in enumerate(listed(self.rows, "rows"))]

    def _row(self, row: Any, i: int) -> Row:
        with at(f"rows[{i}]"):
            if len(row := listed(row, "a row")) != 3:
                raise InputError("a row is [coefficients, low, high]")
            a = row[0] if isinstance(row[0], Mapping) else dict(enumerate(listed(row[0], "a")))
            terms = zip(
                indices(list(a), "a", self.variables), wholes(a.values(), "a", None), strict=True
            )
            low, high = (x if x is None else whole(x, "a bound", None) for x in row[1:])
            return {j: x for j, x in terms if x}, low, high

    def ground(self) -> range:
        return range(self.variables)

    def accepts(self, chosen: set[int]) -> bool:
        sums = ((sum(a.get(j, 0) for j in chosen), low, high) for a, low, high in self.rows)
        return all(
            (low is None or low <= s) and (high is None or s <= high) for s, low, high in sums
        )

    def constraints(self) -> Constraints:
        bits = Constraints(self.variables)
        for a, low, high in self.rows:
            bits.row({j + 1: x for j, x in a.items()}, low, high)
        return bits

    def sizes(self) -> dict[str, int]:
        largest = max((sum(map(abs, a.values())) for a, _, _ in self.rows), default=0)
        return {"n": self.variables, "m": len(self.rows), "bits": largest.bit_length()}

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        """Rows over {−1, 0, 1, 2}, where the numbers of variables and rows add up to `size`."""
        for n in range(1, size):
            bounds = [(1, None), (None, 0), (1, 1), (0, 1)]
            rows: list[Any] = [(a, *b) for a in product((-1, 0, 1, 2), repeat=n) for b in bounds]
            yield from (cls(n, list(chosen)) for chosen in combinations(rows, size - n))

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        x, rows = [rng.randint(0, 1) for _ in range(size)], list[Row]()
        for _ in range(rng.randint(1, 3)):
            a = [rng.choice([-1, 0, 1]) * c for c in number_lists.random_list(rng, size)]
            value = sum(c * bit for c, bit in zip(a, x, strict=True)) + rng.choice([0, 0, 1])
            low, high = rng.choice(
                [(value, value), (value, None), (None, value), (value, value + 2)]
            )
            rows.append((dict(enumerate(a)), low, high))
        return cls(size, rows)

    def simpler(self) -> Iterator[Self]:
        for i, (a, low, high) in enumerate(self.rows):
            before, after = self.rows[:i], self.rows[i + 1 :]
            yield type(self)(self.variables, before + after)
            for j in a:
                halved = {**a, j: a[j] // 2 if a[j] > 0 else -(-a[j] // 2)}
                yield type(self)(self.variables, [*before, (halved, low, high), *after])
        if self.variables > 1 and all(self.variables - 1 not in a for a, _, _ in self.rows):
            yield type(self)(self.variables - 1, self.rows)

    def to_json(self) -> dict[str, Any]:
        rows = [
            [{str(j): written(x) for j, x in a.items()}, *(b and written(b) for b in bounds)]
            for a, *bounds in self.rows
        ]
        return {"variables": self.variables, "rows": rows}
