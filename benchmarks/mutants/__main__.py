"""Give each mutant to the verifier, and then to Hypothesis with the same oracle.

Hypothesis gets the processor time that the verifier's whole search takes on the unchanged
construction. The survivors of either are printed, to be looked at.
"""

import time
from collections import Counter
from contextlib import suppress

import click
import hypothesis

from benchmarks.mutants.mutating import Mutant, mutants
from benchmarks.mutants.plain_strategies import strategy
from exact.budget import Budget
from reductions.builtin import all_reductions
from reductions.verifier import search
from reductions.verifier.effort import USUAL
from reductions.verifier.trial import examine
from reductions.workers.pool import Pool
from reductions.workers.worker import Stopped


class _Stop(BaseException):
    pass


def ours(mutant: Mutant, seed: int) -> tuple[bool, float]:
    search.shrink = lambda _, found: found.trial  # neither side shrinks
    start = time.process_time()
    found = search.Search(mutant.reduction(), USUAL, seed).run([])
    return found is not None, time.process_time() - start


def theirs(mutant: Mutant, seed: int, seconds: float) -> bool:
    rule, deadline, failures = mutant.reduction(), time.process_time() + seconds, []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=10**9,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy(rule.source))
    def test(source):
        with Budget(work=USUAL.case_work):
            failures.extend(filter(None, [examine(rule, source).failure]))
        if failures or time.process_time() > deadline:
            raise _Stop

    with suppress(_Stop):
        test()
    return bool(failures)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--seed", default=0)
@click.option("--jobs", type=int)
def main(names: tuple[str, ...], seed: int, jobs: int | None) -> None:
    tally = Counter()
    with Pool(lambda call: call[0](*call[1:]), jobs) as pool:
        for name in names or all_reductions():
            original, *changed = list(mutants(name)) or [None]
            if not changed or strategy(all_reductions()[name].source) is None:
                continue
            ((_, (refuted, seconds)),) = pool.map([(ours, original, seed)])
            assert not refuted, name
            a = dict(pool.map([(ours, each, seed) for each in changed]))
            b = dict(pool.map([(theirs, each, seed, seconds) for each in changed]))
            for i, mutant in enumerate(changed):
                if isinstance(a[i], Stopped) or isinstance(b[i], Stopped):
                    outcome = "never returns"
                else:
                    outcome = [["neither", "only Hypothesis"], ["only we", "both"]][a[i][0]][b[i]]
                tally[outcome] += 1
                if outcome != "both":
                    click.echo(f"{outcome:16} {name}  {mutant.change}")
    click.echo(f"\n{tally.total()} mutants; refuted by: {dict(tally)}")


main()
