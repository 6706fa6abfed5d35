"""Labels and tables of numbers, from arrays, data frames or text."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.errors import InputError, at, quoted
from exact.numbers.field import Num, Q
from exact.numbers.notation import datum, number, rational
from exact.numbers.vectors import Indices, Table, sparse
from reductions.shapes.validation import listed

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
_MISSING = ("", "nan", "na", "<na>", "n/a", "nat", "null", "?")
_BLOCK = 100_000  # floats held as text at one time

Place = Callable[[int, int], str]


def _cell(i: int, j: int) -> str:
    return f"row {i + 1}, column {j + 1}"


def _bit_as_int(value: Any) -> Any:
    return int(value) if isinstance(value, bool | np.bool_) else value


def _objects(values: Sequence[Any]) -> NDArray[Any]:
    """Each value as it is. `np.array` would convert them to one type."""
    return np.fromiter(values, dtype=object, count=len(values))


def _as_written(array: NDArray[Any]) -> NDArray[Any]:
    """A copy whose floats are doubles with the same shortest decimals.

    Plain widening would turn a float32's 0.1 into 0.10000000149011612.
    """
    if array.dtype.kind in "mM" or (array.dtype.kind == "f" and array.itemsize > 8):
        return _objects(list(array.flat)).reshape(array.shape)  # Python has no type for these
    if array.dtype.kind != "f" or array.dtype == np.float64:
        return array.copy()
    blocks = np.array_split(array.ravel(), 1 + array.size // _BLOCK)
    doubles = [block.astype(str).astype(float) for block in blocks]
    return np.concatenate(doubles).reshape(array.shape)


def _array(x: Any) -> NDArray[Any]:
    """An array, series or data frame as a new array, with no number changed."""
    if np.ma.is_masked(x):
        raise InputError("some entries are masked; fill them in, or leave their rows out")
    if not hasattr(x, "columns") or not len(x.columns):
        return _as_written(np.asarray(x))
    given = [column for _, column in x.items()] if hasattr(x, "items") else x.iter_columns()
    columns = [_array(column) for column in given]
    if len({column.dtype for column in columns}) > 1:  # doubles would round large integers
        columns = [column.astype(object) for column in columns]
    return np.column_stack(columns)


def entries(values: Any, what: str) -> list[Any]:
    """As `listed`, but an array or series of narrow floats keeps its shortest decimals."""
    if type(values) in (list, tuple):
        return list(values)
    return listed(_array(values).tolist() if hasattr(values, "__array__") else values, what)


def matrix(x: Any) -> NDArray[Any]:
    """A private copy, so that a later change to the caller's array cannot reach the instance."""
    if hasattr(x, "toarray"):
        raise InputError("a sparse matrix is not supported; pass its toarray()")
    if isinstance(x, list | tuple):
        rows = [_array(row).tolist() if hasattr(row, "__array__") else row for row in x]
        cells = np.array(rows, dtype=object)
    else:
        cells = _array(x)
    if cells.ndim != 2 or not cells.size:
        raise InputError(f"the features must form a table of rows and columns, not {cells.shape}")
    if cells.dtype.kind == "b":
        return cells.astype(float)
    if cells.dtype.kind == "O":
        return np.asarray(np.frompyfunc(_bit_as_int, 1, 1)(cells))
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


def table(cells: Any, place: Place = _cell, read: Callable[[object], Num] = datum) -> Table:
    """An n-by-d array, or a list of equally long rows. Most rows stay unconverted until needed."""

    def exact(i: int, j: int) -> Num:
        with at(place(i, j)):
            if isinstance(cells[i][j], str) and not cells[i][j].strip():
                raise InputError("the cell is empty")
            return read(cells[i][j])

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
        return Table([sparse(map(read, row)) for row in cells], d)
    except InputError:
        return Table([sparse(exact(i, j) for j in range(d)) for i in range(n)], d)


def _key(value: Any) -> Q | str:
    """Labels are the same if they are the same number, or the same word in any case."""
    try:
        return rational(datum(_bit_as_int(value)))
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
            _array(reward).reshape(-1, 1) if hasattr(reward, "shape") else [[r] for r in reward]
        )
        if len(column) != len(y):
            raise InputError(f"there are {len(y)} rows, but {len(column)} rewards")
        return table(column, lambda i, _: f"reward {i + 1}")
    if isinstance(reward, np.ndarray):
        reward = reward[()]
    hostile = isinstance(reward, str) and reward.startswith("adversarial:")
    with at("the reward"):
        r = number(reward.removeprefix("adversarial:") if hostile else reward)
    return Table.repeating([r, -r], np.asarray(hostile & (y > 0), dtype=np.intp))
