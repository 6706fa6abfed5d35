"""All the instances of one problem, as far as its annotations describe them."""

import math
from collections.abc import Iterator
from dataclasses import MISSING
from dataclasses import fields as fields_of
from fractions import Fraction
from functools import cache
from itertools import cycle, islice, product

from exact.errors import InputError
from reductions.cases.layouts.formulas import FormulaLayout
from reductions.cases.layouts.graphs import GraphLayout, TermLayout
from reductions.cases.layouts.layout import Layout
from reductions.cases.layouts.numbers import ListLayout, RowLayout
from reductions.cases.layouts.set_systems import SetLayout
from reductions.cases.structure import Case, Item, Structure
from reductions.core.blame import Defining, DefinitionError
from reductions.core.problem import Problem, bound_of, defines, model_of, shapes, statement
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import LinearRows, Numbers, QuadraticTerms, Scalar
from reductions.shapes.set_systems import SetSystem, Universe
from reductions.shapes.shape import Fields, Shape


def _layout(shape: Shape, others: list[Shape]) -> Layout | None:
    if isinstance(shape, GraphShape):
        return GraphLayout(shape)
    if isinstance(shape, Formula):
        return FormulaLayout(shape)
    if isinstance(shape, SetSystem):
        ground = (s for s in others if isinstance(s, Universe) and s.field == shape.ground)
        return SetLayout(shape, next((s.container for s in ground), list))
    if isinstance(shape, LinearRows):
        return RowLayout(shape)
    return TermLayout(shape) if isinstance(shape, QuadraticTerms) else None


class Space:
    """A list beside a graph has a number for each node, and beside sets or clauses, for each."""

    def __init__(self, kind: type[Problem]) -> None:
        self.kind, own = kind, shapes(kind)
        self.layouts = [layout for shape in own if (layout := _layout(shape, own))]
        lists = [shape for shape in own if isinstance(shape, Numbers)]
        self.tied = bool(lists and self.layouts)
        if lists:
            self.layouts.append(ListLayout(lists))
        taken = {name for layout in self.layouts for name in layout.owns}
        self.scalars = [s for s in own if isinstance(s, Scalar) and s.field not in taken]
        taken |= {s.field for s in self.scalars}
        left = [f for f in fields_of(kind) if f.name not in taken]
        self.missing = [f.name for f in left if f.default is f.default_factory is MISSING]
        self.defaults = [f.name for f in left if f.name not in self.missing]
        self.has_fractions = any(layout.has_fractions for layout in self.layouts)
        bound = bound_of(kind)
        self.has_bound = bool(self.scalars) and self.scalars[-1].field == getattr(
            bound, "field", ""
        )

    def tidy(self, case: Case) -> Case:
        parts = [layout.tidy(part) for layout, part in zip(self.layouts, case.parts, strict=True)]
        if self.tied:
            first, lists = parts[0], self.layouts[-1]
            count = first.n if isinstance(self.layouts[0], GraphLayout) else len(first.items)
            items = islice(cycle(parts[-1].items or [Item()]), count)
            parts[-1] = lists.tidy(Structure(0, tuple(items)))
        scalars = (
            x if self.may_be_negative(j) else max(x, self.scalars[j].least or 0)
            for j, x in enumerate(case.scalars)
        )
        names = case.names if parts and len(case.names) >= max(p.n for p in parts) else ()
        return Case(tuple(parts), tuple(scalars), names, case.denominator)

    def may_be_negative(self, j: int) -> bool:
        """Only a bound on numbers that may be negative themselves."""
        signed = any(None in layout.columns for layout in self.layouts)
        return signed and self.scalars[j].least is None

    def fields(self, case: Case) -> Fields:
        values: Fields = {s.field: x for s, x in zip(self.scalars, case.scalars, strict=True)}
        for layout, part in zip(self.layouts, case.parts, strict=True):
            names = case.names if case.names and layout.named else range(part.n)
            values |= layout.fields(part, names)
            if case.denominator > 1 and layout.has_fractions:
                layout.divide(values, case.denominator)
        # With no weights to divide, the bound stays whole too.
        divided = case.denominator > 1 and any(part.items for part in case.parts)
        for s in self.scalars if divided else ():
            if not s.whole:
                values[s.field] = Fraction(values[s.field], case.denominator)
        return values

    def instance(self, case: Case) -> Problem | None:
        """None if the problem's constructor refuses it."""
        values = self.fields(case)
        with Defining(self.kind):
            try:
                return self.kind(**values)
            except DefinitionError:
                raise
            except (ValueError, AssertionError):
                return None

    def case_of(self, problem: Problem) -> Case | None:
        """Names are lost and fractions rounded, so the case may behave differently."""
        values = vars(problem)
        try:
            parts = tuple(layout.structure(values) for layout in self.layouts)
            return self.tidy(Case(parts, tuple(math.floor(values[s.field]) for s in self.scalars)))
        except (TypeError, ValueError, KeyError):  # the fields are not what their annotations say
            return None

    def scalar_range(self, case: Case, j: int) -> range:
        """From the least value to one past the greatest that can matter."""
        least, most = self.scalars[j].least or 0, 0
        for layout, part in zip(self.layouts, case.parts, strict=True):
            sums = [sum(map(abs, part.column(c))) for c in range(len(layout.columns))]
            most = max(most, *(sums or (part.n, len(part.items))))
        if self.may_be_negative(j):
            least = -most - 1
        if self.has_bound and j == len(self.scalars) - 1 and statement(self.kind) == "model":
            span = self._objective_span(case.with_scalar(j, most + 1))
            if span is not None:
                least = span[0] - 1 if self.may_be_negative(j) else least
                most = span[1]
        return range(least, max(most, least) + 2)

    def _objective_span(self, case: Case) -> tuple[int, int] | None:
        try:
            problem = self.instance(case)
            model = None if problem is None else model_of(problem)
        except InputError:  # trying the case will report this
            return None
        if model is None or model.objective is None or model.bound != case.scalars[-1]:
            return None
        low, high = model.objective.term.span()
        if isinstance(low, float) or isinstance(high, float):
            return None
        return math.floor(low), math.ceil(high)

    def up_to(self, size: int) -> Iterator[Case] | None:
        """Every case that `scope` describes, or None if they cannot be listed."""
        if any(layout.up_to(size) is None for layout in self.layouts):
            return None
        return self._up_to(size)

    def _up_to(self, size: int) -> Iterator[Case]:
        for parts in self._parts(size, ()):
            case = self.tidy(Case(parts, (1,) * len(self.scalars)))
            ranges = [
                self.scalar_range(case, j) if parts else range(s.least or 0, size + 1)
                for j, s in enumerate(self.scalars)
            ]
            yield from (Case(case.parts, scalars) for scalars in product(*ranges))

    def _parts(self, size: int, first: tuple[Structure, ...]) -> Iterator[tuple[Structure, ...]]:
        if len(first) == len(self.layouts):
            yield first
            return
        layout = self.layouts[len(first)]
        options = layout.up_to(size)
        if self.tied and isinstance(layout, ListLayout):
            count = len(self.tidy(Case((*first, Structure(0, ())))).parts[-1].items)
            rows = product(*(range(least or 0, 3) for least in layout.columns))
            tables = product([Item((), row) for row in rows], repeat=count)
            options = (Structure(0, table) for table in tables)
        for part in options or ():
            yield from self._parts(size, (*first, part))

    def scope(self, size: int) -> str:
        texts = [layout.scope(size) for layout in self.layouts]
        if self.tied:
            texts[-1] = f"{' and '.join(self.layouts[-1].owns)} up to 2"
        for j, s in enumerate(self.scalars):
            least = "one below the least" if self.may_be_negative(j) else s.least or 0
            most = "one past the most that can matter" if self.layouts else size
            texts.append(f"every whole {s.field} from {least} to {most}")
        return "; ".join([*texts, *(f"the default {name}" for name in self.defaults)])


@cache
def space_of(kind: type[Problem]) -> Space | None:
    """None if the problem lists its own cases, which may then be all that it allows."""
    if defines(kind, "small_cases") or defines(kind, "random_case") or not fields_of(kind):
        return None
    space = Space(kind)
    return None if space.missing else space
