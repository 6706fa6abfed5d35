"""A table as a SERM sample, or as items for strategic representation."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from exact.errors import InputError, at, quoted
from exact.model.costs import Cost
from exact.model.sample import Sample
from exact.numbers.notation import number
from exact.numbers.vectors import Indices, Table
from reductions.core import documents
from reductions.core.problem import Problem
from reductions.formats.csv_cells import Sheet, parse_sheet
from reductions.problems.learning.representation import Representation
from reductions.problems.learning.serm import Serm
from reductions.shapes import arrays
from reductions.shapes.costs import read_cost

Column = str | int


class _Labelled:
    """A sheet with its label column read. The columns that remain are the features."""

    def __init__(
        self,
        text: str,
        label: Column | None,
        positive: Any,
        ignore: Sequence[Column],
        header: bool | None,
    ):
        if label is None:
            raise InputError("a table needs --label: the label column's name, or its number from 1")
        self.sheet = sheet = parse_sheet(text, label, header)
        j = sheet.column(label)
        values = [row[j] for row in sheet.rows]
        self.y: Indices
        self.y, spelled = arrays.signs(values, positive, lambda i: sheet.place(i, j))
        self.set_aside = {j, *map(sheet.column, ignore)}
        self.origin: dict[str, Any] = {"positive": spelled[1].strip() if 1 in spelled else None}

    def columns(self) -> list[int]:
        columns = [j for j in range(len(self.sheet.rows[0])) if j not in self.set_aside]
        if not columns:
            raise InputError("no column is left to be a feature")
        for j in columns:
            if self.sheet.names and not self.sheet.names[j]:
                raise InputError(f"column {j + 1} has no name; name it, or use --ignore {j + 1}")
        names = self.sheet.names
        self.origin["features"] = [names[j] if names else j + 1 for j in columns]
        self.origin |= {"notes": self.sheet.notes} if self.sheet.notes else {}
        return columns


def _numbers(sheet: Sheet, columns: list[int]) -> Table:
    return arrays.table(sheet.numbers(columns), lambda i, j: sheet.place(i, columns[j]))


def _reward(data: _Labelled, reward: Any) -> Table:
    if not isinstance(reward, str) or reward.startswith("adversarial:"):
        return arrays.rewards(reward, data.y)
    with suppress(InputError):
        return arrays.rewards(number(reward), data.y)
    with at("the reward is not a number"):
        j = data.sheet.column(reward.removeprefix("column:"))
    data.set_aside.add(j)
    return _numbers(data.sheet, [j])


def _cost(cost: Any) -> Cost:
    """A norm's name, a JSON object, or a file that holds one."""
    if isinstance(cost, str) and cost.lstrip().startswith("{"):
        with at("cost"):
            cost = documents.parse(cost)
    elif isinstance(cost, str) and cost.endswith(".json"):
        cost = documents.read(cost)
    return read_cost(cost)


def read_sample(
    text: str,
    label: Column | None = None,
    reward: Any = None,
    cost: Any = "l2",
    ties: str = "move",
    positive: Any = None,
    fixed: Sequence[Column] = (),
    ignore: Sequence[Column] = (),
    header: bool | None = None,
) -> Serm:
    data = _Labelled(text, label, positive, ignore, header)
    r = _reward(data, 0 if reward is None else reward)
    columns, cost = data.columns(), _cost(cost)
    for key in fixed:
        if (j := data.sheet.column(key)) not in columns:
            raise InputError(f"{quoted(key)} is not a feature, so it cannot be fixed")
        frozen = cost.seminorm.fixed | {columns.index(j)}
        cost = replace(cost, seminorm=replace(cost.seminorm, fixed=frozen))
    problem = Serm(Sample(_numbers(data.sheet, columns), data.y, r, [cost], 0 * data.y, ties))
    if cost.seminorm.fixed:
        data.origin["fixed"] = [data.origin["features"][j] for j in sorted(cost.seminorm.fixed)]
    if reward is None:
        data.origin.setdefault("notes", []).append("no reward was given, so nobody moves")
    problem.origin["table"] = data.origin
    return problem


def read_items(
    text: str,
    label: Column | None = None,
    k: int | None = None,
    k1: int = 1,
    k2: int | None = None,
    positive: Any = None,
    ignore: Sequence[Column] = (),
    header: bool | None = None,
) -> Representation:
    """Each other column is an attribute: 1 where the item has it, and 0 where not."""
    if k is None:
        raise InputError("representation needs --k, the size of the sets to learn")
    data = _Labelled(text, label, positive, ignore, header)
    columns = data.columns()
    names, has = data.origin["features"], _numbers(data.sheet, columns).image
    if len(set(names)) < len(names):
        raise InputError("two attributes have the same name")
    for i, j in np.argwhere((has != 0) & (has != 1))[:1].tolist():
        raise InputError(f"{data.sheet.place(i, columns[j])}: an attribute is 0 or 1")
    sets = ([name for name, bit in zip(names, row, strict=True) if bit] for row in has.tolist())
    problem = Representation(zip(sets, data.y.tolist(), strict=True), k, k1, k2)
    problem.origin["table"] = data.origin
    return problem


def reader_for(kind: type[Problem] | None) -> Callable[..., Problem]:
    return read_items if kind is Representation else read_sample
