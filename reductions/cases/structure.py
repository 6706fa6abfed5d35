"""One light form for every shape, so that mutating and shrinking are each written once.

A graph's items are its edges, a formula's are its clauses, and a list's are its entries.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple


class Item(NamedTuple):
    members: tuple[int, ...] = ()  # of the points 1 … n; −v is v negated
    numbers: tuple[int, ...] = ()  # one for each column, such as a weight and a value
    coefficients: tuple[int, ...] = ()  # one for each member, where the shape has them

    def mapped(self, image: Callable[[int], int]) -> "Item":
        """With each point replaced by its image. A point whose image is 0 is left out."""
        members = [image(v) if v > 0 else -image(-v) for v in self.members]
        return self._replace(members=tuple(members)).keeping(i for i, v in enumerate(members) if v)

    def keeping(self, positions: Iterable[int]) -> "Item":
        kept = list(positions)
        coefficients = tuple(self.coefficients[i] for i in kept) if self.coefficients else ()
        return Item(tuple(self.members[i] for i in kept), self.numbers, coefficients)

    def has(self, point: int) -> bool:
        return point in self.members or -point in self.members


class Structure(NamedTuple):
    n: int
    items: tuple[Item, ...]

    def with_items(self, items: Iterable[Item]) -> "Structure":
        return Structure(self.n, tuple(items))

    def replacing(self, i: int, *new: Item) -> "Structure":
        """Item i gives way to the new ones, or to none."""
        return self.with_items((*self.items[:i], *new, *self.items[i + 1 :]))

    def renumbered(self, n: int, image: Callable[[int], int]) -> "Structure":
        return Structure(n, tuple(item.mapped(image) for item in self.items))

    def merging(self, gone: int, into: int = 0) -> "Structure":
        """The point `gone` becomes the point `into`, or with 0 it is taken out of its items."""

        def image(v: int) -> int:
            v = into if v == gone else v
            return v - 1 if v > gone else v

        return self.renumbered(self.n - 1, image)

    def without_point(self, gone: int) -> "Structure":
        """Its items go too."""
        return self.with_items(item for item in self.items if not item.has(gone)).merging(gone)

    def beside(self, other: "Structure") -> "Structure":
        """The disjoint union."""
        moved = other.renumbered(self.n + other.n, lambda v: v + self.n)
        return moved.with_items(self.items + moved.items)

    def copies(self, count: int) -> "Structure":
        union = Structure(0, ())
        for _ in range(count):
            union = union.beside(self)
        return union

    def column(self, j: int) -> list[int]:
        return [item.numbers[j] for item in self.items]

    def length(self) -> int:
        return self.n + sum(1 + len(item.members) for item in self.items)


class Case(NamedTuple):
    """An instance, as its structures and its single numbers. Points are named 0 … n − 1 unless
    `names` says otherwise. Weights and rational bounds count in units of 1 / `denominator`."""

    parts: tuple[Structure, ...]
    scalars: tuple[int, ...] = ()
    names: tuple[Hashable, ...] = ()
    denominator: int = 1

    def with_part(self, i: int, part: Structure) -> "Case":
        return self._replace(parts=(*self.parts[:i], part, *self.parts[i + 1 :]))

    def with_scalar(self, j: int, value: int) -> "Case":
        return self._replace(scalars=(*self.scalars[:j], value, *self.scalars[j + 1 :]))

    def length(self) -> int:
        return sum(part.length() for part in self.parts)


def of_members(n: int, members: Iterable[Iterable[int]]) -> Structure:
    return Structure(n, tuple(Item(tuple(each)) for each in members))
