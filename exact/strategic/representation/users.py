"""The three users, and what they and the system earn."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from exact.model.items import Items, induced


class Payoffs(NamedTuple):
    user: Fraction  # Pr[f_h = label]
    system: Fraction  # Pr[f_h = +1]


def payoffs(items: Items, accepted: Iterable[bool]) -> Payoffs:
    rows = list(zip(accepted, items.labels, items.counts.values(), strict=True))
    total = sum(items.counts.values())
    return Payoffs(
        Fraction(sum(count for f, y, count in rows if f == (y > 0)), total),
        Fraction(sum(count for f, _, count in rows if f), total),
    )


def committed(items: Items, h: Callable[[int], bool]) -> Payoffs:
    return payoffs(items, (induced(h, x, items.k1, items.k2) for x, _ in items.counts))


def naive(items: Items, value: Callable[[int], Fraction | int]) -> Payoffs:
    """She accepts what looks worthwhile."""
    return committed(items, lambda z: value(z) > 0)


def agnostic(items: Items, margin: Fraction) -> Payoffs:
    """She accepts all or nothing by the share of positives, or flips a coin when it is close."""
    share = Fraction(
        sum(count for (_, y), count in items.counts.items() if y > 0), sum(items.counts.values())
    )
    half = Fraction(1, 2)
    chance = 1 if share >= half + margin else 0 if share <= half - margin else half
    accept, reject = committed(items, lambda _: True), committed(items, lambda _: False)
    return Payoffs(*(chance * a + (1 - chance) * b for a, b in zip(accept, reject, strict=True)))


def strategic(items: Items, family: set[int]) -> Payoffs:
    """She commits to a learned member of H_k."""
    return payoffs(items, items.accepted(family))
