"""Proofs about gadgets and local reductions."""

from typing import Literal, NamedTuple, TypeAlias

from exact.numbers.field import Q

State: TypeAlias = tuple[int, ...]  # of some ports, each as the position of its value


class Elimination(NamedTuple):
    """Compute the table by eliminating the variables that are no ports, in this order."""

    order: tuple[int, ...]
    rule: Literal["elimination"] = "elimination"


class Embedding(NamedTuple):
    """Each node's neighbours, in their order round it."""

    rotations: tuple[tuple[int, ...], ...]
    rule: Literal["embedding"] = "embedding"


class Kuratowski(NamedTuple):
    """The edges of a subdivision of K₅ or K₃,₃."""

    edges: tuple[tuple[int, int], ...]
    rule: Literal["kuratowski"] = "kuratowski"


class Decoding(NamedTuple):
    shared: State
    values: tuple[tuple[State, int], ...]  # a source value for each state of a variable's ports


class LocalProof(NamedTuple):
    """docs/certificates.md has the inequalities that these must satisfy."""

    form: str  # tight, exact or repair
    factor: Q
    base: Q
    per_variable: Q
    per_constraint: Q
    shared: State
    encoding: tuple[State, ...]  # by source value
    decodings: tuple[Decoding, ...]
    orders: tuple[tuple[int, ...], ...]  # for the tables, in the order in which they are made
    harmless: int = 0  # for repair
    rule: Literal["local"] = "local"
