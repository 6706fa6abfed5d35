"""Wrong reductions on numbers that come close to a proof, or to symbolic evidence."""

from contextlib import suppress
from fractions import Fraction

import pytest

from exact.budget import Undecided
from reductions import InputError, chain, problem, reduction, solve
from reductions.cases.space import space_of
from reductions.core.problem import Problem
from reductions.problems import Partition, SubsetSum
from reductions.prover import proofs
from reductions.prover.few_numbers import Reach, run_on_symbols
from reductions.prover.symbols import Context


def is_proved(rule):
    with suppress(Undecided):
        return bool(proofs.prove(rule))
    return False


def is_wrong_on(rule, source):
    try:
        return solve(rule(source)).answer != solve(source).answer
    except (TypeError, InputError):
        return True


def extends_by_what_it_reads(s):
    numbers = [2 * a for a in s.numbers]
    numbers.extend(2 * sum(numbers) + k for k in (1, 1))
    return SubsetSum(numbers, 9 * sum(s.numbers) + 2)


def loops_over_a_generator(s):
    extra = 0
    for x in (extra + k for k in (1, -1)):
        extra = extra + x
    return SubsetSum([2 * a for a in s.numbers], sum(s.numbers) + extra)


def loops_over_a_zip_that_grows(s):
    steps, extra = [0], 0
    for a, b in zip(steps, steps):
        extra = extra + a * b
        if len(steps) < 2:
            steps.append(1)
    return SubsetSum([2 * a for a in s.numbers], sum(s.numbers) + extra)


def spreads_no_numbers(s):
    return SubsetSum([2 * a for a in s.numbers], sum(s.numbers) + 0 * max(*s.numbers, 1))


def shifts_a_fraction(s):
    return SubsetSum([Fraction(a) << 1 for a in s.numbers], sum(s.numbers))


@pytest.mark.parametrize(
    ("build", "numbers"),
    [
        (extends_by_what_it_reads, [1, 1]),
        (loops_over_a_generator, [1, 1]),
        (loops_over_a_zip_that_grows, [1, 1]),
        (spreads_no_numbers, []),
        (shifts_a_fraction, [1]),
    ],
)
def test_the_interpreter_does_not_differ_from_python(build, numbers):
    rule = reduction(Partition, SubsetSum)(build)
    assert is_wrong_on(rule, Partition(numbers)) and not is_proved(rule)


def extends_by_a_generator(s):
    numbers = []
    numbers.extend(Fraction(2) * a for a in s.numbers)
    return SubsetSum(numbers, sum(s.numbers) + 0 * max(*s.numbers, 0, 1))


def test_the_right_uses_of_those_steps_are_proved():
    assert is_proved(reduction(Partition, SubsetSum)(extends_by_a_generator))


@problem
class SignedSum:
    numbers: list[int]
    target: int

    def model(self, m):
        x = m.bools(len(self.numbers))
        m.require(m.dot(self.numbers, x) == self.target)
        return x


@reduction(SignedSum, SubsetSum)
def drops_the_sign(s):
    return SubsetSum(s.numbers, s.target) if s.target >= 0 else SubsetSum([], 1)


def negated(s):
    return SignedSum([-a for a in s.numbers], -s.target)


def same(s):
    return SignedSum(s.numbers, s.target)


def test_a_step_that_is_proved_from_0_up_is_given_nothing_below():
    wrong, right = (
        chain(reduction(SubsetSum, SignedSum)(first), drops_the_sign) for first in (negated, same)
    )
    assert is_wrong_on(wrong, SubsetSum([1], 1)) and not is_proved(wrong)
    assert is_proved(right)


@problem
class Shifted(Problem):
    numbers: list[int]
    target: int

    def __init__(self, numbers, target):
        self.numbers, self.target = numbers, target + 1

    model = SignedSum.model


def test_a_constructor_of_ones_own_is_not_skipped():
    rule = reduction(SubsetSum, Shifted)(lambda s: Shifted(s.numbers, s.target))
    assert is_wrong_on(rule, SubsetSum([], 0)) and not is_proved(rule)


@problem
class Halved:
    numbers: list[int]
    total: int

    def model(self, m):
        x = m.bools(len(self.numbers))
        m.require(m.dot(self.numbers, x) == self.total / 2)
        return x


def test_a_whole_fraction_is_an_int_once_it_is_a_field():
    rule = reduction(Partition, Halved)(lambda s: Halved(s.numbers, Fraction(1) * sum(s.numbers)))
    assert is_wrong_on(rule, Partition([2**60 + 1] * 2)) and not is_proved(rule)
    assert reach_of(rule).length < 1


@problem
class Tupled:
    numbers: tuple[int, ...]
    target: int

    model = SignedSum.model


def test_a_tuple_is_no_list():
    rule = reduction(Tupled, SubsetSum)(lambda s: SubsetSum(s.numbers + [0], s.target))  # noqa: RUF005
    assert is_wrong_on(rule, Tupled((), 0)) and not is_proved(rule)


def test_no_path_is_lost_if_z3_settles_a_comparison_only_the_second_time(monkeypatch):
    context = Context()
    x, y = context.symbol("x", True), context.symbol("y", True)
    asked = []

    def follows(claim, **_):
        asked.append(claim)
        return claim == (x * x >= x) and asked.count(claim) > 1

    monkeypatch.setattr(context, "follows", follows)
    paths = list(context.explore(lambda: (context.branch(x * x >= x), context.branch(y > 0))))
    assert {(True, True), (True, False)} <= set(paths)


# A few numbers


def reach_of(rule):
    run_on_symbols(rule, space_of(rule.source), 2, reach := Reach())
    return reach


def forgets_to_return(s):
    if sum(s.numbers) < 10**30:
        return Partition(s.numbers)


def compares_by_identity(s):
    return Partition([a + 1 if (a > 10**30) is True else a for a in s.numbers])


@pytest.mark.parametrize("build", [forgets_to_return, compares_by_identity])
def test_no_path_is_passed_over(build):
    assert reach_of(reduction(Partition, Partition)(build)).length < 1


def test_an_instance_on_the_way_must_be_one():
    down = reduction(Partition, Partition)(lambda s: Partition([-1 - a for a in s.numbers]))
    reach = reach_of(reduction(Partition, Partition)(lambda s: down(down(s))))
    assert reach.length == 0 and reach.suspects


def test_a_further_validation_is_not_skipped():
    @problem
    class Small(Partition):
        def validate(self):
            if any(a > 10**30 for a in self.numbers):
                raise InputError("too large")

    assert reach_of(reduction(Partition, Small)(lambda s: Small(s.numbers))).length < 1
