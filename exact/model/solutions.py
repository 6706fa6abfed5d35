"""What a model returns is the *form* of its solutions: a variable, a view, or a nest of those.

`read` turns the values of the variables into a solution, and `write` does the reverse.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from exact.errors import InputError, quoted
from exact.model.terms import Bit, Values, Variable, exact_number

Solution: TypeAlias = Any  # a set, a list, a dict or a number: the problem chooses


class MisshapenError(Exception):
    """The value does not even have the form of a solution."""


def _expect(condition: bool) -> None:
    if not condition:
        raise MisshapenError


def _members(solution: Solution) -> list[Any]:
    _expect(isinstance(solution, Collection) and not isinstance(solution, str | bytes | Mapping))
    return list(solution)


class Subset(dict[Any, Bit]):
    """A bit for each key. As a solution, it is the set of the keys whose bits are 1."""

    def read(self, values: Values) -> Solution:
        return {key for key, bit in self.items() if values[bit]}

    def chosen(self, solution: Solution) -> set[Hashable]:
        if isinstance(solution, Mapping):
            _expect(solution.keys() == self.keys() and set(solution.values()) <= {0, 1})
            return {key for key, bit in solution.items() if bit}
        members = _members(solution)
        _expect(len(set(members)) == len(members) and self.keys() >= set(members))
        return set(members)


class Literals(Subset):
    """Bits with the keys 1 … n. A solution lists v or −v for each."""

    def read(self, values: Values) -> Solution:
        return [v if values[bit] else -v for v, bit in self.items()]

    def chosen(self, solution: Solution) -> set[Hashable]:
        literals = _members(solution)
        _expect(all(type(v) is int or isinstance(v, np.integer) for v in literals))
        _expect(sorted(map(abs, literals)) == list(self))
        return {v for v in literals if v > 0}

    def literal(self, v: int) -> Any:
        return self[v] if v > 0 else self[-v].negation


class Cycle(Subset):
    """A bit for each edge (u, v). A solution lists the nodes in the order of the chosen edges."""

    nodes: list[Hashable]
    directed: bool

    def read(self, values: Values) -> Solution:
        onward: dict[Hashable, list[Hashable]] = {v: [] for v in self.nodes}
        for u, v in (edge for edge, bit in self.items() if values[bit]):
            onward[u].append(v)
            if not self.directed:
                onward[v].append(u)
        order = dict.fromkeys(self.nodes[:1])
        while order and (ahead := [v for v in onward[next(reversed(order))] if v not in order]):
            order[ahead[0]] = None
        return list(order)

    def chosen(self, solution: Solution) -> set[Hashable]:
        order = _members(solution)
        _expect(isinstance(solution, Sequence | np.ndarray))
        _expect(len(order) == len(self.nodes) and set(order) == set(self.nodes))
        edges: set[Hashable] = set()
        for u, v in pairwise(order + order[:1]):
            edge = (u, v) if self.directed or (u, v) in self else (v, u)
            _expect(edge in self)
            edges.add(edge)
        return edges


Form: TypeAlias = "Variable | Subset | Mapping[Any, Form] | Sequence[Form]"


def variables_in(form: Form) -> Iterator[Variable]:
    if isinstance(form, Variable):
        yield form
    elif isinstance(form, Subset):
        yield from form.values()
    elif isinstance(form, Mapping | list | tuple):
        for part in form.values() if isinstance(form, Mapping) else form:
            yield from variables_in(part)
    else:
        raise InputError(
            "model must return the solution: variables, or a dict, list or tuple of them, "
            f"not {'a sum or a condition' if hasattr(form, 'span') else quoted(form)}"
        )


def read(form: Form, values: Values) -> Solution:
    if isinstance(form, Variable):
        return values[form]
    if isinstance(form, Subset):
        return form.read(values)
    if isinstance(form, Mapping):
        return {key: read(part, values) for key, part in form.items()}
    parts = [read(part, values) for part in form]
    return tuple(parts) if isinstance(form, tuple) else parts


def write(form: Form, solution: Solution) -> Values | None:
    """The values of the form's variables, or None if the solution does not fit it."""
    values = Values()
    try:
        _write(form, solution, values)
    except (MisshapenError, InputError, TypeError):  # TypeError: a member that cannot be hashed
        return None
    return values


def _write(form: Form, solution: Solution, values: Values) -> None:
    if isinstance(form, Variable):
        value = exact_number(solution)
        _expect(values.setdefault(form, value) == value)
    elif isinstance(form, Subset):
        chosen = form.chosen(solution)
        for key, bit in form.items():
            _expect(values.setdefault(bit, int(key in chosen)) == (key in chosen))
    elif isinstance(form, Mapping):
        _expect(isinstance(solution, Mapping) and solution.keys() == form.keys())
        for key, part in form.items():
            _write(part, solution[key], values)
    else:
        _expect(isinstance(solution, Sequence | np.ndarray) and len(solution) == len(form))
        for part, each in zip(form, solution, strict=True):
            _write(part, each, values)
