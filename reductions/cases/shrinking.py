"""Strictly simpler cases, boldest first."""

from collections.abc import Iterator
from itertools import combinations, product

from reductions.cases.layouts.layout import Layout
from reductions.cases.space import Space, space_of
from reductions.cases.structure import Case, Item, Structure
from reductions.core.problem import Problem, defines

_PAIRED = 12  # items or points, up to which every pair is tried


def complexity(case: Case) -> tuple[int, ...]:
    """Shrinking always lowers this, so it ends."""
    items = [item for part in case.parts for item in part.items]
    numbers = sum(abs(x) for item in items for x in (*item.numbers, *item.coefficients))
    negated = sum(v < 0 for item in items for v in item.members)
    unsorted = sum(list(part.items) != sorted(part.items) for part in case.parts)
    scalars = sum(map(abs, case.scalars))
    return case.length(), len(case.names), case.denominator, numbers, scalars, negated, unsorted


def simpler_structures(space: Space, case: Case) -> Iterator[Case]:
    """The single numbers are left as they were."""
    for i, (layout, part) in enumerate(zip(space.layouts, case.parts, strict=True)):
        for smaller in _smaller(layout, part):
            yield space.tidy(case.with_part(i, smaller))


def simpler_cases(space: Space, case: Case) -> Iterator[Case]:
    limit, seen = complexity(case), set()
    for candidate in map(space.tidy, _candidates(space, case)):
        if candidate not in seen and complexity(candidate) < limit:
            seen.add(candidate)
            yield candidate


def simpler_instances(problem: Problem) -> Iterator[Problem]:
    """By the problem's own `simpler` if it has one, and otherwise by its shapes."""
    if defines(type(problem), "simpler"):
        yield from problem.simpler()  # type: ignore[attr-defined]
    elif (space := space_of(type(problem))) and (case := space.case_of(problem)):
        yield from filter(None, map(space.instance, simpler_cases(space, case)))


def _candidates(space: Space, case: Case) -> Iterator[Case]:
    yield case._replace(names=())
    yield from (case._replace(denominator=d) for d in (1, 2))
    for divisor in (2**16, 16, 2):
        parts = tuple(
            part.with_items(_divided(i, divisor) for i in part.items) for part in case.parts
        )
        for up in (0, 1):
            yield case._replace(parts=parts, scalars=tuple(x // divisor + up for x in case.scalars))
    before = _sums(space, case)
    for smaller in simpler_structures(space, case):
        # A bound or a target must often fall by just what was taken away.
        falls = {a - b for a, b in zip(before, _sums(space, smaller), strict=True)}
        falls |= {0} if before else {0, 1, 2}
        for taken in product(sorted(falls), repeat=len(case.scalars)):
            yield smaller._replace(
                scalars=tuple(x - t for x, t in zip(case.scalars, taken, strict=True))
            )
    for j, x in enumerate(case.scalars):
        yield from (case.with_scalar(j, x - step) for step in _steps(x))


def _sums(space: Space, case: Case) -> list[int]:
    pairs = zip(space.layouts, case.parts, strict=True)
    return [sum(part.column(j)) for layout, part in pairs for j in range(len(layout.columns))]


def _divided(item: Item, divisor: int) -> Item:
    numbers, a = (tuple(-(-x // divisor) for x in each) for each in item[1:])
    return Item(item.members, numbers, a)


def _steps(value: int) -> Iterator[int]:
    """Amounts that bring a number toward 0: all of it, half, a quarter, down to 1."""
    sign, size = 1 if value > 0 else -1, abs(value)
    return (sign * (size >> shift) for shift in range(size.bit_length()))


def _smaller(layout: Layout, part: Structure) -> Iterator[Structure]:
    items, points = part.items, range(part.n, 0, -1)
    run = len(items) // 2
    while run > 1:
        for start in range(0, len(items), run):
            yield part.with_items(items[:start] + items[start + run :])
        run //= 2
    yield from map(part.without_point, points)
    yield from map(part.replacing, range(len(items)))
    if layout.narrowest < layout.widest:
        yield from map(part.merging, points)
        for i, item in enumerate(items):
            positions = range(len(item.members))
            for gone in positions:
                yield part.replacing(i, item.keeping(p for p in positions if p != gone))
    if part.n <= _PAIRED:
        yield from (part.merging(u, v) for u, v in combinations(points, 2))
    if layout.signed:
        for v in points:
            yield part.renumbered(part.n, lambda u, v=v: -u if u == v else u)  # type: ignore[misc]
    if layout.columns:
        yield from _smaller_numbers(layout, part)
    yield part.with_items(sorted(items))


def _smaller_numbers(layout: Layout, part: Structure) -> Iterator[Structure]:
    """Merging, differencing and lowering two at once keep a near miss a near miss."""
    items = part.items
    paired = not layout.widest and len(items) <= 2 * _PAIRED
    pairs = list(combinations(range(len(items)), 2)) if paired else []
    for (i, j), sign in product(pairs, (1, -1)):
        both = zip(items[i].numbers, items[j].numbers, strict=True)
        yield part.replacing(j).replacing(i, Item((), tuple(abs(a + sign * b) for a, b in both)))
    groups = [range(len(items)), *pairs, *combinations(range(len(items)), 1)] if items else []
    for group, c in product(groups, range(len(layout.columns))):
        for step in _steps(min((items[i].numbers[c] for i in group), key=abs)):
            yield part.with_items(
                item._replace(numbers=_lowered(item.numbers, c, step)) if i in group else item
                for i, item in enumerate(items)
            )
    for i, item in enumerate(items):
        for c, a in enumerate(item.coefficients):
            for step, moved in product(_steps(a), (0, 1)):
                bounds = tuple(x - moved * step for x in item.numbers)
                lowered = _lowered(item.coefficients, c, step)
                yield part.replacing(i, Item(item.members, bounds, lowered))


def _lowered(numbers: tuple[int, ...], position: int, step: int) -> tuple[int, ...]:
    return (*numbers[:position], numbers[position] - step, *numbers[position + 1 :])
