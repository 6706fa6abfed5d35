"""Problems that are not stated by a model, and bring a solver and proof rules of their own."""

from typing import Any

from exact.check.base import require
from exact.errors import Rejected
from exact.model.solutions import Solution
from exact.numbers.notation import integer
from exact.proofs.decision import Decision
from reductions.core.problem import Problem
from reductions.shapes.shape import Fields


class Specialised(Problem):
    def decide(self, prove: bool = True) -> Decision[Any, Any]:
        """`solve` also passes `min_errors` and `route`, where a subclass takes them."""
        raise NotImplementedError

    def copy(self) -> Any:
        return type(self).from_json(self.to_json())

    def equivalents(self, solution: Solution) -> list[Solution]:
        """Other solutions that follow from this one, for trying a backward map."""
        return []

    def asks_optimum(self) -> bool:
        return False

    def allowed_errors(self) -> int:
        return 0

    def check_errors(self, certificate: Fields) -> int:
        """Check the lower bound on errors, and return the witness's errors."""
        raise Rejected(f"{self.name} has no errors to count")

    def check_refutation(self, proof: object) -> None:
        raise NotImplementedError

    def check(self, certificate: Fields) -> Fields:
        """Raise Rejected, or return what the certificate proves beside its answer."""
        answer = certificate["answer"]
        if "errors" in certificate:
            errors, bound = self.check_errors(certificate), integer(certificate["lower_bound"])
            require(errors == certificate["errors"], "the number of errors is misstated")
            allowed = self.allowed_errors()
            follows = {"yes": errors <= allowed, "no": bound > allowed, "unknown": bound < errors}
            require(follows[answer], "the answer does not follow from the bounds")
            return {"errors": errors, "lower_bound": bound}
        if answer == "yes":
            solution = self.solution_from_json(certificate["witness"])
            require(self.is_solution(solution), "the witness is not a solution")
            return {}
        require(answer == "no", "the answer is neither yes nor no")
        self.check_refutation(certificate["proof"])
        return {}
