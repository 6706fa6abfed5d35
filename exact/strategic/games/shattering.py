"""The VC dimension of concepts given as bit masks over `count` classifiers."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from math import comb

from exact.budget import Budget, Undecided, spend
from exact.engines import zero_one
from exact.model.constraints import Constraints
from exact.model.game import Game
from exact.proofs.decision import Decision
from exact.proofs.games import Dimension, Dimensions, UpperBound
from exact.strategic.games.word_search import search_words

# With more subsets than this to rule out, a SAT proof is longer than repeating the search.
_SAT_SUBSETS = 500
_PLAIN_WORK = 100_000  # about as long as loading Numba
_COMPILED_SUBSETS = 10**7  # for one call, which cannot be interrupted


def patterns(concepts: Iterable[int], count: int) -> int:
    """How many labellings the classifiers give to these agents."""
    cells = [(1 << count) - 1]
    for mask in concepts:
        cells = [part for cell in cells for part in (cell & mask, cell & ~mask) if part]
    return len(cells)


def _even_enough(concepts: Sequence[int], cells: list[int], least: int) -> list[int]:
    spend(len(concepts) * len(cells) / 20)
    sizes = [(cell, cell.bit_count() - least) for cell in cells]
    return [
        mask
        for mask in concepts
        if all(least <= (cell & mask).bit_count() <= most for cell, most in sizes)
    ]


def _search(
    concepts: Sequence[int], cells: list[int], size: int, compiled: bool = False
) -> list[int] | None:
    """Each of `size` more concepts must leave 2^(size − 1) classifiers on both sides of a cell."""
    if not size:
        return []
    useful = _even_enough(concepts, cells, 1 << size - 1)
    if compiled and 0 < comb(len(useful), size) <= _COMPILED_SUBSETS:
        return search_words(useful, cells, size)
    for i, mask in enumerate(useful[: max(len(useful) - size + 1, 0)]):
        halves = [part for cell in cells for part in (cell & mask, cell & ~mask)]
        if (rest := _search(useful[i + 1 :], halves, size - 1, compiled)) is not None:
            return [mask, *rest]
    return None


def _by_search(concepts: list[int], everyone: int, size: int) -> list[int] | None:
    """Even concepts are the likeliest to succeed. A search that must fail ends soonest if the
    lopsided ones come first."""
    if comb(len(concepts), size) <= _SAT_SUBSETS:
        return _search(concepts, [everyone], size)
    even_first = sorted(concepts, key=lambda mask: abs(2 * mask.bit_count() - everyone.bit_count()))
    with suppress(Undecided), Budget(work=_PLAIN_WORK):
        return _search(even_first, [everyone], size)
    return _search(even_first[::-1], [everyone], size, compiled=True)


def _by_sat(concepts: list[int], count: int, size: int) -> list[int] | UpperBound:
    """Ask for `size` concepts, and forbid a least unshattered part of each failed choice."""
    choice = Constraints(len(concepts))
    choice.row(range(1, len(concepts) + 1), low=size)
    obstacles = []

    def failing(subsets: Iterable[Sequence[int]]) -> Sequence[int] | None:
        masks = ((s, (concepts[v - 1] for v in s)) for s in subsets)
        return next((s for s, each in masks if patterns(each, count) < 2 ** len(s)), None)

    while (decision := zero_one.solve(choice)).witness is not None:
        chosen = sorted(decision.witness)[:size]
        obstacle = failing(s for k in range(2, size + 1) for s in combinations(chosen, k))
        if obstacle is None:
            return [concepts[v - 1] for v in chosen]
        obstacles.append(tuple(v - 1 for v in obstacle))
        choice.clause(-v for v in obstacle)
    assert decision.proof is not None
    return UpperBound(tuple(obstacles), decision.proof)


def dimension(
    concepts: Iterable[int], count: int, prove: bool = True
) -> tuple[list[int], UpperBound | None]:
    """A largest shattered set, and why there is no larger one."""
    everyone = (1 << count) - 1
    # A concept and its complement split the classifiers alike.
    given = {min(mask, everyone ^ mask): mask for mask in concepts}
    best: list[int] = []
    while True:
        size = len(best) + 1
        useful = _even_enough(sorted(given), [everyone], 1 << size - 1)
        found: list[int] | UpperBound | None
        if prove and size > 1 and 0 < comb(len(useful), size) <= _SAT_SUBSETS:
            found = _by_sat(useful, count, size)
        else:
            found = _by_search(useful, everyone, size)
        if not isinstance(found, list):
            return [given[mask] for mask in best], found
        best = found


def solve(game: Game) -> Decision[None, Dimensions]:
    """VC, SVC, and AVC for each radius r > 0 in R. `avc` is the greatest of those."""
    proof, sizes = {}, {}
    known: dict[frozenset[int], tuple[list[int], UpperBound | None]] = {}  # families often agree
    for name, concepts in game.concepts().items():
        if (family := frozenset(concepts)) not in known:
            known[family] = dimension(concepts, len(game.classifiers))
        shattered, upper = known[family]
        proof[name] = Dimension(tuple(concepts[mask] for mask in shattered), upper)
        sizes[name] = len(shattered)
    return Decision("yes", "shattering", proof=proof, facts=game.summary(sizes))
