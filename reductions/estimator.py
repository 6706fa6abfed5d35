"""The exact least-error classifier, in the style of scikit-learn (which it does not need)."""

import warnings
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from exact.errors import InputError, quoted
from exact.model.outcome import outcomes
from reductions.core.solving import solve
from reductions.problems import Serm
from reductions.shapes import arrays


@dataclass(eq=False)
class StrategicClassifier:
    """A linear classifier with the fewest errors after agents respond to it.

    `reward` is a number or "adversarial:R"; `fit` and `predict_strategic` also take one for each
    row. If `timeout` seconds do not prove the fit optimal, it warns, and keeps the best so far.

    >>> model = StrategicClassifier(reward=1).fit([[0], [3]], ["no", "yes"])
    >>> model.errors_, model.predict([[3]]).tolist(), model.predict_strategic([[3]]).tolist()
    (0, ['yes'], ['yes'])
    """

    reward: Any = 0
    cost: Any = "l2"
    ties: str = "move"
    positive: Any = None
    timeout: float | None = 60

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            if name not in self.get_params():
                raise InputError(f"there is no parameter {quoted(name)}")
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags(
            "classifier",
            TargetTags(required=True),
            classifier_tags=ClassifierTags(multi_class=False),
        )

    def _agents(self, x: Any, y: Any, reward: Any, positive: Any = None) -> Serm:
        reward = self.reward if reward is None else reward
        return Serm.from_arrays(x, y, reward, cost=self.cost, ties=self.ties, positive=positive)

    def fit(self, x: Any, y: Any, reward: Any = None) -> Self:
        """`result_` has the exact classifier and its certificate; `coef_` is a rounded copy."""
        problem = self._agents(x, y, reward, self.positive)
        _, spelled = arrays.signs(np.asarray(y).tolist(), self.positive)
        if len(spelled) < 2:
            raise InputError("the labels have only one class")
        result = solve(problem, min_errors=True, timeout=self.timeout)
        if isinstance(result.witness, dict):
            raise InputError("the best classifier needs nested roots; use the tie rule `move`")
        self.result_, self.classes_ = result, np.array([spelled[-1], spelled[1]])
        self.errors_, self.lower_bound_ = result.facts["errors"], result.facts["lower_bound"]
        self.coef_ = np.array([[float(v) for v in result.witness.w]])
        self.intercept_ = np.array([float(result.witness.b)])
        self.n_features_in_, self._columns = problem.sample.d, list(getattr(x, "columns", ()))
        if result.answer == "unknown":
            bounds = f"{self.errors_} errors, and at least {self.lower_bound_} are needed"
            warnings.warn(f"not proved optimal ({result.reason}): {bounds}", stacklevel=2)
        return self

    def _check_features(self, x: Any) -> None:
        if not hasattr(self, "result_"):
            raise InputError("call fit first")
        if self._columns and list(getattr(x, "columns", self._columns)) != self._columns:
            raise InputError(f"the columns must be {quoted(self._columns)}, as in fit")

    def decision_function(self, x: Any) -> NDArray[Any]:
        """w·x + b in doubles, for ranking. `predict` is exact."""
        self._check_features(x)
        return np.asarray(arrays.table(arrays.matrix(x)).image @ self.coef_[0] + self.intercept_)

    def _outcomes(self, x: Any, y: Any, reward: Any) -> NDArray[Any]:
        self._check_features(x)
        labels = self.classes_[np.ones(len(x), dtype=int)] if y is None else y
        agents = self._agents(x, labels, reward, self.classes_[1].item())
        found = outcomes(agents.sample, agents.classifier(self.result_.witness))
        return np.asarray(self.classes_[(found > 0).astype(int)])

    def predict(self, x: Any) -> NDArray[Any]:
        """The labels of these features as they are, with nobody moving."""
        return self._outcomes(x, None, 0)

    def predict_strategic(self, x: Any, y: Any = None, reward: Any = None) -> NDArray[Any]:
        """The labels that agents at these true features get after their best responses.

        Adversarial rewards and the tie rule `worst` depend on the true labels `y`.
        """
        given = self.reward if reward is None else reward
        if y is None and (
            self.ties == "worst" or (isinstance(given, str) and "adversarial" in given)
        ):
            raise InputError("how these agents respond depends on their labels; pass y")
        return self._outcomes(x, y, reward)

    def score(self, x: Any, y: Any, reward: Any = None) -> float:
        """The accuracy after agents respond."""
        return float(np.mean(self.predict_strategic(x, y, reward) == np.asarray(y)))
