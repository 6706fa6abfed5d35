import random
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import decided
from samples import random_sample
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from reductions import InputError, StrategicClassifier, check, load, solve
from reductions.problems import Serm


def by_brute_force(problem):
    n = len(problem.sample)
    for errors in range(n):
        subsets = combinations(range(n), n - errors)
        if any(solve(Serm(problem.sample.take(kept))).answer == "yes" for kept in subsets):
            return errors


@pytest.mark.parametrize("kind", ["l2", "shared", "polyhedral", "hostile"])
def test_the_least_error_is_that_of_brute_force(kind):
    for seed in range(40):
        problem = random_sample(random.Random(seed), kind)
        if problem.sample.slack is None:
            facts = decided(problem, min_errors=True).facts
            assert facts["errors"] == facts["lower_bound"] == by_brute_force(problem), seed


def noisy(n, flips, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.integers(-99, 99, size=(n, 3))
    y = np.where(x @ [1, 2, -1] > 0, 1, -1)
    y[:flips] *= -1
    return x, y


def test_flipped_labels_bound_the_errors():
    assert 5 <= decided(Serm.from_arrays(*noisy(100, 9), 3), min_errors=True).facts["errors"] <= 9


def test_a_time_out_keeps_checkable_bounds():
    problem = Serm.from_arrays(*noisy(2000, 600), "adversarial:1")
    result = solve(problem, min_errors=True, timeout=1.5)
    checked = check(problem, result.certificate)
    assert result.answer == "unknown"
    assert checked.facts["lower_bound"] < checked.facts["errors"] == result.facts["errors"]


@pytest.mark.parametrize(("reward", "errors"), [("1/2", 7), ("adversarial:1/20", 10)])
def test_banknotes(published, reward, errors):
    problem = load(published / "tables/banknote_authentication.csv", label=5, reward=reward)
    assert decided(problem, min_errors=True).facts["lower_bound"] == errors


def test_the_estimator_predicts_before_and_after_the_response():
    frame = pd.DataFrame({"score": [0.0, 1.0, 4.0, 5.0], "id": [2**60 + i for i in (1, 0, 1, 0)]})
    labels = ["reject", "reject", "accept", "accept"]
    cost = {"norm": "l2", "fixed": [1]}
    model = StrategicClassifier(reward=10, cost=cost, positive="accept").fit(frame, labels)
    assert model.predict_strategic(frame).tolist() == labels
    assert model.predict(frame).tolist() == ["reject"] * 4
    assert (model.errors_, model.score(frame, labels)) == (0, 1)
    with pytest.raises(InputError, match="columns"):
        model.predict(frame[["id", "score"]])


def test_the_estimator_works_with_scikit_learn():
    model = clone(StrategicClassifier(reward="adversarial:1", cost="linf"))
    assert cross_val_score(model, *noisy(60, 2), cv=2).mean() > 0.7


def test_arrays_with_gaps_name_the_cell():
    x = np.ones((300, 2))
    x[6, 1] = np.nan
    with pytest.raises(InputError, match="row 7, column 2"):
        Serm.from_arrays(x, np.arange(300) % 2)
    with pytest.raises(InputError, match="row 3: 2 is a third label"):
        Serm.from_arrays(np.ones((3, 2)), [0, 1, 2])


def test_the_estimator_ranks_by_its_own_classifier():
    x, y = [[5, 1], [6, 2], [2, 3], [3, 4]], [1, 1, 0, 0]
    model = StrategicClassifier().fit(x, y)
    assert (model.decision_function(x) >= 0).tolist() == [True, True, False, False]


def test_mistaken_arguments_are_input_errors():
    with pytest.raises(InputError, match="load"):
        solve("table.csv")
    with pytest.raises(InputError, match="seconds"):
        solve(Serm([((0,), 1, 1)]), timeout="5")
    with pytest.raises(InputError, match="rows and columns"):
        StrategicClassifier().fit(pd.Series([1.0, 2.0]), [0, 1])
