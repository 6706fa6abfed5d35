"""Proofs of a finite game's dimensions. docs/certificates.md gives the rules."""

from typing import NamedTuple, TypeAlias

from exact.model.game import Agent
from exact.proofs.zero_one import Refutation


class UpperBound(NamedTuple):
    """Every larger set holds an obstacle, and no obstacle is shattered."""

    obstacles: tuple[tuple[int, ...], ...]
    proof: Refutation


class Dimension(NamedTuple):
    shattered: tuple[Agent, ...]
    upper: UpperBound | None  # with none, the checker searches for a larger set itself


Dimensions: TypeAlias = dict[str, Dimension]  # by the names in `Game.concepts`
