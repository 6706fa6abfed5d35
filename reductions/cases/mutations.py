"""Small random changes to a case."""

from collections.abc import Callable, Sequence
from random import Random

from reductions.cases.layouts.layout import Layout
from reductions.cases.magnitudes import near
from reductions.cases.random_cases import Style, balanced
from reductions.cases.space import Space
from reductions.cases.structure import Case, Item, Structure


def mutated(space: Space, case: Case, rng: Random, constants: Sequence[int]) -> Case:
    case = case._replace(denominator=1)  # fractions are slow, and thresholds are found without
    for _ in range(rng.choice([1, 1, 2, 3])):
        if case.scalars and (not case.parts or rng.random() < 0.15):
            j = rng.randrange(len(case.scalars))
            case = case.with_scalar(j, _nudged(case.scalars[j], rng, constants))
        elif case.parts:
            i = rng.randrange(len(case.parts))
            edits = _Edits(space.layouts[i], case.parts[i], rng, constants)
            case = case.with_part(i, rng.choice(edits.possible())())
        case = space.tidy(case)
    return case


def _nudged(x: int, rng: Random, constants: Sequence[int]) -> int:
    c = rng.choice(constants or [10])
    return rng.choice([x + 1, x - 1, 2 * x, x // 2, 0, near(rng, c), x * c, x + c, -x])


class _Edits:
    """Each method changes the structure at one item i and one point v, both chosen at random."""

    def __init__(
        self, layout: Layout, part: Structure, rng: Random, constants: Sequence[int]
    ) -> None:
        self.layout, self.part, self.rng, self.constants = layout, part, rng, constants
        self.i = rng.randrange(len(part.items)) if part.items else 0
        self.item = part.items[self.i] if part.items else Item()
        self.v = abs(rng.choice(self.item.members)) if self.item.members else part.n

    def possible(self) -> list[Callable[[], Structure]]:
        edits = [self.add_item, self.add_item]
        if self.part.items:
            edits += [self.drop_item, self.repeat_item, self.move_item, self.double]
        if self.layout.widest:
            edits += [self.add_point, self.attach_point]
        if self.part.n:
            edits += [self.drop_point, self.merge_points, self.twin_point, self.join_point]
        if self.item.members:
            edits += [self.rewire, self.rewire, self.swap_members, self.split_item, self.resize]
        if self.item.members and self.layout.signed:
            edits += [self.negate_member, self.negate_point]
        if self.item.numbers:
            edits += [self.nudge, self.nudge, self.scale_column, self.copy_number, self.balance]
        return edits

    def _point(self) -> int:
        return self.rng.randint(1, self.part.n)

    def _like_item(self, n: int) -> Item:
        """As wide as the chosen item, and with numbers of its size."""
        style = Style(self.layout, self.rng, self.constants)
        if self.part.items and self.rng.random() < 0.8:
            style.widths, style.repeats = (len(self.item.members),), False
            fresh = style.item(n)
            if fresh.coefficients:
                return fresh
            return Item(fresh.members, tuple(near(self.rng, x) for x in self.item.numbers))
        return style.item(n)

    def _with_member(self, item: Item, position: int, member: int) -> Item:
        return item._replace(
            members=(*item.members[:position], member, *item.members[position + 1 :])
        )

    def add_item(self) -> Structure:
        return self.part.with_items((*self.part.items, self._like_item(self.part.n)))

    def drop_item(self) -> Structure:
        return self.part.replacing(self.i)

    def repeat_item(self) -> Structure:
        return self.part.with_items((*self.part.items, self.item))

    def move_item(self) -> Structure:
        rest = self.drop_item().items
        return self.part.with_items(self.rng.choice([(self.item, *rest), (*rest, self.item)]))

    def double(self) -> Structure:
        return self.part.copies(2)

    def add_point(self) -> Structure:
        return self.part._replace(n=self.part.n + 1)

    def attach_point(self) -> Structure:
        """A new point, in one new item with v."""
        n, item = self.part.n + 1, self._like_item(self.part.n + 1)
        if len(item.members) > 1 and self.v:
            item = self._with_member(self._with_member(item, 0, self.v), 1, n)
        return Structure(n, (*self.part.items, item))

    def join_point(self) -> Structure:
        """One more item at v, which raises its degree."""
        item = self._like_item(self.part.n)
        if item.members:
            item = self._with_member(item, 0, self.v)
        return self.part.with_items((*self.part.items, item))

    def drop_point(self) -> Structure:
        return self.part.without_point(self._point())

    def merge_points(self) -> Structure:
        other = self._point()
        return self.part.merging(self.v, 0 if other == self.v else other)

    def twin_point(self) -> Structure:
        n = self.part.n + 1
        twins = (
            i.mapped(lambda u: n if u == self.v else u) for i in self.part.items if i.has(self.v)
        )
        return Structure(n, (*self.part.items, *twins))

    def rewire(self) -> Structure:
        position = self.rng.randrange(len(self.item.members))
        member = self._point() * (1 if self.item.members[position] > 0 else -1)
        return self.part.replacing(self.i, self._with_member(self.item, position, member))

    def swap_members(self) -> Structure:
        """Two items trade a member, which keeps every width and every degree."""
        j = self.rng.randrange(len(self.part.items))
        other = self.part.items[j]
        if j == self.i or not other.members:
            return self.part
        p, q = (self.rng.randrange(len(each.members)) for each in (self.item, other))
        part = self.part.replacing(self.i, self._with_member(self.item, p, other.members[q]))
        return part.replacing(j, self._with_member(other, q, self.item.members[p]))

    def split_item(self) -> Structure:
        """Subdivide an edge, or cut a clause in two with a new variable."""
        n, members = self.part.n + 1, self.item.members
        half = len(members) // 2
        halves = (*members[:half], n), (-n if self.layout.signed else n, *members[half:])
        new = (Item(each, self.item.numbers) for each in halves)
        return self.part.replacing(self.i, *new)._replace(n=n)

    def resize(self) -> Structure:
        if self.rng.random() < 0.5:
            return self.part.replacing(self.i, self.item.keeping(range(1, len(self.item.members))))
        wider = self._with_member(self.item, len(self.item.members), self._point())
        return self.part.replacing(self.i, wider)

    def negate_member(self) -> Structure:
        position = self.rng.randrange(len(self.item.members))
        negated = self._with_member(self.item, position, -self.item.members[position])
        return self.part.replacing(self.i, negated)

    def negate_point(self) -> Structure:
        return self.part.renumbered(self.part.n, lambda u: -u if u == self.v else u)

    def _setting(self, value: Callable[[int, int], int]) -> Structure:
        """One of the item's numbers or coefficients becomes value(its position, itself)."""
        count, both = len(self.item.numbers), [*self.item.numbers, *self.item.coefficients]
        j = self.rng.randrange(len(both))
        both[j] = value(min(j, count - 1), both[j])
        changed = Item(self.item.members, tuple(both[:count]), tuple(both[count:]))
        return self.part.replacing(self.i, changed)

    def nudge(self) -> Structure:
        return self._setting(lambda _, x: _nudged(x, self.rng, self.constants))

    def copy_number(self) -> Structure:
        return self._setting(lambda j, _: near(self.rng, self.rng.choice(self.part.column(j))))

    def scale_column(self) -> Structure:
        j = self.rng.randrange(len(self.item.numbers))
        factor = self.rng.choice([2, 3, 10, 1000, 2**30, *self.constants])
        return self.part.with_items(
            item._replace(
                numbers=tuple(x * factor if c == j else x for c, x in enumerate(item.numbers))
            )
            for item in self.part.items
        )

    def balance(self) -> Structure:
        return balanced(self.part, self.rng)
