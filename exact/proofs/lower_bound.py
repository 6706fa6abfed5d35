"""Proofs of a lower bound on errors. docs/certificates.md gives the rules."""

from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from exact.proofs.notation import Whole, array

P = TypeVar("P")  # what shows that a core's points cannot all be right

# Items that conflict do so plainly, so the word is the whole proof.
Conflict: TypeAlias = Literal["conflict"]


class Core(NamedTuple, Generic[P]):
    points: tuple[int, ...]
    proof: P


@array
class Branch(NamedTuple):
    point: int
    kind: Literal["branch"] = "branch"


@array
class Pack(NamedTuple):
    unit: Whole
    shares: tuple[tuple[int, Whole], ...]  # (core, share)
    kind: Literal["pack"] = "pack"


class LowerBound(NamedTuple, Generic[P]):
    cores: tuple[Core[P], ...]
    tree: tuple[Branch | Pack, ...]  # depth first
