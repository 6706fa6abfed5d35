"""The geometry of pictures, measured with plain arithmetic."""

import cmath
import math
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import pytest

from reductions.builtin import all_reductions
from reductions.drawing.diagram import Diagram, Edge, Node
from reductions.drawing.placing import place
from reductions.report.pictures import reduction_graph


def diagram_of(graph, rim=(), **more):
    nodes = [Node(str(v), "port" if v in rim else "plain") for v in range(len(graph))]
    return Diagram(nodes=nodes, edges=[Edge(*e) for e in graph.edges], rim=list(rim), **more)


def crossings(placed):
    def splits(a, b, c, d):
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < 0

    twos = combinations([s.route for s in placed.strokes], 2)
    return sum(splits(*r, *s) and splits(*s, *r) for r, s in twos)


def assert_clear(placed):
    for a, b in combinations(placed.spots, 2):
        assert abs(a.centre - b.centre) > a.half.real + b.half.real
    for edge, (a, b), *_ in placed.strokes:
        for v, spot in enumerate(placed.spots):
            t = min(max(((spot.centre - a) / (b - a)).real, 0), 1)
            assert v in (edge.u, edge.v) or abs(a + t * (b - a) - spot.centre) > spot.half.real


def random_plane(rng, n, rim):
    """Edges are kept while the graph stays planar inside a wheel on the rim."""
    graph, wheel = nx.empty_graph(n), nx.Graph((v, "hub") for v in rim)
    nx.add_cycle(wheel, rim)
    for _ in range(rng.randrange(4 * n)):
        graph.add_edge(*(edge := rng.sample(range(n), 2)))
        if not nx.is_planar(nx.compose(graph, wheel)):
            graph.remove_edge(*edge)
    return graph


@pytest.mark.parametrize("seed", range(40))
def test_a_planar_gadget_has_no_crossing_and_its_ports_outside_in_order(seed):
    rng = Random(seed)
    n = rng.randint(2, 18)
    rim = rng.sample(range(n), min(n, seed % 6))
    placed = place(diagram_of(random_plane(rng, n, rim), rim))
    assert crossings(placed) == 0
    assert_clear(placed)
    ports = [placed.spots[v].centre for v in rim]
    assert all(abs(s.centre) <= abs(z) + 1e-9 for s in placed.spots for z in ports)
    if len(ports) > 1:
        turns = (cmath.phase(a / b) % math.tau for a, b in pairwise([*ports, ports[0]]))
        assert sum(turns) == pytest.approx(math.tau)


def test_deeply_nested_triangles_have_no_crossing():
    nested = nx.convert_node_labels_to_integers(nx.grid_2d_graph(40, 3, periodic=(False, True)))
    placed = place(diagram_of(nested, [0, 1, 2]))
    assert crossings(placed) == 0
    assert_clear(placed)
    a, b, c = (spot.centre for spot in placed.spots[:3])
    for spot in placed.spots[3:]:  # to the right of each side: the ports are outside, clockwise
        assert all(((spot.centre - p) / (q - p)).imag < 0 for p, q in pairwise([a, b, c, a]))


def test_ports_in_an_impossible_order_cost_no_crossing():
    assert crossings(place(diagram_of(nx.cycle_graph(4), [0, 2, 1, 3]))) == 0


@pytest.mark.parametrize("n, m", [(1, 0), (5, 0), (6, 15), (12, 30), (16, 100), (60, 150)])
def test_no_edge_meets_another_node(n, m):
    for rim in ([], [0, 1, 2][:n]):
        assert_clear(place(diagram_of(nx.gnm_random_graph(n, m, seed=n), rim)))


def test_arrows_go_round_the_boxes_in_the_catalogue_and_in_a_larger_one():
    larger = diagram_of(nx.gnm_random_graph(40, 60, 0, True), arrangement="layers", directed=True)
    for node in larger.nodes:
        node.kind, node.label = "box", f"problem-{node.label}"
    for diagram in (reduction_graph(), larger):
        placed, arrows = place(diagram), set()
        for edge, route, (back, _), _ in placed.strokes:
            arrows |= {(edge.u, edge.v), *[(edge.v, edge.u)] * back}
            points = [a + (b - a) * t for a, b in pairwise(route) for t in (0, 0.5)]
            for v, (_, centre, half, _) in enumerate(placed.spots):
                inside = (
                    abs((z - centre).real) < half.real and abs((z - centre).imag) < half.imag
                    for z in points
                )
                assert v in (edge.u, edge.v) or not any(inside)
            assert abs((route[-1] - placed.spots[edge.v].centre).imag) < 0.5
        assert arrows == {(edge.u, edge.v) for edge in diagram.edges}


def test_the_catalogue_shows_whole_names_and_hangs_from_sat():
    diagram = reduction_graph()
    spots = place(diagram).spots
    names = {end.name for step in all_reductions().values() for end in (step.source, step.target)}
    assert sorted("".join(spot.lines) for spot in spots) == sorted(names)
    for a, b in combinations(spots, 2):
        apart, touching = a.centre - b.centre, a.half + b.half
        assert abs(apart.real) > touching.real or abs(apart.imag) > touching.imag
    arrows = [(edge.u, edge.v) for edge in diagram.edges]
    down = [(u, v) for u, v in arrows if spots[u].centre.imag > spots[v].centre.imag]
    assert spots[0].lines == ["sat"]
    assert nx.descendants(nx.DiGraph(down), 0) == nx.descendants(nx.DiGraph(arrows), 0)
