"""A finite strategic game, whose VC, AVC and SVC dimensions `solve` computes.

Sundaram, Vullikanti, Xu and Yao (2021).
"""

from typing import Any, Self

import numpy as np

from exact import limits
from exact.check.base import require
from exact.check.games import check_game
from exact.errors import InputError, at, quoted
from exact.model.game import Game
from exact.numbers.field import Q
from exact.numbers.notation import rational, written
from exact.proofs.decision import Decision
from exact.proofs.games import Dimensions
from exact.proofs.notation import parse
from reductions.core.specialised import Specialised
from reductions.shapes.arrays import entries
from reductions.shapes.json_values import label, names
from reductions.shapes.validation import listed, record


class FiniteGame(Specialised):
    """`costs[i][j]` is the cost of moving from `points[i]` to `points[j]`, or "inf".

    A classifier lists the points that it labels +1. A reward is a number or [low, high].
    """

    name = "game"

    def __init__(
        self, points: Any, costs: Any, classifiers: Any, rewards: Any, ties: str = "move"
    ) -> None:
        self.points = [label(point) for point in listed(points, "points")]
        limits.at_most(limits.GAME_POINTS, len(self.points), "the number of points")
        position = {point: i for i, point in enumerate(self.points)}
        if len(position) < len(self.points):
            raise InputError("two points have the same name")
        positives = []
        for h, members in enumerate(listed(classifiers, "classifiers")):
            names = [label(z) for z in listed(members, f"classifiers[{h}]")]
            if strangers := [z for z in names if z not in position]:
                raise InputError(f"classifiers[{h}]: {quoted(strangers[0])} is not a point")
            positives.append([position[z] for z in names])
        intervals = [_interval(r, i) for i, r in enumerate(entries(rewards, "rewards"))]
        self.game = Game(*_ranked(costs, len(position)), positives, intervals, ties)

    def __repr__(self) -> str:
        return f"<FiniteGame: {len(self.points)} points, {len(self.game.classifiers)} classifiers>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FiniteGame) and self.to_json() == other.to_json()

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.points), "classifiers": len(self.game.classifiers)}

    def decide(self, prove: bool = True) -> Decision[None, Dimensions]:
        from exact.strategic.games import metric, shattering

        decision, fault = shattering.solve(self.game), metric.violation(self.game)
        decision.facts["metric"] = fault is None
        if fault is not None:
            points = names(self.points[i] for i in fault[1])
            decision.facts["violation"] = {"axiom": fault[0], "points": points}
        return decision

    def check(self, certificate: dict[str, Any]) -> dict[str, Any]:
        proved = check_game(self.game, parse(Dimensions, certificate["proof"]))
        require(certificate["answer"] == "yes", "a game's answer is its dimensions")
        for key, value in proved.items():
            require(certificate[key] == value, f"{key} is misstated")
        return proved

    def to_json(self) -> dict[str, Any]:
        game = self.game
        spelled = np.array([*map(written, game.values), "inf"], dtype=object)
        return {
            "points": names(self.points),
            "costs": spelled[game.rank].tolist(),
            "classifiers": [names(self.points[z] for z in h) for h in game.classifiers],
            "rewards": [
                written(a) if a == b else [written(a), written(b)] for a, b in game.rewards
            ],
            "ties": game.ties,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**record(data, ["points", "costs", "classifiers", "rewards"], ["ties"]))


def _interval(reward: Any, i: int) -> tuple[Q, Q]:
    with at(f"rewards[{i}]"):
        ends = list(reward) if isinstance(reward, list | tuple | np.ndarray) else [reward, reward]
        if len(ends) != 2:
            raise InputError("a reward is a number or [low, high]")
        return rational(ends[0]), rational(ends[1])


def _ranked(costs: Any, n: int) -> tuple[list[Q], Any]:
    rows = [entries(row, f"costs[{i}]") for i, row in enumerate(entries(costs, "costs"))]
    if len(rows) != n or any(len(row) != n for row in rows):
        raise InputError(f"costs must have {n} rows of {n} entries, one for each point")
    value_of: dict[Any, Q | None] = {}
    for i, row in enumerate(rows):
        with at(f"costs[{i}]"):
            if not {list, dict, bool, np.bool_, type(None)}.isdisjoint(map(type, row)):
                raise InputError('a cost is a number or "inf"')
            for cell in set(row) - value_of.keys():
                value_of[cell] = None if cell in ("inf", np.inf) else rational(cell)
    values = sorted({value for value in value_of.values() if value is not None})
    position: dict[Q | None, int] = {value: k for k, value in enumerate(values)}
    rank_of = {cell: position.get(value, len(values)) for cell, value in value_of.items()}
    return values, np.array([list(map(rank_of.__getitem__, row)) for row in rows], dtype=np.intp)
