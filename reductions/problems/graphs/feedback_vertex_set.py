"""Feedback Vertex Set: do at most k nodes meet every directed cycle?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.problems.graphs.feedback_arc_set import require_no_cycle
from reductions.shapes.annotations import Bound, SimpleDigraph
from reductions.shapes.graphs import edges_of


@problem
class FeedbackVertexSet(Problem):
    graph: SimpleDigraph
    k: Bound

    def model(self, m: Builder) -> Form:
        gone = m.bools(self.graph)
        require_no_cycle(m, self.graph, {(u, v): gone[u] for u, v in edges_of(self.graph)})
        m.minimize(sum(gone.values()), bound=self.k)
        return gone
