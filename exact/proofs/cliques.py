"""Proofs that too few literals can be true together. docs/certificates.md gives the rule."""

from typing import Literal, NamedTuple, TypeAlias

from exact.proofs.notation import array


@array
class Take(NamedTuple):
    node: int
    kind: Literal["take"] = "take"


@array
class Reduce(NamedTuple):
    node: int
    kind: Literal["reduce"] = "reduce"


@array
class Colour(NamedTuple):
    kind: Literal["colour"] = "colour"


Step: TypeAlias = Take | Reduce | Colour


class Colourings(NamedTuple):
    order: tuple[int, ...]  # the first row's literals; a node is a position in this list
    tree: tuple[Step, ...]
    rule: Literal["colourings"] = "colourings"
