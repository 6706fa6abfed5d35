"""The compiled searches for shattered sets, in the solver and in the checker."""

import random
from itertools import combinations

import pytest

from exact.check import shattering as rule
from exact.check.games import check_dimension
from exact.errors import Rejected
from exact.strategic.games import shattering


def labellings(masks, count):
    return len({tuple(mask >> h & 1 for mask in masks) for h in range(count)})


@pytest.mark.parametrize("subsets", [6, 10**7])
def test_compiled_searches_agree_with_brute_force(monkeypatch, subsets):
    for module in (shattering, rule):
        monkeypatch.setattr(module, "_PLAIN_WORK", -1)
        monkeypatch.setattr(module, "_COMPILED_SUBSETS", subsets)
    rng, seen = random.Random(subsets), set()
    for _ in range(60):
        count = rng.choice([3, 9, 20, 40, 64, 65, 130, 200])
        shares = [rng.choice([0.5, 0.5, 0.3, 0.1]) for _ in range(rng.randint(1, 8))]
        concepts = [sum(1 << h for h in range(count) if rng.random() < p) for p in shares]
        subsets_by_size = (s for k in range(8, -1, -1) for s in combinations(concepts, k))
        best = next(s for s in subsets_by_size if labellings(s, count) == 2 ** len(s))
        found, upper = shattering.dimension(concepts, count, prove=False)
        assert len(found) == len(best) and labellings(found, count) == 2 ** len(best)
        check_dimension(concepts, count, found, upper)
        if found:
            with pytest.raises(Rejected, match="larger set"):
                check_dimension(concepts, count, found[1:], None)
        seen.add(len(best))
    assert seen >= {1, 2, 3, 4, 5}
