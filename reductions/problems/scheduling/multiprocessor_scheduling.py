"""Multiprocessor Scheduling: can the machines finish all the jobs by the deadline?

Garey and Johnson (1979).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Natural, Naturals


@problem
class MultiprocessorScheduling(Problem):
    """A solution gives each job's machine, from 0. No more machines than jobs are used."""

    times: Naturals
    machines: Natural
    deadline: Bound

    def model(self, m: Builder) -> Form:
        used = min(self.machines, len(self.times))
        machine = list(m.ints(len(self.times), 0, used - 1).values())
        loads = (m.dot(self.times, [each == j for each in machine]) for j in range(used))
        m.minimize(m.max(loads, default=0), bound=self.deadline)
        return machine
