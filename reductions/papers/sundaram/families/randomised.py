"""The examples of Sundaram et al. in which a mixture beats every single classifier."""

from dataclasses import dataclass, field

from exact.engines.simplex import Row
from exact.model.sample import Classifier
from exact.numbers.field import ONE, ZERO, Q
from exact.numbers.vectors import sparse
from exact.strategic.games.mixtures import Mixture, Region, best_response
from reductions.problems.learning.serm import Serm


@dataclass
class Example:
    agents: Serm
    mixture: Mixture
    # For an agent that moves freely but only within some segments: their ends.
    segments: dict[int, list[tuple[tuple[int, int], tuple[int, int]]]] = field(default_factory=dict)

    def region(self, i: int) -> Region | None:
        """Each segment, which is parallel to an axis, as a flat box."""
        if i not in self.segments:
            return None
        return [
            [
                Row({j: ONE * s}, Q(s * end[j]), False, ())
                for end, s in ((a, 1), (b, -1))
                for j in (0, 1)
            ]
            for a, b in self.segments[i]
        ]

    def chances(self) -> list[Q]:
        """Each agent's Pr[+1] after its best response."""
        d, chances = self.agents.sample.d, []
        for i, (x, _, r, _) in enumerate(self.agents.agents()):
            assert isinstance(r, Q)
            chances.append(best_response(self.mixture, x, r, d, self.region(i)).chance)
        return chances

    def risk(self) -> Q:
        pairs = list(zip(self.chances(), self.agents.sample.y, strict=True))
        return sum((1 - p if y > 0 else p for p, y in pairs), ZERO) / len(pairs)

    def for_one_classifier(self) -> Serm:
        """A negative that roams in segments is right iff all of their ends are rejected too."""
        ends = [(end, -1, 0) for parts in self.segments.values() for part in parts for end in part]
        own = [
            (x, y, 0 if i in self.segments else r) for i, (x, y, r) in enumerate(self.agents.points)
        ]
        return Serm(own + ends)


def _even(*classifiers: tuple[Q | int, ...]) -> Mixture:
    return [
        (Q(1, len(classifiers)), Classifier(sparse(map(Q, h[:-1])), Q(h[-1]))) for h in classifiers
    ]


def prop18_plane() -> Example:
    agents = Serm([((0, 0), 1, 50), ((20, 0), -1, 50), ((-20, 0), -1, 50)])
    return Example(agents, _even((Q(3, 5), Q(4, 5), -39), (Q(-3, 5), Q(4, 5), -39)))


def prop18_line() -> Example:
    agents = Serm([([-1], -1, "1.2"), (["-0.8"], -1, 0), (["0.8"], 1, 0), ([1], 1, "-1.2")])
    return Example(agents, _even((1, Q(3, 10)), (1, Q(-3, 10))))


def prop21() -> Example:
    fixed = [((x, y), y, 0) for y in (1, -1) for x in (1, -1)]
    segments = [((x, -2), (x, 1)) for x in (-2, 2)]
    return Example(Serm([((0, 0), -1, 1), *fixed]), _even((4, 7, -2), (-4, 7, -2)), {0: segments})
