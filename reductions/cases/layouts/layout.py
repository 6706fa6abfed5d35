"""What the generic code needs to know about one shape."""

from collections.abc import Hashable, Iterator, Sequence

from reductions.cases.structure import Item, Structure
from reductions.shapes.shape import Fields


class Layout:
    owns: tuple[str, ...]  # the fields
    narrowest = widest = 0  # members in an item
    signed = False  # whether a member may be negated
    repeats = False  # whether an item may have a member twice
    simple = False  # whether two items may not have the same members
    ordered = False  # whether (u, v) and (v, u) are different items
    has_coefficients = False
    columns: tuple[int | None, ...] = ()  # the least value of each of an item's numbers
    has_fractions = False  # whether an item's number may be one
    named = False  # whether points may have any names

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        raise NotImplementedError

    def divide(self, values: Fields, denominator: int) -> None:
        """Divide the numbers in these fields, in place, where the shape has fractions."""
        raise NotImplementedError

    def structure(self, values: Fields) -> Structure:
        """The reverse of `fields`, but for the names."""
        raise NotImplementedError

    def up_to(self, size: int) -> Iterator[Structure] | None:
        """Every structure that `scope` describes, or None if they cannot be listed."""
        raise NotImplementedError

    def scope(self, size: int) -> str:
        raise NotImplementedError

    def families(self, size: int) -> dict[str, Structure]:
        """By name. Items may lack their numbers, which `tidy` then sets to 1."""
        return {}

    def tidy(self, part: Structure) -> Structure:
        """The nearest structure that this shape allows."""
        items, seen = [], set()
        for item in part.items:
            members = item.members
            if not self.repeats and len(set(members)) < len(members):
                item = item.keeping(members.index(v) for v in dict.fromkeys(members))
            if not self.narrowest <= len(item.members) <= self.widest:
                continue
            if self.simple:
                key = item.members if self.ordered else frozenset(item.members)
                if key in seen:
                    continue
                seen.add(key)
            items.append(self._numbered(item) if self.columns else item)
        return part.with_items(items)

    def _numbered(self, item: Item) -> Item:
        given = zip(item.numbers or [1] * len(self.columns), self.columns, strict=True)
        numbers = tuple(x if least is None else max(x, least) for x, least in given)
        missing = len(item.members) - len(item.coefficients) if self.has_coefficients else 0
        return Item(item.members, numbers, item.coefficients + (1,) * missing)


def positions(points: Sequence[Hashable]) -> dict[Hashable, int]:
    return {point: v for v, point in enumerate(points, 1)}


def at_most(count: int, thing: str) -> str:
    return f"at most {count} {thing}{'' if count == 1 else 's'}"
