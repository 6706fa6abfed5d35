import random
import tracemalloc

import pytest
from helpers import decided

from exact.budget import Budget, Undecided
from exact.check import halves as rule
from exact.engines import halves
from exact.engines.differencing import by_differencing
from exact.engines.lattice import by_lattice
from exact.engines.subset_sum import by_bitset
from exact.errors import Rejected
from reductions.problems import Partition, SubsetSum

NUMBERS = {
    "tiny": lambda rng: rng.randint(1, 8),
    "short": lambda rng: rng.randint(1, 2**12),
    "long": lambda rng: rng.randint(1, 2**70),
    "clustered": lambda rng: 2**90 + rng.randint(0, 9),
    "of all sizes": lambda rng: rng.randint(1, 2 ** rng.randint(1, 80)),
    # These agree modulo what the engine or the checker reduces by, and so make false matches.
    "alike to the engine": lambda rng: rng.randint(1, 9) * halves._MODULUS + rng.randint(-1, 1),
    "alike to the checker": lambda rng: rng.randint(1, 9) * rule._MODULUS + rng.randint(-1, 1),
}


def small_cases(kind, count):
    """Numbers, a target, and whether some subset has that sum."""
    rng = random.Random(kind)
    for _ in range(count):
        numbers = [NUMBERS[kind](rng) for _ in range(rng.randint(1, 11))]
        sums = {0}
        for a in numbers:
            sums |= {s + a for s in sums}
        near = rng.choice(sorted(sums)) + rng.choice([0, 0, 1, -1, numbers[0]])
        target = rng.choice([near, near, sum(numbers) // 2])
        yield numbers, target, target in sums


def reaches(numbers, chosen, target):
    return len(set(chosen)) == len(chosen) and sum(numbers[i] for i in chosen) == target


def accepted(numbers, target, *stretch):
    try:
        rule.check_halves(numbers, target, *stretch)
    except Rejected:
        return False
    return True


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize("window", [3, 16, 2**17])
def test_meeting_in_the_middle_and_its_rule_agree_with_brute_force(kind, window):
    for numbers, target, possible in small_cases(kind, 30):
        chosen = halves.by_halves(numbers, target, window)
        assert reaches(numbers, chosen, target) if possible else chosen is None
        assert accepted(numbers, target, window) != possible


@pytest.mark.parametrize("kind", ["tiny", "short"])
def test_the_bitset_agrees_with_brute_force(kind):
    for numbers, target, possible in small_cases(kind, 60):
        if target >= 0:
            chosen = by_bitset(numbers, target)
            assert reaches(numbers, chosen, target) if possible else chosen is None


@pytest.mark.parametrize("kind", NUMBERS)
def test_a_guess_is_never_wrong(kind):
    found = 0
    for numbers, target, _ in small_cases(kind, 30):
        for chosen in (by_lattice(numbers, target, 5), by_differencing(numbers, target, 10**4)):
            assert chosen is None or reaches(numbers, chosen, target)
            found += chosen is not None
    assert found


def planted(count, bits, share=0.5):
    rng = random.Random(count)
    numbers = [rng.getrandbits(bits) for _ in range(count)]
    return numbers, sum(a for a in numbers if rng.random() < share)


@pytest.mark.parametrize(
    ("count", "bits", "share", "route"),
    [
        (2000, 56, 0.1, "differencing"),
        (2000, 56, 0.8, "differencing"),
        (400, 75, 0.5, "differencing"),
        (100, 55, 0.5, "differencing"),
        (150, 50, 0.3, "differencing"),
        (40, 44, 0.5, "meet in the middle"),
        (60, 150, 0.5, "lattice"),
        (70, 5000, 0.2, "lattice"),
    ],
)
def test_each_density_has_its_route(count, bits, share, route):
    result = decided(SubsetSum(*planted(count, bits, share)))
    assert (result.answer, result.route) == ("yes", route)


def test_many_equal_numbers_do_not_flood_the_lists():
    numbers = [3**40] * 60 + [5**27] * 60
    assert decided(Partition(numbers)).answer == "yes"
    numbers = numbers[40:80]
    assert reaches(numbers, halves.by_halves(numbers, 9 * 3**40 + 5**27), 9 * 3**40 + 5**27)


def test_the_rule_finds_the_one_solution_among_many_stretches():
    numbers, target = planted(38, 70)
    assert not accepted(numbers, target) and accepted(numbers, target + 1)


@pytest.mark.parametrize("search", [halves.by_halves, rule.check_halves])
def test_eight_more_numbers_take_sixteen_times_the_work_and_little_more_memory(search):
    work, memory = [], []
    for count in (36, 44):
        numbers, target = planted(count, 70)
        budget = Budget(work=1e9)
        tracemalloc.start()
        with budget:
            assert search(numbers, target + 1) is None
        memory.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        work.append(1e9 - budget.work)
    assert work[1] < 20 * work[0] and memory[1] < 3 * memory[0]
    with pytest.raises(Undecided), Budget(work=work[0]):
        search(numbers, target + 1)
