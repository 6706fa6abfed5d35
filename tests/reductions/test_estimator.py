import subprocess
import sys

import numpy as np
import pytest
from sklearn import config_context
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from exact.budget import Budget
from reductions import InputError, StrategicAccuracy, StrategicClassifier, check, estimator, solve

X = [[0], [1], [2], [3], [20], [21], [22], [23]]
Y = ["denied"] * 4 + ["approved"] * 4


@pytest.mark.filterwarnings("ignore:not proved optimal", "ignore:Skipping check")
def test_scikit_learns_own_checks(monkeypatch):
    def briefly(problem, **options):
        with Budget(work=2000):  # some checks fit random labels, which would take minutes
            return solve(problem, **options)

    monkeypatch.setattr(estimator, "solve", briefly)
    check_estimator(StrategicClassifier(timeout=None))


def test_the_classes_are_sorted_whichever_agents_want():
    model = StrategicClassifier(reward=30).fit(X, Y)
    assert (model.classes_.tolist(), model.positive_) == (["approved", "denied"], "approved")
    assert model.predict_strategic(X).tolist() == Y
    assert model.predict(X).tolist() == ["denied"] * 8
    assert (model.decision_function(X) > 0).all()
    assert cross_val_score(StrategicClassifier(), X, Y, cv=2, scoring="roc_auc").mean() == 1


@pytest.mark.parametrize("scoring", [None, StrategicAccuracy()])
def test_rewards_for_each_row_reach_the_scoring(scoring):
    x, rewards = np.zeros((8, 1)), [1] * 4 + [9] * 4  # only the rewards tell the agents apart
    with config_context(enable_metadata_routing=True):
        scores = cross_val_score(
            StrategicClassifier(), x, Y, cv=2, scoring=scoring, params={"reward": rewards}
        )
    assert scores.tolist() == [1, 1]


def test_the_reward_of_the_fit_is_never_dropped():
    assert StrategicClassifier().fit(X, Y, reward=30).score(X, Y) == 1
    model = StrategicClassifier().fit(X, Y, reward=[30] * 8)
    assert model.score(X, Y, [30] * 8) == 1
    with pytest.raises(InputError, match="reward for each row"):
        model.score(X, Y)


def test_a_label_that_the_fit_never_saw_is_refused():
    with pytest.raises(InputError, match="row 2: 'maybe' is a third label"):
        StrategicClassifier().fit(X, Y).score([[0], [1]], ["denied", "maybe"])


def test_the_scorer_takes_any_linear_classifier():
    svm = SVC(kernel="linear")  # its line is at 11.5, which the agents at 2 and 3 can reach
    piped = make_pipeline(FunctionTransformer(np.negative), SVC(kernel="linear"))
    for model in (svm, piped, GridSearchCV(svm, {"C": [1]}, cv=2)):
        assert StrategicAccuracy(reward=10)(model.fit(X, Y), X, Y) == 6 / 8
    assert StrategicAccuracy(reward=9, positive="denied")(svm, X, Y) == 7 / 8
    assert StrategicAccuracy(reward=10, cost={"scale": 2})(svm, X, Y) == 1
    with pytest.raises(InputError, match="no reward"):
        StrategicAccuracy()(svm, X, Y)
    with pytest.raises(InputError, match="linear"):
        StrategicAccuracy(reward=1)(DecisionTreeClassifier().fit(X, Y), X, Y)


def test_a_wide_margin_does_better_on_new_agents_and_keeps_the_certificate():
    x, y = load_breast_cancer(return_X_y=True)
    gain = 0
    for seed in range(4):
        train, test, y_train, y_test = train_test_split(scale(x), y, random_state=seed)
        model = StrategicClassifier(reward="1/2").fit(train, y_train)
        assert model.errors_ == 0 and check(model.result_.problem, model.result_.certificate)
        gain += model.score(test, y_test)
        model.result_ = solve(model.result_.problem, min_errors=True)
        gain -= model.score(test, y_test)
    assert gain > 0


def test_the_margin_ignores_the_agents_that_are_given_up():
    model = StrategicClassifier().fit([*X, [-50]], [*Y, "approved"])
    assert model.errors_ == 1 and check(model.result_.problem, model.result_.certificate)
    assert model.predict([[7], [16]]).tolist() == ["denied", "approved"]


def test_scikit_learn_is_optional():
    program = f"""
import sys
sys.modules["sklearn"] = None
from reductions import StrategicClassifier
print(StrategicClassifier(reward=1).fit({X}, {Y}).score({X}, {Y}))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "1.0\n", done.stderr
