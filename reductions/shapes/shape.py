"""A shape is a kind of field, or of a few fields that belong together."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias

from exact.errors import at
from reductions.shapes.json_values import Arrays, from_plain, to_plain

Fields: TypeAlias = dict[str, Any]  # by name: an instance's attributes, or their JSON


@dataclass(frozen=True)
class Shape:
    """Each method reads the instance's fields, and returns what it has to say of its own."""

    field: str

    def validated(self, values: Fields) -> Fields:
        """The fields in their usual types. Raises InputError."""
        return {}

    def sizes(self, values: Fields) -> dict[str, int]:
        """The measures that a size bound speaks of."""
        return {}

    def copied(self, values: Fields) -> Fields:
        return {self.field: deepcopy(values[self.field])}

    def to_json(self, values: Fields) -> Fields:
        raise NotImplementedError

    def from_json(self, data: Fields) -> Fields:
        """By default `validated` reads JSON's own values, so no tag is expanded before a limit."""
        return {}


@dataclass(frozen=True)
class Opaque(Shape):
    """Any other Python value. It is saved and copied, but it is not checked and has no cases."""

    arrays: Arrays

    def to_json(self, values: Fields) -> Fields:
        return {self.field: to_plain(values[self.field], self.arrays)}

    def from_json(self, data: Fields) -> Fields:
        with at(self.field):
            return {self.field: from_plain(data[self.field], self.arrays)}
