"""Job Sequencing: can one machine order the jobs so that the late ones cost at most k?

Karp (1972).
"""

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Naturals


@problem
class JobSequencing(Problem):
    """A solution is the set of the jobs that are on time. They run by their deadlines."""

    times: Naturals
    deadlines: Naturals
    penalties: Naturals
    k: Bound

    def validate(self) -> None:
        super().validate()
        if not len(self.times) == len(self.deadlines) == len(self.penalties):
            raise InputError("each job needs a time, a deadline and a penalty")

    def model(self, m: Builder) -> Form:
        on_time = m.bools(len(self.times))
        for deadline in dict.fromkeys(self.deadlines):
            due = [i for i, own in enumerate(self.deadlines) if own <= deadline]
            m.require(sum(self.times[i] * on_time[i] for i in due) <= deadline)
        m.minimize(sum(self.penalties) - m.dot(self.penalties, on_time), bound=self.k)
        return on_time
