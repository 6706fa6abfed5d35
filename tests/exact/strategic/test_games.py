import random
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from helpers import decided

from exact.check.games import check_dimension
from exact.model.sample import Classifier
from exact.numbers.field import Q
from exact.numbers.vectors import sparse
from exact.strategic.games.mixtures import best_response
from exact.strategic.games.shattering import dimension
from reductions import InputError
from reductions.problems import FiniteGame, Representation


def largest_shattered(rows):
    """`rows[h]` is what classifier h does to each agent."""
    columns = list(set(zip(*rows)))
    sizes = range(len(rows).bit_length())
    return max(
        k
        for k in sizes
        if not k or any(len(set(zip(*part))) == 2**k for part in combinations(columns, k))
    )


@pytest.mark.parametrize("ties", ["move", "stay"])
def test_dimensions_agree_with_brute_force(ties):
    rng = random.Random(0)
    for _ in range(25):
        n = rng.randint(2, 5)
        costs = [
            [0 if x == z else rng.choice([0, 1, 2, 3, np.inf]) for z in range(n)] for x in range(n)
        ]
        classifiers = [
            {z for z in range(n) if rng.random() < 0.5} for _ in range(rng.randint(1, 12))
        ]

        def outcome(h, x, r, costs=costs):
            affordable = [
                z for z, c in enumerate(costs[x]) if c < abs(r) or (ties == "move" and c == abs(r))
            ]
            wished = r and any((z in h) == (r > 0) for z in affordable)
            return r > 0 if wished else x in h

        rewards = [r / 4 for r in range(-6, 9)]
        facts = decided(FiniteGame(range(n), costs, classifiers, [["-3/2", 2]], ties)).facts
        assert facts["vc"] == largest_shattered([[x in h for x in range(n)] for h in classifiers])
        strategic = [[outcome(h, x, r) for x, r in product(range(n), rewards)] for h in classifiers]
        assert facts["svc"] == largest_shattered(strategic)


def test_sat_and_search_give_the_same_dimension():
    rng, proofs = random.Random(0), 0
    for _ in range(40):
        concepts = [rng.getrandbits(20) for _ in range(8)]
        (by_sat, upper), (by_search, _) = (
            dimension(concepts, 20, prove) for prove in (True, False)
        )
        assert len(by_sat) == len(by_search)
        check_dimension(concepts, 20, by_sat, upper)
        proofs += upper is not None
    assert proofs > 10


def test_a_cost_that_is_no_metric_gets_a_triple():
    game = FiniteGame(["a", "b", "c"], [[0, 1, "2.1"], [1, 0, 1], ["2.1", 1, 0]], [["a"]], [1])
    assert decided(game).facts["violation"] == {"axiom": "triangle", "points": ["a", "b", "c"]}
    with pytest.raises(InputError, match="staying must cost 0"):
        FiniteGame(["a"], [[1]], [[]], [1])


def test_a_best_response_is_as_good_as_any_point_of_a_fine_grid():
    rng = random.Random(0)
    grid = np.array(list(product(np.arange(-8, 8, 0.05), repeat=2)))
    for _ in range(20):
        planes = [[rng.randint(-3, 3) for _ in range(3)] for _ in range(3)]
        mixture = [(Q(1, 3), Classifier(sparse(map(Q, p[:2])), Q(p[2]))) for p in planes]
        r = rng.choice([-5, -2, 3, 6])
        response = best_response(mixture, {0: Q(1, 7)}, Q(r), 2)
        chance = np.mean([grid @ p[:2] + p[2] >= 0 for p in planes], axis=0)
        best = (r * chance - np.linalg.norm(grid - [1 / 7, 0], axis=1)).max()
        utility = r * float(response.chance) - float(response.cost_squared) ** 0.5
        assert best - 1e-6 <= utility <= best + 0.4


def test_the_least_error_of_items_is_that_of_brute_force():
    rng = random.Random(0)
    for _ in range(40):
        k, k1 = rng.randint(1, 2), rng.randint(1, 3)
        items = [(rng.sample("abcd", rng.randint(0, 4)), rng.choice([1, -1])) for _ in range(14)]
        sets = list(map(set, combinations("abcd", k)))
        families = (part for size in range(7) for part in combinations(sets, size))
        least = min(
            sum((len(x) >= k1 and any(t <= set(x) for t in family)) != (y > 0) for x, y in items)
            for family in families
        )
        assert decided(Representation(items, k, k1)).facts["errors"] == least
        assert decided(Representation(items, k, k1, errors=least)).answer == "yes"
        assert not least or decided(Representation(items, k, k1, errors=least - 1)).answer == "no"


def test_alg_learns_from_many_items():
    rng, hidden = random.Random(0), [{0, 1, 2}, {3, 4, 5}, {1, 5, 9}]
    drawn = ({a for a in range(10) if rng.random() < 0.5} for _ in range(100_000))
    result = decided(
        Representation([(x, 1 if any(t <= x for t in hidden) else -1) for x in drawn], 3)
    )
    assert result.witness == set(map(frozenset, hidden))
    assert result.facts["payoffs"]["user"] == "1"


def test_the_naive_and_agnostic_users():
    items = [(["a", "b"], 1)] * 3 + [(["a", "c"], -1), (["b", "c"], -1)]
    game = Representation(items, k=1)
    assert game.naive_payoffs(lambda z: 1 if z == {"a"} else -1) == (Fraction(4, 5), Fraction(4, 5))
    assert game.agnostic_payoffs("1/10") == (Fraction(3, 5), 1)
    assert game.agnostic_payoffs("1/5") == (Fraction(1, 2), Fraction(1, 2))
