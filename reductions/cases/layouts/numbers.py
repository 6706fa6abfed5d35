"""Lists of numbers, and linear rows."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations_with_replacement, product

from exact import limits
from reductions.cases.layouts.layout import Layout, at_most
from reductions.cases.structure import Item, Structure
from reductions.shapes.numbers import LinearRows, Numbers
from reductions.shapes.shape import Fields

_LONGEST_POWERS = 100


class ListLayout(Layout):
    """All of a problem's lists, as the columns of one table. Plain `int`s are at least 0."""

    def __init__(self, shapes: list[Numbers]) -> None:
        self.shapes, self.owns = shapes, tuple(shape.field for shape in shapes)
        self.columns = tuple(s.least or 0 for s in shapes for _ in range(s.width or 1))

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        values, j = {}, 0
        for shape in self.shapes:
            if shape.width is None:
                values[shape.field] = shape.container(part.column(j))
            else:
                rows = (item.numbers[j : j + shape.width] for item in part.items)
                values[shape.field] = shape.container(rows)
            j += shape.width or 1
        return values

    def structure(self, values: Fields) -> Structure:
        tables = [[x if s.width else (x,) for x in values[s.field]] for s in self.shapes]
        rows = (tuple(x for cell in row for x in cell) for row in zip(*tables, strict=False))
        return Structure(0, tuple(Item((), row) for row in rows))

    def up_to(self, size: int) -> Iterator[Structure]:
        rows = product(*(range(least or 0, size + 1) for least in self.columns))
        items = [Item((), row) for row in rows]
        for length in range(size + 1):
            yield from (Structure(0, each) for each in combinations_with_replacement(items, length))

    def scope(self, size: int) -> str:
        least = min(each or 0 for each in self.columns)
        things = at_most(size, "number" if len(self.columns) == 1 else "item")
        numbers = "" if len(self.columns) == 1 else " with numbers"
        return f"{things}{numbers} from {least} to {size}, up to order"

    def families(self, size: int) -> dict[str, Structure]:
        lists = {
            "ones": [1] * size,
            "threes": [3] * size,
            "counting": list(range(1, size + 1)),
            "pairs": [2 + i // 2 for i in range(size)],
            "one large": [*[1] * (size - 1), size - 1],
            "nearly equal": [size * size + i % 3 for i in range(size)],
        }
        if size <= _LONGEST_POWERS:
            lists["powers"] = [2**i for i in range(size)]
        width = len(self.columns)
        return {
            name: Structure(0, tuple(Item((), (x,) * width) for x in numbers))
            for name, numbers in lists.items()
        }


class RowLayout(Layout):
    """An item's numbers are its row's bounds. One past what the row can reach stands for None."""

    widest = limits.VARIABLES
    has_coefficients = True
    columns = (None, None)

    def __init__(self, shape: LinearRows) -> None:
        self.owns = shape.field, shape.count

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        rows = []
        for members, (low, high), a in part.items:
            least, most = reach(a)
            terms = {v - 1: x for v, x in zip(members, a, strict=True)}
            rows.append(
                (terms, None if low == least - 1 else low, None if high == most + 1 else high)
            )
        return dict(zip(self.owns, (rows, part.n), strict=True))

    def structure(self, values: Fields) -> Structure:
        items = []
        for a, low, high in values[self.owns[0]]:
            least, most = reach(a.values())
            bounds = least - 1 if low is None else low, most + 1 if high is None else high
            items.append(Item(tuple(j + 1 for j in a), bounds, tuple(a.values())))
        return Structure(values[self.owns[1]], tuple(items))

    def up_to(self, size: int) -> Iterator[Structure]:
        for n in range(size + 1):
            yield Structure(n, ())
            for dense in combinations_with_replacement(range(-size, size + 1), n):
                members = tuple(v for v, x in enumerate(dense, 1) if x)
                a = tuple(x for x in dense if x)
                least, most = reach(a)
                for bounds in product(range(least - 1, most + 2), repeat=2):
                    yield Structure(n, (Item(members, bounds, a),))

    def scope(self, size: int) -> str:
        coefficients = f"coefficients from {-size} to {size}".replace("-", "−")
        return f"{at_most(size, 'variable')}, one row or none, and {coefficients}, up to order"

    def families(self, size: int) -> dict[str, Structure]:
        points = tuple(range(1, size + 1))
        ring = tuple(Item((v, v % size + 1), (1, 1)) for v in points)
        steps = tuple(Item((v, v + 1), (-2, 0), (1, -1)) for v in points[:-1])
        ends = Item((1,), (1, 2)), Item((size,), (-1, 0))
        return {
            "parity": Structure(size, (Item(points, (size, size), (2,) * size),)),
            "alternating cycle": Structure(size, ring),
            "chain": Structure(size, (*ends, *steps)),
        }


def reach(coefficients: Sequence[int]) -> tuple[int, int]:
    return sum(min(a, 0) for a in coefficients), sum(max(a, 0) for a in coefficients)
