"""Programs that strain floating point. A NO misses a planted point by 1, in one row."""

from fractions import Fraction
from random import Random

from exact import limits
from reductions.families.drawn import Drawn
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.problems.numbers.knapsack import Knapsack
from reductions.problems.numbers.mixed_program import MixedProgram
from reductions.shapes.programs import Aim, Coefficients, Domain, NamedRow

Row = tuple[dict[int, int], int | None, int | None]


def _hidden_point(rng: Random, size: int, bits: int) -> set[int]:
    limits.at_most(limits.CELLS, size * size * bits, "the size squared times the bits")
    return set(rng.sample(range(size), (size + 1) // 2))


def market_split(rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    """A dense equation for every five variables."""
    hidden, rows = _hidden_point(rng, size, bits), list[Row]()
    for i in range(1 + size // 5):
        a = {j: rng.randrange(1, 2**bits) for j in range(size)}
        side = sum(a[j] for j in hidden) + (0 if yes or i else 1)
        rows.append((a, side, side))
    return Drawn(IntegerProgram(size, rows), hidden if yes else None)


def scaled_rows(rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    """Short rows with both signs and numbers of any length, all tight at the planted point."""
    hidden, rows = _hidden_point(rng, size, bits), list[Row]()
    for i in range(size):
        columns = rng.sample(range(size), min(size, rng.randint(2, 5)))
        a = {j: rng.choice([1, -1]) * rng.randrange(1, 2 ** rng.randint(1, bits)) for j in columns}
        side = sum(x for j, x in a.items() if j in hidden)
        if not yes and i == 0:
            rows.append((a, side + 1, side + 1))
        else:
            rows.append(rng.choice([(a, side, None), (a, None, side), (a, side, side)]))
    rng.shuffle(rows)
    return Drawn(IntegerProgram(size, rows), hidden if yes else None)


def knapsack_optimum(rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    """No bound is given, so the optimum is asked. The values are close to the weights.

    For YES the planted items just fit, and for NO they are too heavy by 1.
    """
    hidden = _hidden_point(rng, size, bits)
    weights = [rng.randrange(1, 2**bits) for _ in range(size)]
    capacity = sum(weights[j] for j in hidden) - (0 if yes else 1)
    return Drawn(Knapsack(weights, [w + rng.randint(0, 3) for w in weights], capacity, None))


def mixed_program(rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    """Integers with several values, reals, decimals and an objective. Rows are tight as above."""
    limits.at_most(limits.CELLS, size * size * bits, "the size squared times the bits")
    hidden = {f"v{j}": rng.randint(-3, 3) for j in range(size)}
    variables = {
        name: Domain("real" if j % 3 == 2 else "integer", x - rng.randint(0, 3), x + 2)
        for j, (name, x) in enumerate(hidden.items())
    }

    def terms(count: int) -> Coefficients:
        tops = {v: 2 ** rng.randint(1, bits) for v in rng.sample(list(hidden), min(size, count))}
        return {v: Fraction(rng.randint(-top, top), rng.choice([1, 4])) for v, top in tops.items()}

    rows = []
    for i in range(size):
        a = terms(rng.randint(2, 4))
        side = sum(x * hidden[v] for v, x in a.items())
        if not yes and i == 0:
            rows.append(NamedRow(a, side + 1, side + 1))
        else:
            rows.append(NamedRow(a, *rng.choice([(side, None), (None, side), (side, side)])))
    aim = Aim("min" if rng.random() < 0.5 else "max", terms(size), 0)
    return Drawn(MixedProgram(variables, rows, aim, None))
