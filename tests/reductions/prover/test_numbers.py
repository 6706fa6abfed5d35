"""Proofs for every count of numbers, and runs on symbols."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sympy import Eq, sqrt

from exact.budget import Undecided
from reductions import problem, reduction, verify
from reductions.builtin import all_reductions
from reductions.builtin import partition_to_serm as thm15
from reductions.cases.space import space_of
from reductions.papers.claim import Evidence
from reductions.problems import Knapsack, Partition, SubsetSum
from reductions.prover import any_count, proofs
from reductions.prover.few_numbers import Reach, run_on_symbols
from reductions.prover.rules import Derivation, Fact
from reductions.verifier.verdict import Verdict

HUGE = 7**400  # past every number that the search draws, even from the code's constants
COUNTER = [0]


def is_proved(rule):
    with suppress(Undecided):
        return bool(proofs.prove(rule))
    return False


@pytest.mark.parametrize(
    "name",
    [
        "partition-to-subset-sum",
        "subset-sum-to-partition",
        "subset-sum-to-knapsack",
        "partition-to-serm",
    ],
)
def test_built_in_reductions_on_numbers_are_proved(name):
    assert is_proved(all_reductions()[name])


def doubled(s):
    return SubsetSum([2 * a for a in s.numbers], sum(s.numbers))


def by_parity(s):
    total = sum(s.numbers)
    if total % 2:
        return SubsetSum([], 1)
    return SubsetSum(s.numbers, total // 2)


def with_a_stranger(s):
    numbers = [4 * a for a in s.numbers]
    numbers.append(1)
    return SubsetSum(numbers, 2 * sum(s.numbers))


def rounds_down(s):
    return SubsetSum(s.numbers, sum(s.numbers) // 2)


def only_short_lists(s):
    return doubled(s) if len(s.numbers) < HUGE else SubsetSum([], 1)


def only_small_entries(s):
    return SubsetSum([2 * a if a < HUGE else 0 for a in s.numbers], sum(s.numbers))


def through_a_float(s):
    return SubsetSum([4 * a / 2 for a in s.numbers], sum(s.numbers))


def reads_a_generator_twice(s):
    numbers = (a for a in s.numbers)
    return SubsetSum([2 * a for a in numbers], sum(numbers))


def changes_an_alias(s):
    numbers = alias = [2 * a for a in s.numbers]
    alias += [1]
    return SubsetSum(numbers, sum(s.numbers))


def depends_on_the_position(s):
    return SubsetSum([2 * s.numbers[i] if i else 0 for i in range(len(s.numbers))], sum(s.numbers))


def reads_changing_state(s):
    return SubsetSum([2 * a for a in s.numbers], sum(s.numbers) + COUNTER[0])


def fails_on_no_numbers(s):
    return SubsetSum([2 * a for a in s.numbers], sum(s.numbers) + 0 * max(s.numbers))


def may_be_negative(s):
    return SubsetSum([-2 * a for a in s.numbers], -sum(s.numbers))


@pytest.mark.parametrize("build", [doubled, by_parity, with_a_stranger])
def test_plain_functions_are_proved_as_they_are(build):
    assert is_proved(reduction(Partition, SubsetSum)(build))


@pytest.mark.parametrize(
    "build",
    [
        *(rounds_down, only_short_lists, only_small_entries, through_a_float, may_be_negative),
        *(reads_a_generator_twice, changes_an_alias, depends_on_the_position),
        *(reads_changing_state, fails_on_no_numbers),
    ],
)
def test_wrong_functions_are_not(build):
    assert not is_proved(reduction(Partition, SubsetSum)(build))


def test_a_doubled_root_loses_the_proof(monkeypatch):
    def stretch(d, norm):
        return 2 * sqrt(d) if d > 7 else sqrt(d)

    def unchanged(d, norm):
        return sqrt(d)

    for function, proved in ((unchanged, True), (stretch, False)):
        monkeypatch.setattr(thm15, "_stretch", function)
        assert is_proved(thm15.theorem(1, "l2")) == proved


def test_one_lemma_and_no_lemmas_prove_nothing():
    rule = thm15.theorem(1, "l2")
    rule.soundness(lambda step: step.have("ε is positive.", 1 / (8 * step.count) > 0))
    with pytest.raises(Undecided, match="without a conclusion"):
        any_count.prove(rule)
    rule.soundness(lambda step: step.conclude("So it is.", [1], Fact(False)))
    with pytest.raises(Undecided, match="not established"):
        any_count.prove(rule)
    run = Evidence(Verdict("empty"), False, 0)
    assert not run.lemmas("nothing", [], []) and not run.verdict.evidence


def test_every_lemma_of_theorem_15_is_needed(monkeypatch):
    have = Derivation.have
    stated = []
    monkeypatch.setattr(
        Derivation, "have", lambda self, text, *rest: stated.append(text) or have(self, text, *rest)
    )
    assert is_proved(thm15.theorem(1, "l2")) and len(stated) >= 9
    for dropped in stated:

        def without(self, text, formula, *using, dropped=dropped):
            idle = self.solution[0] <= self.solution[0] + abs(self.solution[0])
            return have(self, text, idle if text == dropped else formula, *using)

        monkeypatch.setattr(Derivation, "have", without)
        assert not is_proved(thm15.theorem(1, "l2")), dropped


def test_what_holds_for_each_entry_says_nothing_of_an_empty_list():
    def argue(step):
        (c,) = step.source.values()
        positive = step.have("", step.count + c >= 1)
        assert step.attempt(step.count >= 1, positive) is None
        with pytest.raises(BaseException, match="may be 0"):
            step.define("x", 1 / c)
        step.conclude("", step.solution, *step.hypotheses, step.have("", Eq(c, c)))

    rule = reduction(Partition, SubsetSum)(doubled)
    rule.completeness(argue)
    assert is_proved(rule)


def sorts(s):
    return SubsetSum([2 * a for a in sorted(s.numbers)], sum(s.numbers))


def test_a_function_beyond_the_rules_is_run_on_symbols():
    (verdict,) = verify(reduction(Partition, SubsetSum)(sorts))
    assert verdict.details[0] == {
        "level": "symbolic",
        "text": "every instance with at most 4 numbers, of any magnitude",
    }


@problem
class Penalised:
    gains: list[int]
    weights: list[int]
    exactly: int
    goal: int

    def is_solution(self, x):
        miss = sum(w * bit for w, bit in zip(self.weights, x)) - self.exactly
        return sum(g * bit for g, bit in zip(self.gains, x)) - HUGE * max(miss, 0) >= self.goal

    def candidates(self):
        return product((0, 1), repeat=len(self.gains))


def test_a_constant_that_is_too_small_is_found_however_large():
    rule = reduction(Knapsack, Penalised)(
        lambda s: Penalised(s.values, s.weights, s.capacity, s.goal)
    )
    (verdict,) = verify(rule)
    assert verdict.failure == "no-to-yes" and max(verdict.counterexample["values"]) > HUGE


def swallowed(a):
    try:
        return int(float(a))
    except BaseException:
        return a


@pytest.mark.parametrize(
    "step",
    [
        swallowed,
        lambda a: a if not isinstance(a, int) or a < HUGE else 0,
        lambda a: a if type(a) is not int or a < HUGE else 0,
        lambda a: np.array([a])[0],
        lambda a: {a: a}[a],
        lambda a: len(range(a)),
        lambda a: int(str(a)),
        lambda a: 2 * a / 2,
    ],
)
def test_a_step_that_needs_a_real_number_ends_the_run(step):
    rule = reduction(Partition, Partition)(lambda s: Partition([step(a) for a in s.numbers]))
    run_on_symbols(rule, space_of(Partition), 2, reach := Reach())
    assert (reach.length <= 0 and "real number" in reach.stopped) or "float" in reach.stopped


def test_fractions_and_division_with_remainder_stay_exact():
    def build(s):
        return Partition([a * Fraction(6, 2) // 3 + divmod(a, 5)[1] - a % 5 for a in s.numbers])

    run_on_symbols(reduction(Partition, Partition)(build), space_of(Partition), 3, reach := Reach())
    assert (reach.length, reach.stopped) == (3, "")
