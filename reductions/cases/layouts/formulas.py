"""Formulas. Their families are minimally unsatisfiable, so that every clause matters."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, pairwise, product

from reductions.cases.layouts.layout import Layout, at_most
from reductions.cases.structure import Item, Structure, of_members
from reductions.shapes.formulas import Formula
from reductions.shapes.shape import Fields


def _sign_patterns(n: int) -> list[list[int]]:
    return [[s * v for v, s in enumerate(signs, 1)] for signs in product((1, -1), repeat=n)]


def _pigeons(holes: int) -> Structure:
    seats = [range(p * holes + 1, (p + 1) * holes + 1) for p in range(holes + 1)]
    apart = [(-a[h], -b[h]) for a, b in combinations(seats, 2) for h in range(holes)]
    return of_members(holes * (holes + 1), [*seats, *apart])


class FormulaLayout(Layout):
    signed = repeats = True

    def __init__(self, shape: Formula) -> None:
        self.shape, self.narrowest, self.widest = shape, shape.narrowest, shape.widest
        self.owns = (shape.field, shape.count) if shape.count else (shape.field,)

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        clauses = [self.shape.container(item.members) for item in part.items]
        return dict(zip(self.owns, (clauses, part.n), strict=False))

    def structure(self, values: Fields) -> Structure:
        return of_members(self.shape.variables(values), values[self.shape.field])

    def _variables(self, size: int) -> int:
        return min(size, max(2, size - 5))

    def up_to(self, size: int) -> Iterator[Structure]:
        for n in range(self._variables(size) + 1):
            literals = [s * v for v in range(1, n + 1) for s in (1, -1)]
            widths = range(self.narrowest, min(self.widest, size - 1) + 1)
            clauses = [Item(c) for w in widths for c in combinations_with_replacement(literals, w)]
            for items in _within(clauses, size):
                yield Structure(n, items)

    def scope(self, size: int) -> str:
        variables = at_most(self._variables(size), "variable")
        return f"{variables}, and at most {size} clauses and literals together, up to order"

    def families(self, size: int) -> dict[str, Structure]:
        points, last = range(1, size + 1), size + 1
        chain = [(-u, v) for u, v in pairwise(points)]
        unequal = [(s * u, s * (u % size + 1)) for u in points for s in (1, -1)]
        carry = [(-v, size + v, v + 1) for v in range(1, size)]
        found = {
            "chain": of_members(size, [(1,), *chain, (-size,)]),
            "wide clause": of_members(size, [points, *((-v,) for v in points)]),
            "wide denial": of_members(size, [*((v,) for v in points), (-v for v in points)]),
            "star": of_members(last, [*((-last, v) for v in points), (last,), (-size,)]),
            "alternating cycle": of_members(size, unequal),
            "chain of triples": of_members(
                2 * size, [(1,), *carry, *((-size - v,) for v in range(1, size)), (-size,)]
            ),
            "repeated clause": of_members(1, [*[(1,)] * size, (-1,)]),
        }
        if size <= 4:
            found["all signs"] = of_members(size, _sign_patterns(size))
        if size <= 3:
            found["pigeons"] = _pigeons(size)
        return {name: self._filled(part) for name, part in found.items()}

    def _filled(self, part: Structure) -> Structure:
        """A clause that is too short repeats its literals."""
        k = self.narrowest
        return of_members(part.n, (c if len(c) >= k else (c * k)[:k] for c, _, _ in part.items))


def _within(clauses: list[Item], room: int, first: int = 0) -> Iterator[tuple[Item, ...]]:
    """The multisets in which clauses and literals number at most `room`. Short clauses lead."""
    yield ()
    for i in range(first, len(clauses)):
        cost = 1 + len(clauses[i].members)
        if cost > room:
            return
        for rest in _within(clauses, room - cost, i):
            yield clauses[i], *rest
