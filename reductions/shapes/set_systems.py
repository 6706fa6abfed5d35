"""A list of subsets of a universe."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass

from exact.errors import InputError
from exact.model.ordering import in_order
from reductions.shapes.json_values import label, names
from reductions.shapes.shape import Fields, Shape
from reductions.shapes.validation import listed


def _members(value: object, what: str) -> list[Hashable]:
    members = value if type(value) is list else listed(value, what)
    if set(map(type, members)) <= {int}:
        return sorted(set(members))
    return in_order(set(map(label, members)))


def holders(universe: Iterable[Hashable], sets: Iterable[Iterable[Hashable]]) -> list[list[int]]:
    """For each element, the indices of the sets that hold it."""
    found: dict[Hashable, list[int]] = {e: [] for e in universe}
    for i, members in enumerate(sets):
        for e in members:
            found[e].append(i)
    return list(found.values())


@dataclass(frozen=True)
class Universe(Shape):
    container: type = list

    def validated(self, values: Fields) -> Fields:
        return {self.field: self.container(_members(values[self.field], self.field))}

    def to_json(self, values: Fields) -> Fields:
        return {self.field: names(in_order(values[self.field]))}

    def from_json(self, data: Fields) -> Fields:
        spelling: dict[Hashable, object] = {}
        for name in listed(data[self.field], self.field):
            if spelling.setdefault(label(name), name) != name:
                raise InputError(f"{self.field}: each element needs a name of its own")
        return {}


@dataclass(frozen=True)
class SetSystem(Shape):
    """The field `ground` holds the universe or, with `counted`, the n of 0 … n − 1."""

    ground: str | None
    counted: bool = False
    container: type = list  # of one set
    width: int | None = None  # of every set

    def universe(self, values: Fields) -> Collection[Hashable]:
        if self.ground is None:
            return in_order({e for members in values[self.field] for e in members})
        return range(values[self.ground]) if self.counted else list(values[self.ground])

    def validated(self, values: Fields) -> Fields:
        given = enumerate(listed(values[self.field], self.field))
        sets = [_members(members, f"{self.field}[{i}]") for i, members in given]
        # A counted universe is not held to, since its elements may as well count from 1.
        used = {e for members in sets for e in members}
        if self.ground is not None and not self.counted and not used <= set(values[self.ground]):
            raise InputError("a set has an element that is not in the universe")
        if self.width is not None and any(len(members) != self.width for members in sets):
            raise InputError(f"each of the {self.field} must have {self.width} different elements")
        return {self.field: list(map(self.container, sets))}

    def sizes(self, values: Fields) -> dict[str, int]:
        return {"n": len(self.universe(values)), "m": len(values[self.field])}

    def to_json(self, values: Fields) -> Fields:
        return {self.field: [names(in_order(members)) for members in values[self.field]]}
