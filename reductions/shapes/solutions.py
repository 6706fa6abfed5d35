"""A model's solutions as JSON: a subset is a list of names, and a dict is a list of pairs."""

from collections.abc import Mapping, Sequence

import numpy as np

from exact.errors import InputError
from exact.model.ordering import in_order
from exact.model.solutions import Cycle, Form, Literals, Solution, Subset
from exact.model.terms import Variable
from reductions.shapes.json_values import members_named, names, to_plain
from reductions.shapes.numbers import read_number
from reductions.shapes.validation import listed, wholes


def solution_to_json(solution: Solution) -> object:
    return _part_to_json(set(solution) if isinstance(solution, frozenset) else solution)


def _part_to_json(part: Solution) -> object:
    if isinstance(part, set):
        return names(in_order(part))
    if isinstance(part, Mapping):
        return [[to_plain(key), _part_to_json(value)] for key, value in part.items()]
    if isinstance(part, Sequence | np.ndarray) and not isinstance(part, str | bytes):
        return [_part_to_json(each) for each in part]
    return to_plain(part)


def solution_from_json(form: Form, data: object) -> Solution:
    """What does not fit the form is kept as it is, for the solution test to refuse."""
    if isinstance(form, Variable):
        return read_number(data)
    if isinstance(form, Literals):
        return wholes(data, "the witness", None)
    parts = listed(data, "the witness")
    if isinstance(form, Cycle):
        return members_named(parts, form.nodes)
    if isinstance(form, Subset):
        members = members_named(parts, form)
        return set(members) if len(set(members)) == len(members) else members
    if len(parts) != len(form):
        raise InputError(f"the witness has {len(parts)} parts where {len(form)} are expected")
    if isinstance(form, Mapping):
        keys = members_named((key for key, _ in parts), form)
        pairs = zip(keys, parts, strict=True)
        return {key: solution_from_json(form[key], value) for key, (_, value) in pairs}
    values = [solution_from_json(*pair) for pair in zip(form, parts, strict=True)]
    return tuple(values) if isinstance(form, tuple) else values
