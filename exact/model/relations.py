"""A relation: a set of rows over the values 0 … domain − 1."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

Row: TypeAlias = tuple[int, ...]


class Relation(NamedTuple):
    rows: tuple[Row, ...]  # at least one, in order
    domain: int

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def others(self) -> Iterator[Row]:
        """The rows that it does not have."""
        own = set(self.rows)
        return (row for row in product(range(self.domain), repeat=self.width) if row not in own)


def number_of(row: Row, domain: int) -> int:
    """Its place among all rows, in order."""
    number = 0
    for x in row:
        number = number * domain + x
    return number
