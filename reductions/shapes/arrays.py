"""Labels and tables of numbers, from arrays, data frames or text."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from exact import limits
from exact.errors import InputError, at, quoted
from exact.numbers.field import Num, Q
from exact.numbers.notation import number, rational
from exact.numbers.vectors import Indices, Table, sparse

_YES = (
    "yes",
    "true",
    "positive",
    "pos",
    "y",
    "t",
    "+",
    "accepted",
    "approved",
    "good",
    "pass",
    "passed",
    "ja",
    "oui",
)
_NO = (
    "no",
    "false",
    "negative",
    "neg",
    "n",
    "f",
    "-",
    "rejected",
    "denied",
    "declined",
    "bad",
    "fail",
    "failed",
)
_MISSING = ("", "nan", "na", "<na>", "n/a", "null", "?")

Place = Callable[[int, int], str]


def _cell(i: int, j: int) -> str:
    return f"row {i + 1}, column {j + 1}"


def matrix(x: Any) -> Any:
    """A private copy, so that a later change to the caller's array cannot reach the instance."""
    mixed = hasattr(x, "columns") and len(set(x.dtypes)) > 1  # doubles would round its large ints
    cells = np.array(
        x.astype(object) if mixed else x, dtype=None if hasattr(x, "shape") else object
    )
    if cells.ndim != 2 or not cells.size:
        raise InputError(f"the features must form a table of rows and columns, not {cells.shape}")
    if cells.dtype.kind in "bf":
        return cells.astype(float, copy=False)
    if cells.dtype.kind == "O":
        return np.frompyfunc(lambda v: int(v) if isinstance(v, bool) else v, 1, 1)(cells)
    return cells


def _is_numeric(cells: Any) -> bool:
    return isinstance(cells, np.ndarray) and (cells.dtype.kind in "iu" or cells.dtype == float)


def _is_plain(cells: Any) -> bool:
    """Whether NumPy's reading of these cells is the double nearest to ours."""
    kinds = {type(x) for row in cells for x in row}
    if not kinds <= {str, int, float}:
        return False
    text = "".join(x for row in cells for x in row if type(x) is str)
    return text.isascii() and "_" not in text


def table(cells: Any, place: Place = _cell) -> Table:
    """An n-by-d array, or a list of equally long rows. Most rows stay unconverted until needed."""

    def exact(i: int, j: int) -> Num:
        with at(place(i, j)):
            if isinstance(cells[i][j], str) and not cells[i][j].strip():
                raise InputError("the cell is empty")
            return number(cells[i][j])

    n, d = len(cells), len(cells[0])
    limits.at_most(limits.CELLS, n * d, "points times dimension")
    try:
        lazy = _is_numeric(cells) or (n * d > 200 and _is_plain(cells))
        image = np.asarray(cells, dtype=float) if lazy else None
    except (ValueError, OverflowError):
        image = None
    if image is not None and np.isfinite(image).all():
        zeros = () if _is_numeric(cells) else np.argwhere(image == 0).T.tolist()
        spellings = {cells[i][j]: (i, j) for i, j in zip(*zeros, strict=True)}
        if not any(exact(*where) for where in spellings.values()):  # 1e-400 is not 0
            return Table.of_cells(cells, image)
    try:
        return Table([sparse(map(number, row)) for row in cells], d)
    except InputError:
        return Table([sparse(exact(i, j) for j in range(d)) for i in range(n)], d)


def _key(value: Any) -> Q | str:
    """Labels are the same if they are the same number, or the same word in any case."""
    try:
        return rational(int(value) if isinstance(value, bool | np.bool_) else value)
    except InputError:
        return str(value).strip().casefold()


def signs(
    values: Sequence[Any],
    positive: Any = None,
    place: Callable[[int], str] = lambda i: f"row {i + 1}",
) -> tuple[Indices, dict[int, Any]]:
    """±1 for each label, and how each sign was written.

    Unless it is named, the positive label is the greater number, a word such as "yes", or else
    the later word in the alphabet.
    """
    keys = {value: _key(value) for value in dict.fromkeys(values)}
    spelled: dict[Q | str, Any] = {}
    for value, key in keys.items():
        if value is None or key in _MISSING:
            raise InputError(f"{place(values.index(value))}: the label is missing")
        if key not in spelled and len(spelled) == 2:
            first, second = map(quoted, spelled.values())
            problem = f"{quoted(value)} is a third label, beside {first} and {second}"
            raise InputError(f"{place(values.index(value))}: {problem}")
        spelled.setdefault(key, value)

    def rank(key: Q | str) -> tuple[int, Any]:
        return (
            (0, key)
            if not isinstance(key, str)
            else (2 if key in _YES else -1 if key in _NO else 1, key)
        )

    top: Q | str | None = max(spelled, key=rank)
    if positive is not None:
        top = _key(positive)
        if top not in spelled and len(spelled) == 2:
            raise InputError(f"the positive label {quoted(positive)} does not occur")
    elif len(spelled) == 1 and (top in _NO or (isinstance(top, Q) and top <= 0)):
        top = None
    sign_of = {value: 1 if key == top else -1 for value, key in keys.items()}
    y = np.fromiter(map(sign_of.__getitem__, values), dtype=np.intp, count=len(values))
    return y, {1 if key == top else -1: value for key, value in spelled.items()}


def rewards(reward: Any, y: Indices) -> Table:
    """One number, one for each agent, or "adversarial:R" for r = −y·R."""
    if np.ndim(reward):
        column = matrix(
            np.reshape(reward, (-1, 1)) if hasattr(reward, "shape") else [[r] for r in reward]
        )
        if len(column) != len(y):
            raise InputError(f"there are {len(y)} rows, but {len(column)} rewards")
        return table(column, lambda i, _: f"reward {i + 1}")
    hostile = isinstance(reward, str) and reward.startswith("adversarial:")
    with at("the reward"):
        r = number(reward.removeprefix("adversarial:") if hostile else reward)
    return Table.repeating([r, -r], np.asarray(hostile & (y > 0), dtype=np.intp))
