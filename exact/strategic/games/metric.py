"""Is a finite game's cost a metric?"""

import math
from typing import Any

import numpy as np

from exact.budget import spend
from exact.model.game import Game


def violation(game: Game) -> tuple[str, list[int]] | None:
    """An axiom that fails and the points where it does, or None for a metric."""
    rank, n = game.rank, len(game.rank)
    for axiom, fails in (
        ("finite", rank >= len(game.values)),
        ("positive", (rank == 0) & ~np.eye(n, dtype=bool)),
        ("symmetric", rank != rank.T),
    ):
        if fails.any():
            return axiom, np.argwhere(fails)[0].tolist()
    scale = math.lcm(*(int(value.q) for value in game.values))
    whole = [int((value * scale).p) for value in game.values]
    kind: Any = np.min_scalar_type(2 * whole[-1])  # Python's own ints past 64 bits
    cost = np.array(whole, dtype=kind)[rank]
    for via in range(n):
        spend(n * n / 10_000)
        if (shorter := cost[:, via, None] + cost[via] < cost).any():
            x, z = np.argwhere(shorter)[0].tolist()
            return "triangle", [x, via, z]
    return None
