"""Random cases. A style fixes a case's habits, such as one width for all its clauses, so that
narrow preconditions are met and rare shapes turn up."""

from collections.abc import Hashable, Sequence
from random import Random

from reductions.cases.layouts.layout import Layout
from reductions.cases.layouts.numbers import reach
from reductions.cases.magnitudes import Magnitude, imbalance, near, random_magnitude, some_sum
from reductions.cases.space import Space
from reductions.cases.structure import Case, Item, Structure

# What a careless "fresh" name would clash with.
_NAMES = ("s", "t", "x", "y", "u", "v", "a", "b", "0", "1", "v0", "v1")
_WIDTHS = (
    (3,),
    (3,),
    (2,),
    (2, 3),
    (4,),
    (1, 2, 2, 3, 3, 3),
    (0, 1, 2, 3, 3, 4, 5, 6),
    (2, 3, 5, 8),
)


class Style:
    def __init__(self, layout: Layout, rng: Random, constants: Sequence[int]) -> None:
        self.layout, self.rng = layout, rng
        self.widths: tuple[int, ...] = rng.choice(_WIDTHS)
        if constants and rng.random() < 0.15:
            self.widths = (*self.widths, min(rng.choice(constants), 20) + rng.randint(0, 1))
        self.repeats = layout.repeats and rng.random() < 0.3
        self.negated = rng.choice([0.5, 0.5, 0.5, 0.2, 0.8, 0]) if layout.signed else 0
        self.negative = rng.choice([0, 0, 0.3, 0.5])
        self.magnitudes = [random_magnitude(rng, constants) for _ in layout.columns]
        if len(layout.columns) > 1 and rng.random() < 0.25:  # as times and deadlines are
            self.magnitudes = self.magnitudes[:1] * len(layout.columns)
        if layout.simple and layout.narrowest == 2 and rng.random() < 0.5:
            self.magnitudes, self.negative = [Magnitude(1, 1)] * len(layout.columns), 0

    def number(self, column: int) -> int:
        x = self.magnitudes[column].draw(self.rng)
        negative = self.layout.columns[column] is None and self.rng.random() < self.negative
        return -x if negative else x

    def item(self, n: int) -> Item:
        layout, rng = self.layout, self.rng
        width = max(layout.narrowest, min(rng.choice(self.widths), layout.widest))
        points = range(1, n + 1)
        chosen = (
            rng.choices(points, k=width)
            if self.repeats and n
            else rng.sample(points, min(width, n))
        )
        members = tuple(-v if rng.random() < self.negated else v for v in chosen)
        if not layout.has_coefficients:
            return Item(members, tuple(map(self.number, range(len(layout.columns)))))
        a = tuple(self.number(0) or 1 for _ in members)
        least, most = reach(a)
        low, high = sorted(near(rng, some_sum(rng, a)) for _ in range(2))
        return Item(
            members, rng.choice([(low, high), (low, low), (low, most + 1), (least - 1, high)]), a
        )

    def structure(self, size: int) -> Structure:
        layout, rng = self.layout, self.rng
        if not layout.widest:
            part = Structure(0, tuple(self.item(0) for _ in range(size)))
            return balanced(part, rng) if rng.random() < 0.5 else part
        if layout.simple:
            count = round(rng.random() ** 2 * size * size) + rng.randint(1, size)
        else:
            count = rng.randint(1, size * (4 if layout.signed else 1 if layout.columns else 2))
        return Structure(size, tuple(self.item(size) for _ in range(count)))

    def renumbering(self, part: Structure) -> Structure:
        """The same items with numbers in this style."""
        if self.layout.has_coefficients or not self.layout.widest:
            return part
        columns = range(len(self.layout.columns))
        return part.with_items(
            Item(i.members, tuple(map(self.number, columns))) for i in part.items
        )


def balanced(part: Structure, rng: Random) -> Structure:
    """Change one number so that its column splits evenly, or very nearly."""
    if not part.items or not part.items[0].numbers:
        return part
    i, j = rng.randrange(len(part.items)), rng.randrange(len(part.items[0].numbers))
    others, numbers = part.replacing(i).column(j), list(part.items[i].numbers)
    rng.shuffle(others)
    gap = imbalance(others) if rng.random() < 0.7 else abs(sum(others) - 2 * some_sum(rng, others))
    numbers[j] = max(near(rng, gap), 1)
    return part.replacing(i, part.items[i]._replace(numbers=tuple(numbers)))


def with_scalars(space: Space, case: Case, rng: Random, constants: Sequence[int]) -> Case:
    """Each single number is near a sum of a column's numbers, or else near a count."""
    case = space.tidy(case._replace(scalars=()))
    columns = [
        part.column(j)
        for layout, part in zip(space.layouts, case.parts, strict=True)
        for j in range(len(layout.columns))
    ]
    scalars = []
    for j in range(len(space.scalars)):
        if constants and rng.random() < 0.1:
            scalars.append(near(rng, rng.choice(constants)))
        elif columns:
            column = columns[j % len(columns)] if rng.random() < 0.8 else rng.choice(columns)
            scalars.append(near(rng, some_sum(rng, column)))
        elif case.parts:
            scalars.append(rng.randint(0, case.parts[0].n + 1))
        else:
            scalars.append(random_magnitude(rng, constants).draw(rng))
    return space.tidy(case._replace(scalars=tuple(scalars)))


def random_case(space: Space, rng: Random, size: int, constants: Sequence[int] = ()) -> Case:
    parts = tuple(Style(layout, rng, constants).structure(size) for layout in space.layouts)
    return with_scalars(space, Case(parts), rng, constants)


def shuffled(part: Structure, rng: Random, ordered: bool) -> Structure:
    """The same structure, with its points, items and members in another order."""
    order = rng.sample(range(1, part.n + 1), part.n)
    items = list(part.renumbered(part.n, lambda v: order[v - 1]).items)
    rng.shuffle(items)
    if not ordered:
        items = [i.keeping(rng.sample(range(len(i.members)), len(i.members))) for i in items]
    return part.with_items(items)


def disguised(space: Space, case: Case, rng: Random) -> Case:
    """In another order, and under other names where the shape has names."""
    pairs = zip(space.layouts, case.parts, strict=True)
    parts = tuple(shuffled(part, rng, layout.ordered) for layout, part in pairs)
    if not any(layout.named for layout in space.layouts):
        return Case(parts, case.scalars)
    n = max(part.n for part in parts)
    pools: list[Sequence[Hashable]] = [range(1, n + 1), range(-1, 2 * n + 1), _NAMES]
    pool = rng.choice([pool for pool in pools if len(pool) >= n])
    return Case(parts, case.scalars, tuple(rng.sample(pool, n)))
