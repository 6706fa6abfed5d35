"""Chains from SAT that show a problem NP-hard, provided that each of their steps holds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import TypeAlias

from exact.errors import InputError
from reductions.builtin import all_reductions
from reductions.cases.random_cases import random_case
from reductions.cases.reach import beyond_cases
from reductions.cases.space import space_of
from reductions.chains.following import lacks_bound
from reductions.chains.growth import length_measures, polynomial_measures
from reductions.core.blame import Defining
from reductions.core.chain import Chain
from reductions.core.problem import Problem, is_built_in
from reductions.core.reduction import AnyReduction
from reductions.gadgets.local import LocalReduction
from reductions.problems.logic.sat import Sat
from reductions.prover.proofs import can_be_tried
from reductions.workers import board
from reductions.workers.board import Overran

_START, _END = "start", "end"
_Node: TypeAlias = AnyReduction | str
_UNPROVED = 1000  # the length that a step without a proof counts for
_CALL_SECONDS = 10
_SAMPLE_SIZES = [2, 3, 4] * 10


class _Unusable(Exception):  # noqa: N818 (a finding, not an error)
    """A step shows no hardness after the one before it. The message says why."""


def _takes_everything(step: AnyReduction) -> bool:
    if isinstance(step, Chain):  # `_needs_proof` speaks of the steps after its first
        return _takes_everything(step.steps[0])
    if isinstance(step, LocalReduction):
        return step._precondition is None and not step.construction.restrictions()
    return step.precondition is None


def _follows(before: _Node, step: AnyReduction) -> bool:
    """Whether it is plain that the step takes all that comes to it."""
    if _takes_everything(step):
        return True
    return not isinstance(before, str) and before.leads_into(_first(step))


def _needs_proof(step: AnyReduction) -> bool:
    """Small cases may all meet a precondition inside a chain, though large ones do not."""
    return isinstance(step, Chain) and not all(_follows(*pair) for pair in pairwise(step.steps))


def _samples(step: AnyReduction) -> Iterator[Problem]:
    kind: type = step.source
    space, rng = space_of(kind), Random(0)
    draw = step.cases or getattr(kind, "random_case", None)
    for size in _SAMPLE_SIZES:
        source = None
        if draw is not None:
            with Defining(kind, "the generator of cases for"):
                source = draw(rng, size)
        elif space is not None:
            source = space.instance(random_case(space, rng, size))
        if source is not None:
            yield source


def _must_be_tested_on_outputs(before: AnyReduction, step: AnyReduction, made: Problem) -> None:
    """A `list[int]` may hold negative numbers, say, but a step from it is tested on none."""
    kind: type = step.source
    if is_built_in(kind) or step.cases is not None or (space := space_of(kind)) is None:
        return
    outputs = [made]
    for source in _samples(before):
        with suppress(_Unusable):  # the step's own verdict covers its crashes
            outputs.append(_output(before, source))
    for output in outputs:
        if feature := beyond_cases(space, output):
            raise _Unusable(
                f"{before.name} makes instances with {feature}, and {step.name} is tested on "
                "none like them; pass it cases=, a function of (rng, size) that makes some"
            )


def _output(step: AnyReduction, instance: Problem) -> Problem:
    board.begin("the construction", _CALL_SECONDS)
    try:
        if step.precondition is not None and not step.precondition(instance.copy()):
            raise InputError("the precondition excludes it")
        made: Problem = step(instance.copy())
    except (Exception, SystemExit, Overran) as error:
        why = f"{step.name} gave no output for an instance from the chain: {error!r}"
        raise _Unusable(why) from None
    finally:
        board.begin("")
    return made


def _advance(
    before: _Node, step: AnyReduction, instance: Problem, measures: set[str]
) -> tuple[Problem, set[str]]:
    """The step's output, and those of its measures that are polynomial in the formula's size.

    Only an instance tells which measures a problem has, and whether its bound is left out.
    """
    if not _follows(before, step):
        raise _Unusable(
            f"{step.name} takes only some instances of {step.source.name}, "
            "and no chain is shown to make only those"
        )
    if not isinstance(before, str):
        _must_be_tested_on_outputs(before, step, instance)
    if not (measures := polynomial_measures(step, measures)):
        raise _Unusable(f"{step.name} has no size bound that is polynomial along the chain")
    instance = _output(step, instance)
    if not length_measures(instance):
        raise _Unusable(f"{step.target.name} has no measure of its size")
    if missing := ", ".join(sorted(length_measures(instance) - measures)):
        raise _Unusable(f"{step.name} has no bound on {missing} that is polynomial along the chain")
    if lacks_bound(instance):
        raise _Unusable(f"{step.name} leaves out the bound of {step.target.name}")
    return instance, measures


def _first(step: AnyReduction) -> AnyReduction:
    return step.steps[0] if isinstance(step, Chain) else step


class ChainsFromSat:
    """Those over `steps` that end in one of the `last`.

    Verifying a step is slow, so each is first taken to hold, and to be proved if a proof can be
    tried. The caller verifies the best chain, corrects that, and asks again.
    """

    def __init__(self, steps: Iterable[AnyReduction], last: Sequence[AnyReduction]) -> None:
        import networkx as nx

        known = list(dict.fromkeys([*steps, *last]))
        self._unproved = {step for step in known if not can_be_tried(step)}
        self._graph: nx.DiGraph[_Node] = nx.DiGraph()  # from each step to those that may follow
        self._graph.add_nodes_from([_START, _END])
        self._graph.add_edges_from((_START, step) for step in known if step.source is Sat)
        self._graph.add_edges_from(
            (a, b) for a in known for b in known if a.target is b.source and a not in last
        )
        self._graph.add_edges_from((step, _END) for step in last)
        self.obstacle: str | None = None  # to the first chain that was given up

    def best(self) -> list[AnyReduction] | None:
        """With the fewest steps that are not proved, and then the fewest steps."""
        import networkx as nx

        def length(_: _Node, step: _Node, __: object) -> int:
            return _UNPROVED if step in self._unproved else 1

        while nx.has_path(self._graph, _START, _END):
            path = nx.dijkstra_path(self._graph, _START, _END, length)[:-1]
            instance: Problem = Sat(1, [[1]])
            measures = set(instance.sizes())
            for before, step in pairwise(path):
                try:
                    instance, measures = _advance(before, step, instance, measures)
                except _Unusable as unusable:
                    self.obstacle = self.obstacle or str(unusable)
                    self._graph.remove_edge(before, step)
                    break
            else:
                return list(path[1:])
        return None

    def has_no_proof(self, step: AnyReduction) -> None:
        self._unproved.add(step)
        if _needs_proof(step):
            why = "takes only some instances, and is not proved to get only those"
            self.give_up(step, f"a step inside {step.name} {why}")

    def give_up(self, step: AnyReduction, why: str) -> None:
        self.obstacle = self.obstacle or why
        self._graph.remove_node(step)


def hardness_line(step: AnyReduction) -> str:
    """For a reduction that holds. It is quick, since it verifies no other step."""
    chains = ChainsFromSat(all_reductions().values(), [step])
    if (chain := chains.best()) is None:
        unreached = f"no chain of built-in reductions leads from sat to {step.source.name}"
        return f"not shown: {chains.obstacle or unreached}"
    way = " → ".join(["sat", *(each.target.name for each in chain)])
    proved = f" and {step.name} is proved" if _needs_proof(step) else ""
    return f"by {way}, if those steps hold{proved}; `reductions list FILE.py` verifies them"
