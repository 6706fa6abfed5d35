"""What an instance of a user's problem may have, and none of its generated cases has."""

from dataclasses import MISSING, fields

from reductions.cases.space import Space
from reductions.core.problem import Problem, shapes
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import Numbers, Scalar
from reductions.shapes.set_systems import SetSystem
from reductions.shapes.shape import Fields, Shape


def beyond_cases(space: Space, instance: Problem) -> str | None:
    """A feature that no case has, so that no verdict speaks of instances like this one."""
    values, own = vars(instance), shapes(space.kind)
    for j, scalar in enumerate(space.scalars):
        if (values[scalar.field] or 0) < 0 and not space.may_be_negative(j):
            return f"a negative {scalar.field}"
    for shape in own:
        if isinstance(shape, Scalar):
            if (values[shape.field] or 0) % 1 and not space.has_fractions:
                return f"a fraction as {shape.field}"
        elif feature := _feature(shape, values):
            return f"{feature} in {shape.field}"
    for field in fields(instance):
        if field.name in space.defaults:
            usual = field.default if field.default_factory is MISSING else field.default_factory()
            if repr(values[field.name]) != repr(usual):
                return f"a {field.name} that is not the default"
    lengths = {len(values[shape.field]) for shape in own if isinstance(shape, Numbers)}
    if lengths and (case := space.case_of(instance)) and lengths != {len(case.parts[-1].items)}:
        return "lists of other lengths"
    return None


def _feature(shape: Shape, values: Fields) -> str | None:
    value = values[shape.field]
    if isinstance(shape, Numbers):
        numbers = value if shape.width is None else (x for row in value for x in row)
        return "a negative number" if min(numbers, default=0) < 0 else None
    if isinstance(shape, GraphShape) and shape.labels == "any":
        if any(u == v for u, v in value.edges):
            return "a loop"
        labels = (each[-1] for each in [*value.nodes(data=True), *value.edges(data=True)])
        return "weights or labels" if any(labels) else None
    if isinstance(shape, SetSystem) and shape.counted:
        universe = shape.universe(values)
        if any(e not in universe for members in value for e in members):
            return "an element outside 0 … n − 1"
    return None
