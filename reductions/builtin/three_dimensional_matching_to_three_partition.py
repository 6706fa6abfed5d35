"""3-Dimensional Matching → 3-Partition, after Garey and Johnson (1975, 1979).

They go by way of 4-Partition. Here each of their groups of four is cut in two at once. The numbers
stay polynomial, so 3-Partition is hard in the strong sense.
"""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.numbers.three_partition import ThreePartition
from reductions.problems.sets.three_dimensional_matching import ThreeDimensionalMatching

# The places of a point's six numbers: a copy of each coordinate, two links and a closer.
X, Y, Z, OUT, IN, CLOSER = range(6)


def _firsts(source: ThreeDimensionalMatching) -> list[dict[int, int]]:
    """For each axis and value, the first point that has it. That copy is the real one."""
    backwards = list(enumerate(source.points))[::-1]
    return [{point[axis]: t for t, point in backwards} for axis in range(3)]


@built_in(
    ThreeDimensionalMatching,
    ThreePartition,
    lambda n, m: {"n": 6 * m + 6, "bits": n / 3 + m / 8 + 48},
)
def three_dimensional_matching_to_three_partition(
    source: ThreeDimensionalMatching,
) -> ThreePartition:
    """Numbers have five signed digits, which must each add up to 0 in a triple. The first lets a
    link go only with copies of x and y, or with a copy of z and a closer. The next three match the
    values. The last makes a point's three copies all real, or all spare."""
    first = _firsts(source)
    if any(len(values) < source.n for values in first):
        return ThreePartition([1, 1, 1, 1, 1, 3])
    rows: list[list[int]] = []
    for t, (x, y, z) in enumerate(source.points):
        rows += [
            [1, x, 0, 0, int(first[X][x] == t)],
            [9, 0, y, 0, int(first[Y][y] == t)],
            [3, 0, 0, z, -2 * (first[Z][z] == t)],
            [-10, -x, -y, 0, 0],
            [-10, -x, -y, 0, -2],
            [7, x, y, -z, 2],
        ]
    base = 3 * source.n + 31  # more than any three digits add up to
    return ThreePartition([base**5 + sum(d * base**i for i, d in enumerate(row)) for row in rows])


@three_dimensional_matching_to_three_partition.forward
def _(source: ThreeDimensionalMatching, chosen: Solution) -> Solution:
    """A chosen point trades its copies for the real ones."""
    owner = [list(range(len(source.points))) for _ in range(3)]
    for axis, first in enumerate(_firsts(source)):
        for t in chosen:
            real = first[source.points[t][axis]]
            owner[axis][real], owner[axis][t] = t, real
    triples = []
    for t in range(len(source.points)):
        x, y, z = (6 * owner[axis][t] + axis for axis in range(3))
        link, other = (IN, OUT) if t in chosen else (OUT, IN)
        triples += [(x, y, 6 * t + link), (z, 6 * t + other, 6 * t + CLOSER)]
    return {tuple(sorted(triple)) for triple in triples}


@three_dimensional_matching_to_three_partition.backward
def _(source: ThreeDimensionalMatching, triples: Solution) -> Solution:
    """The points whose closers are with a real copy."""
    real = {6 * t + Z for t in _firsts(source)[Z].values()}
    with_real = (i for triple in triples if real.intersection(triple) for i in triple)
    return {i // 6 for i in with_real if i % 6 == CLOSER}
