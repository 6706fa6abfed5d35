"""NumPy's and pandas' values mean what they print."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from helpers import decided

from reductions import InputError
from reductions.problems import FiniteGame, Serm
from reductions.shapes.costs import read_cost

TENTH = Fraction(1, 10)
COLUMNS = {
    "float32": lambda values: np.array(values, dtype=np.float32),
    "float16": lambda values: np.array(values, dtype=np.float16),
    "series": lambda values: pd.Series(values, dtype="float32"),
    "nullable series": lambda values: pd.Series(values, dtype="Float32"),
    "list of scalars": lambda values: list(map(np.float32, values)),
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_a_narrow_float_is_its_shortest_decimal(column):
    v = column([0.1, 0.3])
    exact = (TENTH, 3 * TENTH)
    expected = [(exact, -1, TENTH), (exact, 1, 3 * TENTH)]
    assert Serm.from_arrays([v, v], v, v, positive=0.3).points == expected
    assert Serm([(v, -1, "0.1"), (v, 1, "0.3")]).points == expected
    assert read_cost({"weights": v}) == read_cost({"weights": exact})
    for other in (v, [2**60 + 1, 0], ["1", "2"], [True, False]):
        frame = pd.DataFrame({"a": v, "b": other})
        assert [x[0] for x, _, _ in Serm.from_arrays(frame, [0, 1]).points] == list(exact)


def test_a_tie_in_float32_is_a_tie():
    x = np.array([[0.1], [0]], dtype=np.float32)
    assert decided(Serm.from_arrays(x, [1, -1], reward="adversarial:1/20")).answer == "no"


def test_numpy_integers_and_booleans():
    x = [[np.True_, np.int8(3)], [np.False_, np.uint64(2**63 + 1)]]
    problem = Serm.from_arrays(x, [np.True_, np.False_], np.int32(2))
    assert problem.points == [((1, 3), 1, 2), ((0, 2**63 + 1), -1, 2)]


def test_a_game_from_arrays():
    costs, rewards = np.array([[0, 0.1], [0.1, 0]], dtype=np.float32), np.array([[1, 2]])
    game = FiniteGame(["a", "b"], costs, [["a"]], rewards).to_json()
    assert (game["costs"], game["rewards"]) == ([[0, "1/10"], ["1/10", 0]], [[1, 2]])


@pytest.mark.parametrize(
    "x",
    [
        np.array([[1], [2]], dtype="datetime64[ns]"),
        np.array([[1], [2]], dtype="timedelta64[ns]"),
        pd.DataFrame({"when": pd.to_datetime([1, 2]), "size": [1.0, 2.0]}),
        np.ma.array([[1], [2]], mask=[[True], [False]]),
    ],
)
def test_times_and_masked_entries_are_no_numbers(x):
    with pytest.raises(InputError, match=r"row 1, column 1.*not a number|masked"):
        Serm.from_arrays(x, [0, 1])


def test_costs_that_print_alike_are_kept_apart():
    near = [{"weights": np.array([weight])} for weight in (1.0, 1.000000001)]
    assert decided(Serm([((0,), 1, 1, near[0]), ((0,), -1, 1, near[1])])).answer == "yes"


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_matrix_may_be_symmetric_but_for_rounding(dtype):
    m = np.array([[2, 0.3], [np.nextafter(dtype(0.3), dtype(1)), 1]], dtype=dtype)
    points = [((0, 0), 1, 1), ((5, 5), -1, 1)]
    for given in (m, pd.DataFrame(m)):
        assert decided(Serm(points, cost={"norm": "quadratic", "matrix": given})).answer == "yes"
    with pytest.raises(InputError, match="symmetric"):
        Serm(points, cost={"norm": "quadratic", "matrix": np.linalg.cholesky(m)})
