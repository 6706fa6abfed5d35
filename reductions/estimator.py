"""The exact least-error classifier, in the style of scikit-learn (which it does not need)."""

import warnings
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from exact.budget import Budget, Undecided
from exact.errors import InputError, quoted
from exact.model.outcome import misclassified, outcomes
from exact.model.sample import Classifier
from exact.numbers.vectors import scaled
from exact.proofs.decision import from_bounds
from exact.strategic.serm.margin import widened
from reductions.core.results import Result
from reductions.core.solving import solve
from reductions.problems.learning.serm import Serm
from reductions.shapes import arrays

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import DataConversionWarning, NotFittedError
except ImportError:
    BaseEstimator, ClassifierMixin = type("BaseEstimator", (), {}), type("ClassifierMixin", (), {})
    DataConversionWarning, NotFittedError = UserWarning, ValueError


class UnfittedError(InputError, NotFittedError):  # type: ignore[misc]
    """Ours and scikit-learn's."""


class CellTypeError(InputError, TypeError):
    """scikit-learn expects a TypeError for a cell that holds a collection."""


@dataclass(eq=False, repr=False)
class StrategicClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A linear classifier with the fewest errors after agents respond to it, and a wide margin.

    `reward` is a number or "adversarial:R"; `fit`, `predict_strategic` and `score` also take one
    for each row. If `timeout` seconds do not prove the fit optimal, it warns, and keeps the best
    so far.

    >>> model = StrategicClassifier(reward=1).fit([[0], [3]], ["no", "yes"])
    >>> model.errors_, model.predict([[3]]).tolist(), model.predict_strategic([[3]]).tolist()
    (0, ['yes'], ['yes'])
    """

    reward: Any = 0
    cost: Any = "l2"
    ties: str = "move"
    positive: Any = None
    timeout: float | None = 60

    # With metadata routing on, scikit-learn then splits the rewards along with the rows.
    __metadata_request__fit: ClassVar = {"reward": True}
    __metadata_request__score: ClassVar = {"reward": True}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            if name not in self.get_params():
                raise InputError(f"there is no parameter {quoted(name)}")
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: Any, y: Any, reward: Any = None) -> Self:
        """`result_` has the exact classifier and its certificate; `coef_` is a rounded copy."""
        cells, labels = _features(X), _labels(y)
        classes = _classes(labels)
        agents = Serm.from_arrays(
            cells,
            labels,
            self.reward if reward is None else reward,
            cost=self.cost,
            ties=self.ties,
            positive=self.positive,
        )
        result = solve(agents, min_errors=True, timeout=self.timeout)
        if isinstance(result.witness, dict):
            raise InputError("the best classifier needs nested roots; use the tie rule `move`")
        with suppress(Undecided), Budget(self.timeout):
            result = _with_wide_margin(agents, result)
        self.result_, self.classes_, self._fitted_reward = result, classes, reward
        self.errors_, self.lower_bound_ = result.facts["errors"], result.facts["lower_bound"]
        signs, _ = arrays.signs(arrays.entries(classes, "the labels"), self.positive)
        self.positive_ = classes[signs.argmax()]
        # scikit-learn reads a score above 0 as the second class, whichever one agents want.
        self.coef_ = signs[1] * np.array([[float(v) for v in result.witness.w]])
        self.intercept_ = signs[1] * np.array([float(result.witness.b)])
        self.n_features_in_, self._columns = agents.sample.d, list(getattr(X, "columns", ()))
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        if result.answer == "unknown":
            bounds = f"{self.errors_} errors, and at least {self.lower_bound_} are needed"
            warnings.warn(f"not proved optimal ({result.reason}): {bounds}", stacklevel=2)
        return self

    def _as_in_fit(self, X: Any) -> NDArray[Any]:
        if not hasattr(self, "result_"):
            raise UnfittedError("call fit first")
        if self._columns and list(getattr(X, "columns", self._columns)) != self._columns:
            raise InputError(f"the columns must be {quoted(self._columns)}, as in fit")
        cells = _features(X)
        if cells.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {cells.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input"
            )
        return cells

    def decision_function(self, X: Any) -> NDArray[Any]:
        """In doubles, for ranking: greater is nearer to `classes_[1]`. `predict` is exact."""
        return np.asarray(arrays.table(self._as_in_fit(X)).image @ self.coef_[0] + self.intercept_)

    def predict(self, X: Any) -> NDArray[Any]:
        """The labels of these features as they are, with nobody moving."""
        return self._predicted(self._as_in_fit(X), None, 0)

    def predict_strategic(self, X: Any, y: Any = None, reward: Any = None) -> NDArray[Any]:
        """The labels that agents at these true features get after their best responses.

        Adversarial rewards and the tie rule `worst` depend on the true labels `y`.
        """
        cells, reward = self._as_in_fit(X), self._reward_for_new_rows(reward)
        if y is None and (
            self.ties == "worst" or (isinstance(reward, str) and "adversarial" in reward)
        ):
            raise InputError("how these agents respond depends on their labels; pass y")
        return self._predicted(cells, y, reward)

    def score(self, X: Any, y: Any, reward: Any = None) -> float:
        """The accuracy after agents respond."""
        return StrategicAccuracy()(self, X, y, reward)

    def _reward_for_new_rows(self, reward: Any) -> Any:
        if reward is not None:
            return reward
        if np.ndim(self._fitted_reward):
            raise InputError(
                "fit was given a reward for each row, so these rows need theirs: pass reward=, "
                "and for cross-validation, sklearn.set_config(enable_metadata_routing=True)"
            )
        return self.reward if self._fitted_reward is None else self._fitted_reward

    def _predicted(self, cells: NDArray[Any], y: Any, reward: Any) -> NDArray[Any]:
        y = np.full(len(cells), self.positive_) if y is None else y
        agents = _agents(cells, y, self.classes_, self.positive_, reward, self.cost, self.ties)
        accepted = outcomes(agents.sample, agents.classifier(self.result_.witness)) > 0
        second = accepted if self.positive_ == self.classes_[1] else ~accepted
        return np.asarray(self.classes_[second.astype(int)])


@dataclass(frozen=True)
class StrategicAccuracy:
    """A scorer: the accuracy of any fitted linear classifier after agents respond to it.

    What is left out is taken from a `StrategicClassifier`, and for other classifiers from its
    defaults. In a pipeline, agents move in the features that the last step sees.

    >>> model = StrategicClassifier().fit([[0], [4]], ["no", "yes"])
    >>> StrategicAccuracy(reward=3)(model, [[0], [4]], ["no", "yes"])
    0.5
    """

    reward: Any = None
    cost: Any = None
    ties: str | None = None
    positive: Any = None

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="reward", alias=True)
        return request

    def __call__(self, estimator: Any, X: Any, y: Any, reward: Any = None) -> float:
        estimator, X = _last_step(estimator, X)
        reward = self.reward if reward is None else reward
        if isinstance(estimator, StrategicClassifier):
            usual, cells = estimator, estimator._as_in_fit(X)
            reward, positive = estimator._reward_for_new_rows(reward), estimator.positive_
            (w, b), accepts = estimator.result_.witness, estimator.positive_
        elif hasattr(estimator, "coef_") and len(getattr(estimator, "classes_", ())) == 2:
            usual, cells, positive = StrategicClassifier(), _features(X), None
            w, b = np.ravel(estimator.coef_), np.ravel(estimator.intercept_)[0]
            accepts = estimator.classes_[1]
        else:
            raise InputError(
                f"{quoted(estimator)} is not a fitted linear classifier of two classes"
            )
        if reward is None:
            raise InputError("this classifier has no reward of its own; give the scorer one")
        classes = list(estimator.classes_)
        _, spelled = arrays.signs(classes, positive if self.positive is None else self.positive)
        cost = usual.cost if self.cost is None else self.cost
        agents = _agents(cells, y, classes, spelled[1], reward, cost, self.ties or usual.ties)
        h = agents.classifier((w, b))
        if spelled[1] != accepts:
            h = Classifier(scaled(h.w, -1), -h.b)
        return float(np.mean(outcomes(agents.sample, h) == agents.sample.y))


def _last_step(estimator: Any, X: Any) -> tuple[Any, Any]:
    """The classifier inside any searches and pipelines, and the features that reach it."""
    if hasattr(estimator, "best_estimator_"):
        return _last_step(estimator.best_estimator_, X)
    if hasattr(estimator, "steps"):
        return _last_step(estimator[-1], estimator[:-1].transform(X) if len(estimator) > 1 else X)
    return estimator, X


def _agents(
    cells: NDArray[Any], y: Any, classes: Any, positive: Any, reward: Any, cost: Any, ties: str
) -> Serm:
    """New rows, whose labels must be the known classes."""
    labels = [*arrays.entries(classes, "the labels"), *arrays.entries(_labels(y), "the labels")]
    signs, _ = arrays.signs(labels, positive, lambda i: f"row {i - 1}")
    return Serm.from_arrays(cells, signs[2:], reward, cost=cost, ties=ties)


def _with_wide_margin(agents: Serm, result: Result) -> Result:
    wrong = result.facts["wrong"]
    right = agents.sample.take(np.delete(np.arange(len(agents.sample)), wrong).tolist())
    h = widened(right, agents.classifier(result.witness))
    # It can only right more agents, and only if the search was cut short.
    wrong = misclassified(agents.sample, h)
    answer = from_bounds(result.facts["lower_bound"], len(wrong))
    return replace(
        result,
        answer=answer,
        witness=agents.public(h),
        reason=result.reason if answer == "unknown" else "",
        facts=result.facts | {"errors": len(wrong), "wrong": wrong},
    )


# scikit-learn's checks look for their own phrases in the messages below.


def _features(X: Any) -> NDArray[Any]:
    shape: tuple[int, ...] = getattr(X, "shape", ())
    if len(shape) == 1:
        raise InputError("the features must form rows and columns. Reshape your data")
    if len(shape) == 2 and not shape[1]:
        raise InputError(f"found 0 feature(s) (shape={shape}) while a minimum of 1 is required.")
    cells = arrays.matrix(X)
    if cells.dtype.kind == "c":
        raise InputError("Complex data not supported")
    if cells.dtype.kind == "O":
        for (i, j), cell in np.ndenumerate(cells):
            if isinstance(cell, dict | list | set | tuple):
                raise CellTypeError(
                    f"row {i + 1}, column {j + 1}: each argument must be a string or a number, "
                    f"not {quoted(cell)}"
                )
    return cells


def _labels(y: Any) -> NDArray[Any]:
    if y is None:
        raise InputError("this classifier requires y to be passed, but the target y is None")
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        note = "A column-vector y was passed when a 1d array was expected; it was flattened"
        warnings.warn(note, DataConversionWarning, stacklevel=3)
        labels = labels.ravel()
    if labels.ndim != 1:
        raise InputError(f"the labels must form one column, not the shape {labels.shape}")
    return labels


def _classes(labels: NDArray[Any]) -> NDArray[Any]:
    """The two labels, sorted."""
    try:
        signs, _ = arrays.signs(arrays.entries(labels, "the labels"))
    except InputError as error:
        kind = "continuous" if labels.dtype.kind == "f" and (labels % 1 > 0).any() else "not binary"
        raise InputError(
            f"{error}. Only binary classification is supported. The target is {kind}"
        ) from None
    _, first = np.unique(signs, return_index=True)
    if len(first) < 2:
        raise InputError("the labels have only one class")
    return np.sort(labels[first])
