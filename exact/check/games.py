"""Certificates for VC dimensions: a shattered set, and a proof that no larger one exists."""

from exact.check.base import index, reading, require
from exact.check.shattering import any_shattered, balanced
from exact.check.zero_one import check_infeasible
from exact.model.constraints import Constraints
from exact.model.game import Game
from exact.proofs.games import Dimensions, UpperBound


def check_game(game: Game, proof: Dimensions) -> dict[str, object]:
    """The dimensions that the proof establishes."""
    sizes, last = {}, None
    for name, concepts in game.concepts().items():
        with reading(name):
            mask_of = {agent: mask for mask, agent in concepts.items()}
            shattered = [mask_of[agent] for agent in proof[name].shattered]
            upper = proof[name].upper
            if (claim := (shattered, upper, concepts.keys())) != last:
                check_dimension(list(concepts), len(game.classifiers), shattered, upper)
                last = claim  # neighbouring families often agree
            sizes[name] = len(shattered)
    return game.summary(sizes)


def check_dimension(
    concepts: list[int], count: int, shattered: list[int], upper: UpperBound | None
) -> None:
    require(set(shattered) <= set(concepts), "an agent is not in the game")
    require(_shatters(shattered, count), "the set is not shattered")
    everyone, size = (1 << count) - 1, len(shattered) + 1
    distinct = sorted({min(mask, everyone ^ mask) for mask in concepts})
    if upper is None:
        require(not any_shattered(distinct, everyone, size), "a larger set is shattered")
        return
    useful = balanced(distinct, [everyone], size)
    choice = Constraints(len(useful))
    choice.row(range(1, len(useful) + 1), low=size)
    for obstacle in upper.obstacles:
        members = [index(k, len(useful)) for k in obstacle]
        require(not _shatters([useful[k] for k in set(members)], count), "an obstacle is shattered")
        choice.clause(-k - 1 for k in members)
    check_infeasible(choice, upper.proof)


def _shatters(masks: list[int], count: int) -> bool:
    return len({tuple(mask >> h & 1 for mask in masks) for h in range(count)}) == 1 << len(masks)
